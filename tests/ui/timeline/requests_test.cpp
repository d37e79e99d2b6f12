#include "tests/support/storms.h"
#include "tests/support/temporary_folder.h"
#include "ui/flow/flow_diagram.h"

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

TEST(RequestsByArrival, LeaveNoHoleAndNameWhoAnswered) {
    const auto run = runStorm(R"(
        duration = "800ms"
        traffic = { rate = 400, arrivals = "even" }
        database.query_time = "200ms"
        database.pool = 100
        cache.ttl = "30m"
        event = [{ at = "300ms", do = "expire" }]
        variant = [{ strategy = "none" }, { strategy = "mutex", app.threads = 4 }, { strategy = "logical" }])");
    TemporaryFolder folder;
    saveRecording(run->recording(), folder.path() / "run.storm");
    const Recording saved = openRecording(folder.path() / "run.storm");
    for (const History& history : saved.histories) {
        for (Time from = 100ms; from < 700ms; from += 50ms) {
            std::uint64_t drawn = 0;
            for (const Answerer answerer : allOf<Answerer>) {
                drawn += history.answeredBy(answerer, {from, from + 50ms});
            }
            EXPECT_EQ(drawn, 20) << toMilliseconds(from);
        }
        EXPECT_EQ(history.answeredBy(Answerer::Pending), 0);
    }
    const TimeRange loading{350ms, 450ms};
    EXPECT_EQ(saved.histories[0].answeredBy(Answerer::Database, loading), 40);
    EXPECT_EQ(saved.histories[0].answeredBy(Answerer::Database),
              saved.histories[0].sum(Counter::DbQueries));
    EXPECT_EQ(saved.histories[1].answeredBy(Answerer::Database), 1);
    EXPECT_GT(saved.histories[1].answeredBy(Answerer::OtherRequest), 0);
    EXPECT_EQ(saved.histories[2].answeredBy(Answerer::ExpiredValue, loading), 40);

    const Time key = keyMomentOf(*run);
    EXPECT_GT(saved.histories[0].level(Gauge::DbInFlight, key), 40);
}

} // namespace
} // namespace cachestorm
