#include "tests/unit/analysis/written_run.h"

namespace cachestorm {
namespace {

using testing::HasSubstr;

class Findings : public WrittenRun {
protected:
    /// A holder's query with its fill.
    void lockedLoad(TimeRange during, int request, Time wanted) {
        grant(during.from, request, 10s);
        query(during, request, QueryEventKind::Found, wanted);
        data(DataEventKind::Filled, during.to + 1ms, 1, 0, request);
        release(during.to + 2ms, request);
    }
};

constexpr std::string_view unprotected = "strategy = 'none'";

TEST_F(Findings, QueriesThatOverlapAreAStampede) {
    for (int request = 1; request <= 6; ++request) {
        const Time sent = request <= 3 ? request * 10ms : 1s + (request * 10ms);
        query({sent, sent + 200ms}, request);
    }
    play(2s, unprotected);

    EXPECT_EQ(verdicts(), Verdicts{"stampede no_lock"});
    EXPECT_EQ(finding(FindingKind::Stampede).repeats, 2U);
    EXPECT_EQ(finding(FindingKind::Stampede).evidence, (TimeRange{10ms, 230ms}));
    EXPECT_THAT(finding(FindingKind::Stampede).text(), HasSubstr("3 queries"));

    for (QueryEvent& event : records.queries) {
        event.reason = QueryReason::LockWaitEnded;
    }
    play(2s);
    EXPECT_EQ(verdicts(), Verdicts{"stampede lock_contended"});
    for (QueryEvent& event : records.queries) {
        event.reason = QueryReason::RedisError;
    }
    play(2s);
    EXPECT_EQ(verdicts(), Verdicts{"stampede slow_redis"});
    play(2s, "strategy = 'counter'");
    EXPECT_EQ(verdicts(), Verdicts{});
}

TEST_F(Findings, ReloadsThatWereNeededAreNoStampede) {
    query({0ms, 100ms}, 1, QueryEventKind::Failed);
    query({101ms, 200ms}, 2, QueryEventKind::Found, 0ms);
    data(DataEventKind::FillRefused, 201ms, 1);
    query({202ms, 300ms}, 3, QueryEventKind::Found, 0ms);
    data(DataEventKind::Invalidated, 250ms, 0);
    query({251ms, 350ms}, 4);
    data(DataEventKind::Filled, 351ms, 2).expires = 400ms;
    query({401ms, 500ms}, 5, QueryEventKind::Found, 340ms);
    key = KeyId{2};
    query({402ms, 500ms}, 6);
    play(1s, unprotected);

    EXPECT_EQ(verdicts(), Verdicts{});
}

TEST_F(Findings, AHolderBesideQueriesWithoutTheLockLostNothing) {
    reason = QueryReason::LockWaitEnded;
    query({0ms, 200ms}, 1);
    query({10ms, 210ms}, 2);
    reason = QueryReason::Miss;
    lockedLoad({100ms, 300ms}, 3, 100ms);
    play(1s, "lock.on_timeout = 'database'");

    EXPECT_EQ(verdicts(), Verdicts{"stampede lock_contended"});
}

TEST_F(Findings, QueriesThatFailTogetherAlsoLackALock) {
    query({0ms, 200ms}, 1, QueryEventKind::Failed);
    query({10ms, 210ms}, 2, QueryEventKind::Failed);
    play(1s, unprotected);

    EXPECT_EQ(verdicts(), Verdicts{"stampede no_lock"});
}

TEST_F(Findings, ALimiterThatAdmitsNothingAfterACrashIsStuck) {
    fault(EventKind::Crash, {0ms, never}, 1).event.step = Step::Counted;
    for (Time at = 200ms; at < 2s; at += 100ms) {
        count(Counter::LimiterRefused, at);
    }
    play(2s, "limiter = { rate = 5, kind = 'two_step' }");
    EXPECT_EQ(verdicts(), Verdicts{"deadlock no_limiter_ttl"});

    count(Counter::DbQueries, 1s);
    play(2s, "limiter = { rate = 5, kind = 'two_step' }");
    EXPECT_EQ(verdicts(), Verdicts{});
}

TEST_F(Findings, HoldersThatQueryInTurnLackTheDoubleCheck) {
    lockedLoad({0ms, 100ms}, 1, 0ms);
    lockedLoad({105ms, 200ms}, 2, 0ms);
    play(1s, "lock.double_check = false");

    EXPECT_EQ(verdicts(), Verdicts{"stampede no_double_check"});
}

TEST_F(Findings, ARedundantQueryIsFoundThoughTheSettingsClaimADoubleCheck) {
    lockedLoad({0ms, 100ms}, 1, 0ms);
    lockedLoad({105ms, 200ms}, 2, 0ms);
    play(1s, "lock.double_check = true");
    EXPECT_EQ(finding(FindingKind::Stampede).cause, Cause::NoDoubleCheck);
}

TEST_F(Findings, AStampedeIsOneThoughItsMissesOvertakeTheReplyToTheDelete) {
    for (int request = 1; request <= 9; ++request) {
        query({100ms + (request * 100us), 120ms + (request * 100us)}, request);
    }
    data(DataEventKind::Invalidated, 100'350us, 0).sent = 100ms;
    play(1s, unprotected);
    EXPECT_EQ(finding(FindingKind::Stampede).repeats, 1U);
    EXPECT_THAT(finding(FindingKind::Stampede).text(), HasSubstr("9 queries"));
}

TEST_F(Findings, AFillAfterTheUnlockLetsTheNextHolderMiss) {
    grant(0ms, 1, 10s);
    query({0ms, 100ms}, 1);
    release(100ms, 1);
    lockedLoad({102ms, 200ms}, 2, 102ms);
    play(1s, "lock.covers_fill = false");
    EXPECT_EQ(verdicts(), Verdicts{"stampede store_after_unlock"});

    fault(EventKind::Crash, {101ms, never}, 1);
    play(1s, "lock.covers_fill = false");
    EXPECT_EQ(verdicts(), Verdicts{});
}

TEST_F(Findings, LocalLocksLetOneQueryThroughOnEachNode) {
    for (const int request : {1, 2}) {
        lock(LockEventKind::Acquired, request * 1ms, request);
        query({request * 1ms, 100ms}, request);
    }
    play(1s, "lock.kind = 'local'");

    EXPECT_EQ(verdicts(), Verdicts{"stampede local_lock"});
}

TEST_F(Findings, EarlyReloadsAreAStampedeOnlyOnceTheValueHasGone) {
    reason = QueryReason::EarlyReload;
    query({800ms, 900ms}, 1);
    query({850ms, 950ms}, 2);
    reason = QueryReason::Miss;
    query({1100ms, 1200ms}, 3);
    query({1150ms, 1250ms}, 4);
    play(1s, "strategy = 'xfetch'\ncache.ttl = '1s'");
    EXPECT_EQ(verdicts(), Verdicts{});

    playOn(2s);
    EXPECT_EQ(verdicts(), Verdicts{"stampede no_lock"});
}

TEST_F(Findings, AScheduledRefreshIsNoStampede) {
    lockedLoad({0ms, 200ms}, 1, 0ms);
    reason = QueryReason::Refresh;
    query({100ms, 300ms}, 0);
    play(1s, "strategy = 'refresh'");

    EXPECT_EQ(verdicts(), Verdicts{});
}

TEST_F(Findings, IdsWithNoRowCallForAMarkerOrAFilter) {
    for (int request = 1; request <= 150; ++request) {
        key = KeyId(request <= 2 ? 2 : request);
        query({request * 5ms, (request * 5ms) + 1ms}, request, QueryEventKind::NoRow);
    }
    play(75ms, "traffic.absent_ids = 1000000");
    EXPECT_EQ(verdicts(), Verdicts{"penetration no_null_marker"});
    key = KeyId{2};
    data(DataEventKind::Filled, 7ms, 0).expires = 9ms;
    count(Counter::NotFound, 800ms, 150);
    play(1s);
    EXPECT_EQ(verdicts(), Verdicts{"penetration endless_absent_ids"});
    count(Counter::NotFound, 900ms, 150);
    play(1s);
    EXPECT_EQ(verdicts(), Verdicts{});
}

TEST_F(Findings, KeysThatShareAnExpiryCallForJitter) {
    for (int request = 1; request <= 60; ++request) {
        key = KeyId(request);
        query({1s + (request * 1ms), 1200ms + (request * 1ms)}, request);
        count(Counter::Requests, 1s + (request * 1ms));
    }
    play(2s, "traffic.keys = 100");
    EXPECT_EQ(verdicts(), Verdicts{});
    key = KeyId::Hot;
    data(DataEventKind::Filled, 0ms, 1).expires = 1s;
    play(2s, "traffic.keys = 100");
    EXPECT_EQ(verdicts(), Verdicts{"avalanche same_ttl"});
}

TEST_F(Findings, ThreadsAreExhaustedByAJamAndNotByABurst) {
    gauge(Gauge::NodesExhausted, 10ms, 4);
    gauge(Gauge::NodesExhausted, 15ms, 0);
    for (const Gauge full : {Gauge::NodesExhausted, Gauge::Threads, Gauge::Waiting}) {
        gauge(full, 500ms, 200);
        gauge(full, 799ms, 0);
    }
    play(400ms);
    EXPECT_EQ(verdicts(), Verdicts{});

    playOn(1s);
    EXPECT_EQ(verdicts(), Verdicts{"threads_exhausted threads_waiting"});
    EXPECT_EQ(finding(FindingKind::ThreadsExhausted).evidence, (TimeRange{500ms, 800ms}));
}

TEST_F(Findings, AStaleWindowRunsFromTheCommitToTheLastOldAnswer) {
    data(DataEventKind::Written, 100ms, 2);
    data(DataEventKind::Written, 300ms, 3);
    stale(101ms, 1, 2, 5);
    stale(350ms, 2, 3);
    stale(700ms, 1, 3, 2);
    const StaleTrack& track = play(1s, "cache.on_write = 'none'").staleTrack();

    EXPECT_EQ(metric(Metric::StaleWindowMs), 600);
    EXPECT_EQ(metric(Metric::StaleWindowMs, {200ms, 400ms}), 50);
    ASSERT_EQ(track.lanes.size(), 2U);
    EXPECT_EQ(track.lanes[1][0].during, (TimeRange{100ms, 700ms}));
    EXPECT_EQ(track.lanes[1][0].reads, 7U);
    EXPECT_EQ(verdicts(), Verdicts{"stale_window not_invalidated"});
    EXPECT_THAT(finding(FindingKind::StaleWindow).text(),
                HasSubstr("The longest: Row 1 changed at 100 ms"));
    for (const Time write : {100ms, 300ms}) {
        data(DataEventKind::Invalidating, write, 0);
        data(DataEventKind::MarkedExpired, write + roundTrip, 0);
    }
    play(1s, "strategy = 'logical'");
    EXPECT_EQ(verdicts(), Verdicts{"stale_window rebuilding"});
}

TEST_F(Findings, TheWritersOwnRoundTripIsNoFindingButALateFillIs) {
    data(DataEventKind::Written, 100ms, 2);
    stale(100'200us, 1, 2);
    data(DataEventKind::Filled, 200ms, 2);
    data(DataEventKind::Filled, 250ms, 0, 2);
    data(DataEventKind::Filled, 400ms, 1, 2, 7);
    stale(500ms, 1, 2);
    play(300ms);
    EXPECT_EQ(verdicts(), Verdicts{});

    playOn(1s);
    EXPECT_EQ(verdicts(), (Verdicts{"stale_overwrite late_fill", "stale_window late_fill"}));
    EXPECT_EQ(metric(Metric::StaleOverwrites), 1);
}

TEST_F(Findings, LostUpdatesAreIncrementsLessGrowth) {
    grant(0ms, 1, 50ms);
    data(DataEventKind::Incremented, 100ms, 2, 1, 2);
    data(DataEventKind::Incremented, 200ms, 3, 2, 3);
    data(DataEventKind::Incremented, 400ms, 2, 3, 1);
    play(300ms, "strategy = 'counter'\nlock.watchdog = false");
    EXPECT_EQ(metric(Metric::LostUpdates), 0);

    playOn(1s);
    EXPECT_EQ(metric(Metric::LostUpdates), 2);
    EXPECT_EQ(finding(FindingKind::LostUpdate).cause, Cause::ShortLease);
}

TEST_F(Findings, LagOrALongStallDisturbsARun) {
    timing(Timing::Lag, 10ms, 15ms, 100);
    change(ChangeKind::LoopStalled, 200ms).length = 99ms;
    timing(Timing::Lag, 510ms, 30ms, 5);
    timing(Timing::Lag, 700ms, 1ms, 1000);
    change(ChangeKind::LoopStalled, 900ms).length = 100ms;

    EXPECT_FALSE(play(500ms).disturbed());
    EXPECT_TRUE(playOn(600ms).disturbed());
    EXPECT_EQ(finding(FindingKind::Disturbed).at, 500ms);
    EXPECT_FALSE(playOn(800ms).disturbed());
    EXPECT_TRUE(playOn(1s).disturbed());
}

} // namespace
} // namespace cachestorm
