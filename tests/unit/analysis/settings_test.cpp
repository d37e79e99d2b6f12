#include "tests/unit/analysis/written_run.h"

namespace cachestorm {
namespace {

class ChangedSettings : public WrittenRun {
protected:
    void setThreads(TimeRange during, std::int64_t threads) {
        Event& event = fault(EventKind::Set, during).event;
        event.key = "app.threads";
        event.to = threads;
    }
    [[nodiscard]] std::int64_t threadsAt(Time at) const {
        return analysis().settingsAt(at).app.threads;
    }
};

TEST_F(ChangedSettings, OfOverlappingChangesTheNewestThatHasNotEndedHolds) {
    setThreads({100ms, 300ms}, 10);
    setThreads({200ms, 500ms}, 20);
    play(1s);

    EXPECT_EQ(threadsAt(150ms), 10);
    EXPECT_EQ(threadsAt(250ms), 20);
    EXPECT_EQ(threadsAt(400ms), 20);
    EXPECT_EQ(threadsAt(600ms), 200);
}

TEST_F(ChangedSettings, ASliderMovedDuringATimedChangeOutlastsIt) {
    setThreads({100ms, 300ms}, 10);
    setThreads({200ms, never}, 20);
    play(1s);

    EXPECT_EQ(threadsAt(600ms), 20);
}

} // namespace

} // namespace cachestorm
