#include "core/fixing/repair.h"

#include <gmock/gmock.h>

namespace cachestorm {
namespace {

class Repairing : public testing::Test {
protected:
    Repair repaired(std::string_view toml) {
        return repair(parseScenario(toml, "test").resolve().front(),
                      runnerOn(m_servers, ClockKind::Virtual, {}))
            .value();
    }

    ServerProvider m_servers;
};

TEST_F(Repairing, MovesAFaultBetweenTwoCommandsToTheOneThatReplacesThem) {
    const Repair result = repaired(R"(
        duration = "1s"
        traffic.rate = 50
        cache.start = "cold"
        lock.acquire = "two_step"
        event = [{ step = "lock_set", do = "crash" }])");
    EXPECT_EQ(result.before.metrics[Metric::Served], 0);
    EXPECT_EQ(result.after.metrics[Metric::Degraded], 0);
    EXPECT_EQ(result.after.metrics[Metric::Retries], 1) << "the crash must still happen";
}

TEST_F(Repairing, DoesNotGoBackAndForthBetweenStaleAndStarvedReaders) {
    const Repair result = repaired(R"(
        duration = "3s"
        traffic = { rate = 50, writes = 20 }
        database.query_time = "300ms"
        cache.guard = "version")");
    EXPECT_GT(result.before.metrics[Metric::Degraded], 0);
    EXPECT_EQ(result.after.metrics[Metric::Degraded], 0);
    EXPECT_THAT(result.remaining(),
                testing::Contains(testing::Field(&Finding::kind, FindingKind::StaleWindow)));
    EXPECT_THAT(result.attempts.back().proof.summary().english(),
                testing::HasSubstr("The price: "));
}

TEST(Proofs, RejectAFixThatTurnsCallersAwayOrBringsAWorseHarm) {
    const Finding stampede{.kind = FindingKind::Stampede, .cause = Cause::NoLock};
    const Observed before{.findings = {stampede}};
    const auto verdictOn = [&](const Observed& after) {
        return judgeFix(stampede, {}, before, after).verdict;
    };
    Observed starved;
    starved.metrics[Metric::ErrorRatio] = 0.4;

    EXPECT_EQ(verdictOn({}), Proof::Verdict::Works);
    EXPECT_EQ(verdictOn(before), Proof::Verdict::FindingRemains);
    EXPECT_EQ(verdictOn(starved), Proof::Verdict::MoreUnanswered);
    EXPECT_EQ(verdictOn({.findings = {{.kind = FindingKind::Deadlock}}}),
              Proof::Verdict::WorseFinding);
    EXPECT_EQ(verdictOn({.findings = {{.kind = FindingKind::NotTested}}}),
              Proof::Verdict::FaultAvoided);
}

TEST(Proofs, AStopKeepsWhatWasKnown) {
    int runs = 0;
    const Observed first{
        .findings = {{.kind = FindingKind::Stampede, .fixes = {{{"app.merge", true}}}}}};
    const Repair result = repair(Scenario().resolve().front(), [&](const Variant&) {
                              return runs++ == 0 ? std::optional(first) : std::nullopt;
                          }).value();
    EXPECT_TRUE(result.stopped);
    EXPECT_EQ(result.remaining().size(), 1U);
    EXPECT_EQ(runs, 2);
}

} // namespace
} // namespace cachestorm
