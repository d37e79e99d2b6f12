#include "core/explore/search.h"
#include "core/storm/storm.h"
#include "tests/support/refusal.h"

#include <gmock/gmock.h>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

struct Bug {
    const char* name;
    const char* settings;
    FindingKind kind;
    Cause cause;
};

void PrintTo(const Bug& bug, std::ostream* out) {
    *out << bug.name;
}

const Break* breakOf(const Exploration& exploration, const Bug& bug) {
    for (const Break& found : exploration.variants.at(0).breaks) {
        if (found.finding.kind == bug.kind && found.finding.cause == bug.cause) {
            return &found;
        }
    }
    return nullptr;
}

class KnownBugs : public testing::TestWithParam<Bug> {};

TEST_P(KnownBugs, AreFoundWithNoHintAndReplay) {
    const Bug& bug = GetParam();
    ServerProvider servers;
    const Scenario scenario = parseScenario(
        std::string("lock.lease = '30s'\ncache.ttl = '30m'\n") + bug.settings, "test");
    // The order of the search is fixed, so its cost is a count of runs on any machine.
    const Exploration exploration =
        explore(scenario, servers, {.budget = 100s}, [&](const Exploration& soFar) {
            return breakOf(soFar, bug) == nullptr && soFar.runs < 3000;
        });
    ASSERT_NE(breakOf(exploration, bug), nullptr);
    RecordProperty("runs", std::to_string(exploration.runs));

    const Break& found = *breakOf(exploration, bug);
    EXPECT_LE(found.requests, 3);
    EXPECT_LE(found.faults.size(), 2U);
    cachestorm::Run replay(parseScenario(toToml(found.scenario), "break"));
    Storm(replay, servers).wait();
    EXPECT_THAT(
        replay.variants()[0].findings(),
        testing::Contains(testing::Field(&Finding::explanation, found.finding.explanation)));
}

INSTANTIATE_TEST_SUITE_P(
    Explore, KnownBugs,
    testing::Values(
        Bug{"NoLock", "strategy = 'none'", FindingKind::Stampede, Cause::NoLock},
        Bug{"LocalLock", "lock.kind = 'local'", FindingKind::Stampede, Cause::LocalLock},
        Bug{"NoDoubleCheck", "lock.double_check = false", FindingKind::Stampede,
            Cause::NoDoubleCheck},
        Bug{"FillAfterUnlock", "lock.covers_fill = false", FindingKind::Stampede,
            Cause::StoreAfterUnlock},
        Bug{"NoTtl", "lock.acquire = 'no_ttl'", FindingKind::Deadlock, Cause::NoLockTtl},
        Bug{"TwoSteps", "lock.acquire = 'two_step'", FindingKind::Deadlock, Cause::NoLockTtl},
        Bug{"NoFinally", "lock.release_on_error = false", FindingKind::Deadlock,
            Cause::MissingUnlock},
        Bug{"NotReentrant", "app.nested = true", FindingKind::Deadlock, Cause::NotReentrant},
        Bug{"WrongThread", "strategy = 'logical'\nlock.kind = 'redisson'\nlock.handoff = false",
            FindingKind::Deadlock, Cause::WrongThreadUnlock},
        Bug{"PlainDel", "lock.release = 'del'", FindingKind::WrongDelete, Cause::UncheckedDelete},
        Bug{"GetThenDel", "lock.release = 'get_del'", FindingKind::WrongDelete,
            Cause::UncheckedDelete},
        Bug{"NoWatchdog", "lock.watchdog = false", FindingKind::Overlap, Cause::ShortLease},
        Bug{"PausedHolder", "", FindingKind::Overlap, Cause::HolderPaused},
        Bug{"LostUpdate", "strategy = 'counter'", FindingKind::LostUpdate, Cause::HolderPaused},
        Bug{"NoFence", "", FindingKind::StaleOverwrite, Cause::LateFill}),
    [](const auto& each) { return each.param.name; });

TEST(Explore, TheDefaultLockNeverDeletesAnothersKeyOrSticksUnderPausesAndCrashes) {
    ServerProvider servers;
    const Exploration exploration =
        explore({}, servers, {.faults = parseFaults(" Pause, crash"), .budget = 100s},
                [](const Exploration& soFar) { return soFar.runs < 1500; });
    ASSERT_TRUE(exploration.broke());
    for (const Break& found : exploration.variants[0].breaks) {
        EXPECT_THAT(found.finding.kind,
                    testing::AnyOf(FindingKind::Overlap, FindingKind::Stampede));
    }
}

TEST(Explore, WithNoFaultsTheDefaultLockHoldsAndTheSearchEnds) {
    ServerProvider servers;
    const Exploration exploration =
        explore({}, servers, {.faults = parseFaults("none"), .budget = 100s},
                [](const Exploration&) { return true; });
    EXPECT_TRUE(exploration.finished());
    EXPECT_FALSE(exploration.broke());
    EXPECT_GT(exploration.runs, 20);
    EXPECT_THAT(refusalOf([] { parseFaults("paus"); }),
                testing::HasSubstr("Did you mean \"pause\""));
}

} // namespace
} // namespace cachestorm
