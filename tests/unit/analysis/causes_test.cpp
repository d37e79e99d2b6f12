#include "tests/unit/analysis/written_run.h"

namespace cachestorm {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Causes : public WrittenRun {
protected:
    void unanswered(UnansweredReason why, TimeRange life, std::uint32_t requests = 10,
                    Step step = Step::Sleep) {
        records.unanswered.push_back({.at = life.to,
                                      .last = life.to,
                                      .arrived = life.from,
                                      .key = key,
                                      .request = RequestId{99},
                                      .count = requests,
                                      .node = NodeId{3},
                                      .reason = why,
                                      .step = step});
        count(Counter::Requests, life.from, requests);
        count(outcomeOf(why) == Outcome::Failed ? Counter::Failed : Counter::Degraded, life.to,
              requests);
    }
    void waitsEnd(TimeRange wait) { unanswered(UnansweredReason::LockWaitEnded, wait); }
    [[nodiscard]] std::string told() const { return finding(FindingKind::Unanswered).text(); }
};

TEST_F(Causes, WaitsBehindACrashedHolderCallForAShorterLease) {
    grant(0ms, 1, 10s);
    fault(EventKind::Crash, {500ms, never}, 1);
    lock(LockEventKind::Crashed, 500ms, 1);
    records.unanswered.push_back({.at = 500ms,
                                  .last = 500ms,
                                  .count = 1,
                                  .node = NodeId{1},
                                  .reason = UnansweredReason::NodeCrashed});
    waitsEnd({100ms, 1100ms});
    play(2s, "lock.wait = '1s'");

    const std::vector<Story> stories = storiesOf(analysis().findings());
    ASSERT_EQ(stories.size(), 1U);
    ASSERT_EQ(stories[0].size(), 2U);
    EXPECT_EQ(stories[0][0].cause, Cause::HolderCrashed);
    EXPECT_EQ(stories[0][0].count, 10U);
    EXPECT_THAT(stories[0][0].text(), HasSubstr("the lease had 9.5 s left"));
    EXPECT_THAT(stories[0][0].text(), HasSubstr("Lock › Lease: 300 ms (lock.lease)"));
    EXPECT_EQ(stories[0][1].cause, Cause::NodeCrashed);
}

TEST_F(Causes, APausedHolderIsBlamedAndNotTheWait) {
    grant(0ms, 1, 30s);
    fault(EventKind::Pause, {1ms, 8001ms}, 1);
    waitsEnd({100ms, 3100ms});
    play(4s, "lock.lease = '30s'");
    EXPECT_THAT(told(), HasSubstr("paused at 1 ms for 8 s"));
    EXPECT_EQ(firstFix(FindingKind::Unanswered), "strategy=logical");

    play(4s, "lock.lease = '30s'\nstrategy = 'logical'");
    EXPECT_THAT(told(), Not(HasSubstr("(strategy)")));
}

TEST_F(Causes, AHolderThatIsMerelySlowCallsForALongerWait) {
    grant(0ms, 1, 10s);
    query({1ms, 800ms}, 1);
    release(801ms, 1);
    waitsEnd({100ms, 200ms});
    play(1s, "lock.wait = '100ms'\ndatabase.query_time = '800ms'");
    EXPECT_EQ(verdicts(), Verdicts{"unanswered short_wait"});
    EXPECT_EQ(firstFix(FindingKind::Unanswered), "lock.wait=2s");
}

TEST_F(Causes, HoldersThatFailInTurnAreAFailingLoad) {
    for (int holder = 1; holder <= 5; ++holder) {
        grant(holder * 100ms, holder, 10s);
        query({holder * 100ms, (holder * 100ms) + 90ms}, holder, QueryEventKind::Failed);
        release((holder * 100ms) + 91ms, holder);
    }
    waitsEnd({100ms, 550ms});
    play(1s, "cache.start = 'cold'");
    EXPECT_EQ(verdicts(), Verdicts{"unanswered load_failing"});
    EXPECT_THAT(finding(FindingKind::Unanswered).fixes, IsEmpty());
    EXPECT_THAT(told(), HasSubstr("only an old value can answer"));
}

TEST_F(Causes, GrantsThatAreGivenBackLackAReplica) {
    change(ChangeKind::ServerReplica, 0ms, 1);
    lock(LockEventKind::Set, 10ms, 1, 10s);
    lock(LockEventKind::Deleting, 1010ms, 1);
    lock(LockEventKind::Deleted, 1011ms, 1);
    waitsEnd({20ms, 520ms});
    waitsEnd({5ms, 1012ms});
    play(2s);
    EXPECT_EQ(verdicts(), Verdicts{"unanswered no_replica"});
}

TEST_F(Causes, TimeInTheRebuildQueueIsNotWork) {
    grant(0ms, 1, 500ms);
    lock(LockEventKind::Queued, 0ms, 1);
    lock(LockEventKind::Dequeued, 450ms, 1);
    release(550ms, 1, LockEventKind::NotDeleted);
    play(1s, "strategy = 'logical'\ntraffic.keys = 20\napp.rebuild_threads = 1\nlock = { lease = "
             "'500ms', watchdog = false }");
    EXPECT_EQ(verdicts(), Verdicts{"lock_lost rebuild_queued"});
    EXPECT_THAT(finding(FindingKind::LockLost).text(), HasSubstr("waited 450 ms"));
    EXPECT_EQ(firstFix(FindingKind::LockLost), "app.rebuild_threads=20");
}

TEST_F(Causes, NoSettingIsOfferedForAnEvictedLockOrRedlockForACache) {
    grant(0ms, 1, 1h);
    lock(LockEventKind::Removed, 100ms, 0);
    play(1s, "lock.lease = '1h'");
    EXPECT_EQ(verdicts(), Verdicts{"lock_lost lock_evicted"});
    EXPECT_THAT(finding(FindingKind::LockLost).fixes, IsEmpty());

    records.locks.back().kind = LockEventKind::Wiped;
    play(1s);
    EXPECT_THAT(finding(FindingKind::LockLost).fixes, IsEmpty());
    play(1s, "strategy = 'counter'");
    EXPECT_EQ(firstFix(FindingKind::LockLost), "lock.kind=redlock");
}

TEST_F(Causes, TheVersionGuardIsWithheldWhereWritesOutrunLoads) {
    data(DataEventKind::Written, 100ms, 2);
    data(DataEventKind::Filled, 400ms, 1, 2, 7);
    play(1s, "traffic.writes = 0.1");
    EXPECT_EQ(firstFix(FindingKind::StaleOverwrite), "cache.guard=version");
    play(1s, "traffic.writes = 20");
    EXPECT_THAT(finding(FindingKind::StaleOverwrite).fixes, IsEmpty());
}

TEST_F(Causes, TheHoldersQueryCountsInTheSmallestStampede) {
    grant(0ms, 1, 10s);
    reason = QueryReason::LockWaitEnded;
    query({1ms, 200ms}, 2);
    reason = QueryReason::Miss;
    query({2ms, 201ms}, 1);
    play(1s);
    EXPECT_EQ(verdicts(), Verdicts{"stampede short_wait"});
    EXPECT_EQ(finding(FindingKind::Stampede).count, 2U);
}

TEST_F(Causes, ReadsOfManyKeysThatGoRoundRedisAreOneAvalanche) {
    fault(EventKind::KillRedis, {500ms, never});
    reason = QueryReason::RedisError;
    for (int request = 1; request <= 40; ++request) {
        key = KeyId(1 + (request / 2));
        query({500ms + (request * 1ms), 600ms + (request * 1ms)}, request);
    }
    play(1s, "traffic.keys = 100");
    EXPECT_EQ(verdicts(), Verdicts{"avalanche redis_unavailable"});
    EXPECT_EQ(finding(FindingKind::Avalanche).at, 500ms);
    EXPECT_EQ(finding(FindingKind::Avalanche).count, 40U);
}

TEST_F(Causes, AKeyWhoseLoadsFailCountsOnceInAnAvalanche) {
    fault(EventKind::Expire, {0ms, 0ms}).event.all = true;
    for (int request = 1; request <= 60; ++request) {
        key = KeyId(1 + (request % 12));
        count(Counter::Requests, (request * 1ms) / 2, request % 2);
        query({request * 1ms, (request * 1ms) + 5ms}, request, QueryEventKind::Failed);
    }
    play(1s, "traffic.keys = 100");
    EXPECT_THAT(finding(FindingKind::Avalanche).text(), HasSubstr(" 12 different keys"));
}

TEST_F(Causes, WhatWasNotRecordedStillAddsUpWithNoScenario) {
    unanswered(UnansweredReason::Limiter, {100ms, 101ms}, 4);
    count(Counter::Failed, 300ms, 7);
    Recording recording;
    recording.histories.emplace_back().append(until(1s));
    run.emplace(std::move(recording));

    EXPECT_EQ(verdicts(), (Verdicts{"unanswered limiter_refused", "unanswered not_recorded"}));
    EXPECT_EQ(analysis().findings()[0].count + analysis().findings()[1].count, 11U);
    for (const Finding& each : analysis().findings()) {
        EXPECT_THAT(each.fixes, IsEmpty());
        EXPECT_FALSE(each.advice.empty());
        EXPECT_THAT(each.text(), Not(HasSubstr("setting")));
    }
}

} // namespace
} // namespace cachestorm
