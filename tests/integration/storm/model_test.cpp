#include "tests/support/storms.h"

#include <gmock/gmock.h>

namespace cachestorm {
namespace {

std::vector<Cause> causesIn(const Run& run, std::size_t variant, FindingKind kind) {
    std::vector<Cause> causes;
    for (const Finding& finding : run.variants().at(variant).findings()) {
        if (finding.kind == kind) {
            causes.push_back(finding.cause);
        }
    }
    return causes;
}

TEST(Threads, AThreadThatLeftALockBehindEntersItAgain) {
    const auto run = expectPasses(R"(
        duration = "400ms"
        traffic = { rate = 100, arrivals = "even" }
        app.nodes = 1
        database.query_time = "2ms"
        cache.start = "cold"
        lock = { lease = "150ms", wait = "0", release_on_error = false }
        event = [{ do = "fail_db", for = "5ms" }]
        # Ten threads take turns, so the eleventh request is on the first one's.
        expect = { failed = 1, degraded = 9, served = 30, db_queries = 2, lock_acquired = 1, lock_lost = 0, lock_overlap_ms = 0 }
        variant = [{ lock.kind = "redisson" }, { lock.kind = "local" }]
    )");
    for (const std::size_t variant : {0, 1}) {
        EXPECT_THAT(causesIn(*run, variant, FindingKind::Deadlock),
                    testing::ElementsAre(Cause::MissingUnlock));
    }
}

TEST(Threads, WithoutTheHandOverOnlyTheOwningThreadStillRebuilds) {
    const auto run = expectPasses(R"(
        duration = "380ms"
        strategy = "logical"
        traffic = { rate = 100, arrivals = "even" }
        app.nodes = 1
        database.query_time = "150ms"
        cache = { ttl = "10s", start = "expired" }
        lock = { kind = "redisson", lease = "300ms" }
        expect = { lock_acquired = 1, lock_lost = 0 }
        [[variant]]
        lock.handoff = false
        expect = { db_queries = 2, lock_renewals = 3, findings = ["deadlock", "overlap"] }
        [[variant]]
        expect = { db_queries = 1, no_findings = ["deadlock", "overlap", "stampede"] }
    )");
    for (const FindingKind kind : {FindingKind::Overlap, FindingKind::Stampede}) {
        EXPECT_THAT(causesIn(*run, 0, kind), testing::ElementsAre(Cause::ThreadReentered));
    }
}

TEST(LockModel, ARefusedInnerTryOfRedlockLeavesTheOuterLock) {
    expectPasses(R"(
        duration = "100ms"
        traffic.rate = 0
        app.nested = true
        cache.start = "cold"
        lock = { kind = "redlock", wait = "120ms" }
        event = [{ do = "burst", count = 1 }]
        expect = { degraded = 1, lock_acquired = 1, lock_lost = 0, db_queries = 0 }
    )");
}

TEST(LockModel, ALosersFinallyDeletesTheHoldersLock) {
    const auto run = expectPasses(R"(
        duration = "100ms"
        traffic.rate = 0
        database.query_time = "150ms"
        cache.start = "cold"
        lock = { wait = "0", losers_unlock = true }
        event = [{ do = "burst", count = 1 }, { at = "30ms", do = "burst", count = 1 }]
        expect = { served = 1, degraded = 1, lock_wrong_deletes = 0, lock_lost = 0 }
        variant = [
          { lock.release = "del", expect = { lock_wrong_deletes = 1, lock_lost = 1 } },
          { lock.release = "lua" },
          { lock.kind = "redisson" },
          { lock.kind = "local", app.nodes = 1 },
        ]
    )");
    for (const FindingKind kind : {FindingKind::WrongDelete, FindingKind::LockLost}) {
        EXPECT_THAT(causesIn(*run, 0, kind), testing::ElementsAre(Cause::LoserUnlocked));
    }
}

TEST(Writes, UnlockingBeforeTheCommitLosesUpdates) {
    expectPasses(R"(
        duration = "50ms"
        strategy = "counter"
        traffic.rate = 0
        database = { query_time = "30ms", commit_time = "15ms" }
        lock.kind = "redisson"
        event = [{ do = "burst", count = 2 }]
        variant = [
          { lock.covers_fill = false, expect.lost_updates = 1 },
          { expect.lost_updates = 0 },
        ]
    )");
}

TEST(Writes, ACounterThatCommitsUnderItsLockIsNotBlamedForAnotherWriter) {
    const auto run = expectPasses(R"(
        duration = "50ms"
        strategy = "counter"
        traffic.rate = 0
        event = [{ do = "burst", count = 2 }, { step = "loaded", do = "write" }]
        expect.lost_updates = 1
    )");
    EXPECT_THAT(causesIn(*run, 0, FindingKind::LostUpdate),
                testing::ElementsAre(Cause::UnlockedWriter));
}

TEST(Writes, EachOrderLeavesItsOwnStaleWindow) {
    const auto run = expectPasses(R"(
        duration = "500ms"
        traffic = { rate = 50, arrivals = "even" }
        database = { query_time = "2ms", commit_time = "100ms" }
        cache.delete_delay = "100ms"
        event = [{ at = "110ms", do = "write" }]
        variant = [
          { cache.on_write = "invalidate", expect = { stale_reads = 0, db_queries = 1 } },
          { cache.on_write = "update", expect = { stale_reads = 0, db_queries = 0 } },
          { cache.on_write = "delete_first", expect = { stale_reads = 14, db_queries = 1 } },
          { cache.on_write = "binlog", expect = { stale_reads = 5, db_queries = 1 } },
          { database.replica_lag = "50ms", expect = { stale_reads = 14, db_queries = 1 } },
          { event = [{ step = "committed", do = "crash" }], expect.stale_reads = 14 },
          { event = [{ step = "committed", do = "hang", for = "60ms" }], expect.stale_reads = 3 },
          { event = [{ step = "committed", do = "crash" }], cache.on_write = "binlog", expect.stale_reads = 5 },
        ]
    )");
    using enum Cause;
    const std::vector<std::vector<Cause>> causes{
        {},           {},           {DeletedFirst}, {BinlogDelay},
        {ReplicaLag}, {WriterDied}, {WriterHung},   {BinlogDelay}};
    for (std::size_t variant = 0; variant < causes.size(); ++variant) {
        EXPECT_EQ(causesIn(*run, variant, FindingKind::StaleWindow), causes[variant]) << variant;
    }

    const History& history = run->variants()[2].history();
    const auto write = std::ranges::find_if(history.traces(), &TraceSummary::isWrite);
    ASSERT_NE(write, history.traces().end());
    EXPECT_THAT(history.traceRows(write - history.traces().begin()),
                testing::ElementsAre(testing::Field(&TraceRow::step, Step::Invalidate),
                                     testing::Field(&TraceRow::step, Step::Commit)));
}

TEST(Writes, TwoUpdatesInTheWrongOrderLeaveTheOlder) {
    const auto run = expectPasses(R"(
        duration = "300ms"
        traffic = { rate = 50, arrivals = "even" }
        cache.on_write = "update"
        event = [{ step = "committed", do = "hang", for = "100ms" }, { at = "10ms", do = "write" }, { at = "15ms", do = "write" }]
        variant = [
          { expect = { stale_overwrites = 1, stale_reads = 9 } },
          { cache.guard = "version", expect = { stale_overwrites = 0, stale_reads = 0 } },
        ]
    )");
    for (const FindingKind kind : {FindingKind::StaleOverwrite, FindingKind::StaleWindow}) {
        EXPECT_THAT(causesIn(*run, 0, kind), testing::ElementsAre(Cause::LateUpdate));
    }
}

TEST(LocalCache, OnlyANodeThatHearsTheBroadcastDropsItsCopy) {
    const auto run = expectPasses(R"(
        duration = "400ms"
        traffic = { rate = 50, arrivals = "even" }
        app.nodes = 2
        database.query_time = "2ms"
        cache = { local_ttl = "5s", local_sync = "broadcast" }
        event = [{ at = "190ms", do = "write" }]
        variant = [
          { expect = { stale_reads = 0, local_hits = 16 } },
          { cache.local_sync = "none", expect = { stale_reads = 10, local_hits = 18, redis_commands = 2 } },
          { event = [{ do = "drop", what = "notification", node = 2 }], expect.stale_reads = 5 },
        ]
    )");
    EXPECT_THAT(causesIn(*run, 0, FindingKind::StaleWindow), testing::IsEmpty());
    EXPECT_THAT(causesIn(*run, 1, FindingKind::StaleWindow),
                testing::ElementsAre(Cause::LocalCopy));
    EXPECT_THAT(causesIn(*run, 2, FindingKind::StaleWindow),
                testing::ElementsAre(Cause::MissedBroadcast));
}

TEST(Outages, AnOverloadOutlivesItsCauseUnlessThePoolsBoundIt) {
    const auto run = expectPasses(R"(
        duration = "4s"
        traffic = { rate = 250, keys = 250, timeout = "1s", retries = 2 }
        database = { query_time = "20ms", capacity = 4, overload = "thrash" }
        cache = { ttl = "4s", start = "steady" }
        event = [{ do = "set", key = "database.query_time", to = "300ms", for = "500ms" }]
        variant = [
          { database = { pool = 50, timeout = "250ms" }, expect.failed = "> 200" },
          { database.pool = 1, expect.failed = 0 },
        ]
    )");
    EXPECT_THAT(causesIn(*run, 0, FindingKind::Unanswered),
                testing::Contains(Cause::DatabaseThrashing));
    const TimeRange lastSecond{std::chrono::seconds(3), std::chrono::seconds(4)};
    EXPECT_GT(run->variants()[0].metrics(lastSecond)[Metric::DbPeak], 100);
    EXPECT_LE(run->variants()[1].metrics(lastSecond)[Metric::DbPeak], 4);
}

TEST(Outages, ThrashingTakesLongerThanQueueing) {
    expectPasses(R"(
        duration = "50ms"
        strategy = "none"
        traffic.rate = 0
        database = { query_time = "20ms", capacity = 2 }
        cache.start = "cold"
        event = [{ do = "burst", count = 8 }]
        variant = [
          { expect.max_ms = "80..200" },
          { database.overload = "thrash", expect.p50_ms = ">= 300" },
        ]
    )");
}

TEST(Outages, ACallerThatAsksAgainIsStillOneRequest) {
    expectPasses(R"(
        duration = "50ms"
        strategy = "none"
        traffic = { rate = 0, retries = 2, retry_delay = "60ms" }
        database.query_time = "5ms"
        cache.start = "cold"
        event = [{ do = "burst", count = 3 }]
        expect.requests = 3
        variant = [
          { event = [{ do = "fail_db" }], expect = { failed = 3, retries = 6, db_queries = 9, p50_ms = ">= 130" } },
          { event = [{ do = "fail_db", for = "30ms" }], expect = { served = 3, retries = 3 } },
          { event = [{ do = "crash" }], app.nodes = 1, expect = { retries = 6, failed = 3 } },
        ]
    )");
}

TEST(Outages, ARampMovesEvenly) {
    const auto run = expectPasses(R"(
        duration = "400ms"
        traffic = { rate = 1000, arrivals = "even" }
        event = [{ do = "set", key = "traffic.rate", to = 3000, over = "200ms" }]
        expect.requests = "998..1001"
    )");
    EXPECT_NEAR(run->variants()[0].settingsAt(std::chrono::milliseconds(100)).traffic.rate, 2000,
                1);
}

TEST(Outages, ASteadyStartHasKeysOfMixedAges) {
    // A key is missing for 1 s in every 11, from the first moment.
    expectPasses(R"(
        duration = "1s"
        traffic = { rate = 2000, keys = 2000 }
        database.query_time = "1ms"
        cache = { ttl = "10s", start = "steady" }
        expect.db_queries = "145..220"
        variant = [{ strategy = "none" }, { strategy = "logical" }]
    )");
}

TEST(Drops, AGrantWhoseReplyIsLostStandsWithNoHolder) {
    const auto run = expectPasses(R"(
        duration = "200ms"
        traffic.rate = 0
        app = { redis_timeout = "60ms", on_redis_error = "fail" }
        cache.start = "cold"
        lock.wait = "0"
        event = [{ do = "burst", count = 1 }, { step = "missed", do = "drop", what = "reply" }, { at = "100ms", do = "burst", count = 1 }]
        expect = { failed = 1, degraded = 1, redis_errors = 1, lock_acquired = 0, db_queries = 0 }
        variant = [{ lock.kind = "string" }, { lock.kind = "redisson" }]
    )");
    EXPECT_THAT(causesIn(*run, 0, FindingKind::Unanswered),
                testing::ElementsAre(Cause::ReplyLost, Cause::OwnerlessLock));
}

TEST(Drops, AWaiterThatMissesTheUnlockSleepsOutTheLease) {
    const auto run = expectPasses(R"(
        duration = "50ms"
        traffic.rate = 0
        database.query_time = "40ms"
        cache.start = "cold"
        lock = { kind = "redisson", lease = "300ms" }
        event = [{ do = "burst", count = 2 }]
        expect.served = 2
        variant = [
          { expect.max_ms = "< 200" },
          { event = [{ do = "drop", what = "notification" }], expect.max_ms = ">= 280" },
    { event = [{ do = "drop", what = "notification" }], lock.wait = "200ms", expect.served = 1 },
        ]
    )");
    EXPECT_THAT(causesIn(*run, 2, FindingKind::Unanswered),
                testing::ElementsAre(Cause::MissedUnlock));
}

TEST(Overhead, FollowsEveryReply) {
    expectPasses(R"(
        duration = "50ms"
        strategy = "none"
        traffic.rate = 0
        app.overhead = "40ms"
        database.query_time = "1ms"
        cache.start = "cold"
        event = [{ do = "burst", count = 1 }]
        expect.max_ms = "121..160"
    )");
}

} // namespace
} // namespace cachestorm
