#include "tests/unit/analysis/written_run.h"

namespace cachestorm {
namespace {

using LockTruth = WrittenRun;
using enum LockEventKind;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view noWatchdog = "lock.watchdog = false";

TEST_F(LockTruth, ARenewedLockIsHeldUntilItsRelease) {
    grant(100ms, 1, 600ms);
    renew(300ms, 1, 600ms);
    renew(500ms, 1, 600ms);
    release(1s, 1);
    grant(1100ms, 2, 600ms);
    const LockTrack& track = play(1200ms).lockTrack(key);

    EXPECT_EQ(verdicts(), Verdicts{});
    ASSERT_EQ(track.lanes.size(), 1U);
    EXPECT_EQ(spanOf(1).believed, (TimeRange{100ms, 1s}));
    EXPECT_EQ(spanOf(1).held, (TimeRange{100ms, 1s + roundTrip}));
    EXPECT_EQ(spanOf(1).end, LockEnd::Released);
    EXPECT_EQ(spanOf(2).held.to, never);
    ASSERT_EQ(track.ttl.size(), 4U);
    EXPECT_EQ(track.ttl[1].during, (TimeRange{300ms, 500ms}));
    EXPECT_EQ(track.ttl[2].during.to, 1s + roundTrip);
    EXPECT_EQ(track.peakTtl({600ms, 700ms}), 500ms);
    EXPECT_EQ(metric(Metric::LockRenewals, {400ms, never}), 1);
    EXPECT_EQ(metric(Metric::LockAcquired), 2);
}

TEST_F(LockTruth, ALeaseShorterThanTheWorkIsLostLiveAndThenOverlaps) {
    grant(0ms, 1, 1s);
    grant(1100ms, 2, 1s);
    release(1500ms, 1, NotDeleted);
    release(1600ms, 2);

    const LockTrack& track = play(1050ms, noWatchdog).lockTrack(key);
    EXPECT_THAT(track.onlyBelieved, ElementsAre(TimeRange{1s, never}));
    EXPECT_EQ(verdicts(), Verdicts{"lock_lost short_lease"});

    playOn(2s);
    EXPECT_EQ(verdicts(), (Verdicts{"lock_lost short_lease", "overlap short_lease"}));
    EXPECT_THAT(track.onlyBelieved, ElementsAre(TimeRange{1s, 1500ms}));
    EXPECT_THAT(track.overlaps, ElementsAre(TimeRange{1100ms, 1500ms}));
    EXPECT_EQ(track.lanes.size(), 2U);
    EXPECT_EQ(metric(Metric::LockOverlapMs), 400);
    EXPECT_EQ(metric(Metric::LockOverlapMs, {1400ms, 2s}), 100);
    EXPECT_EQ(metric(Metric::LockLost), 1);
    EXPECT_THAT(finding(FindingKind::Overlap).text(),
                AllOf(HasSubstr("worked for 1.5 s"), HasSubstr("400 ms")));
    EXPECT_EQ(analysis().snapshot(1200ms).holders.size(), 2U);
    EXPECT_EQ(analysis().snapshot(1200ms).lockDeadline, 2100ms);
}

TEST_F(LockTruth, ASuccessorsReplyMayOvertakeTheRelease) {
    for (const auto& [first, reply] : {std::pair(1, Deleted), std::pair(3, DeletedAny)}) {
        grant(first * 100ms, first, 1s);
        release((first * 100ms) + 50ms, first, reply);
        grant((first * 100ms) + 50'100us, first + 1, 1s);
        release((first + 1) * 100ms, first + 1, reply);
    }
    play(1s);

    EXPECT_EQ(verdicts(), Verdicts{});
    EXPECT_EQ(analysis().lockTrack(key).lanes.size(), 1U);
    EXPECT_EQ(spanOf(3).end, LockEnd::Released);
    EXPECT_EQ(spanOf(4).held.to, 400ms + roundTrip);
}

TEST_F(LockTruth, AReleaseSentWhileTheDeadlineIsInDoubtIsJudgedByItsReply) {
    grant(100ms, 1, 100ms);
    release(199'900us, 1, Deleted);
    grant(300ms, 2, 100ms);
    release(399'900us, 2, NotDeleted);
    play(1s, noWatchdog);

    EXPECT_FALSE(spanOf(1).lost);
    EXPECT_TRUE(spanOf(2).lost);
}

TEST_F(LockTruth, AReleaseThatIsHeldUpPastTheDeadlineLosesNothing) {
    grant(0ms, 1, 500ms);
    lock(Unlocking, 200ms, 1);
    lock(Deleting, 200ms, 1);
    grant(600ms, 2, 500ms);
    lock(NotDeleted, 900ms, 1).sent = 200ms;
    play(1s, noWatchdog);

    EXPECT_EQ(verdicts(), Verdicts{});
    EXPECT_EQ(spanOf(1).end, LockEnd::Expired);
}

TEST_F(LockTruth, APlainDeleteNamesItsVictimInAnyOrderOfReplies) {
    const std::pair<Time, Time> victimAndSuccessor[] = {
        {1100ms, 1700ms}, {1100ms, 1'500'100us}, {1'500'300us, 1700ms}};
    for (const auto& [victim, successor] : victimAndSuccessor) {
        records = {};
        grant(0ms, 1, 1s);
        grant(victim, 2, 1s);
        release(1500ms, 1, DeletedAny);
        grant(successor, 3, 1s);
        const LockTrack& track =
            play(2s, "lock = { watchdog = false, release = 'del' }").lockTrack(key);

        ASSERT_EQ(track.wrongDeletes.size(), 1U);
        EXPECT_EQ(track.wrongDeletes[0].victim, RequestId{2});
        EXPECT_EQ(spanOf(2).end, LockEnd::DeletedByOther);
        EXPECT_EQ(spanOf(3).end, LockEnd::StillHeld);
        EXPECT_EQ(metric(Metric::LockLost), 2);
        EXPECT_EQ(finding(FindingKind::WrongDelete).cause, Cause::UncheckedDelete);
    }
}

TEST_F(LockTruth, ADeleteInDoubtIsWrongOnlyOnceItsVictimFindsOut) {
    grant(100ms, 1, 100ms);
    release(199'900us, 1, DeletedAny);
    grant(200ms, 2, 10s);
    lock(NotOwner, 600ms, 2);
    play(500ms);
    EXPECT_EQ(metric(Metric::LockWrongDeletes), 0);

    playOn(1s);
    EXPECT_EQ(metric(Metric::LockWrongDeletes), 1);
    EXPECT_EQ(spanOf(2).held.to, 199'900us + roundTrip);
}

TEST_F(LockTruth, TheFixFollowsTheRealCause) {
    for (const auto& [action, words] : {std::pair(EventKind::Pause, "paused for 1.9 s"),
                                        std::pair(EventKind::Partition, "cut off")}) {
        records = {};
        grant(0ms, 1, 600ms);
        fault(action, {100ms, 2s}, 1);
        grant(700ms, 2, 600ms);
        play(1s, "lock.lease = '600ms'");

        EXPECT_EQ(verdicts().size(), 2U);
        EXPECT_EQ(finding(FindingKind::Overlap).follows, 0U);
        EXPECT_EQ(firstFix(FindingKind::LockLost), "lock.lease=5s");
        EXPECT_THAT(finding(FindingKind::LockLost).text(), HasSubstr(words));
    }
}

TEST_F(LockTruth, AnEvictionIsBlamedOnTheRightKeyWhenItsReplyComesLate) {
    grant(0ms, 1, 10s);
    grant(500'100us, 2, 10s);
    lock(Removed, 500'200us, 0);
    play(1s);

    EXPECT_EQ(spanOf(1).end, LockEnd::Removed);
    EXPECT_EQ(spanOf(2).end, LockEnd::StillHeld);
}

TEST_F(LockTruth, ALockMissingAfterAFailoverEndedWhenThePrimaryDied) {
    change(ChangeKind::ServerPrimary, 0ms, 0);
    change(ChangeKind::ServerReplica, 0ms, 1);
    grant(100ms, 1, 30s);
    change(ChangeKind::ServerDown, 500ms, 0);
    change(ChangeKind::ServerPrimary, 1500ms, 1);
    grant(1600ms, 2, 30s);
    play(1550ms, "redis.topology = 'sentinel'");
    EXPECT_EQ(verdicts(), Verdicts{});

    playOn(2s);
    EXPECT_EQ(spanOf(1).held.to, 500ms);
    EXPECT_EQ(verdicts(), (Verdicts{"lock_lost lost_in_failover", "overlap lost_in_failover"}));
    EXPECT_THAT(analysis().serverTracks()[1].promotions, ElementsAre(1500ms));
}

TEST_F(LockTruth, ADeleteSentToADeadPrimaryReleasesNothing) {
    lock(Set, 100ms, 1, 30s);
    change(ChangeKind::ServerDown, 500ms, 0);
    lock(Deleting, 501ms, 1);
    grant(1600ms, 2, 30s);
    play(2s, "redis.topology = 'sentinel'");

    EXPECT_EQ(spanOf(1).held.to, 500ms);
    EXPECT_EQ(spanOf(1).end, LockEnd::ServerLost);
    EXPECT_EQ(verdicts(), Verdicts{});
}

TEST_F(LockTruth, ARenewalThatTimedOutProvesNothing) {
    grant(0ms, 1, 600ms);
    lock(RenewalFailed, 400ms, 1);
    lock(Extended, 700ms, 1, 600ms).sent = 200ms;
    play(650ms);
    EXPECT_EQ(metric(Metric::LockLost), 0);

    playOn(750ms);
    EXPECT_EQ(spanOf(1).held.to, never);
    EXPECT_TRUE(analysis().lockTrack(key).onlyBelieved.empty());
}

TEST_F(LockTruth, APausedAskerBelievesInAKeyThatIsLongGone) {
    lock(Set, 100ms, 1, 200ms);
    fault(EventKind::Pause, {100ms, 2s}, 1);
    grant(1800ms, 2, 10s);
    lock(Acquired, 2s, 1);
    play(2100ms);

    EXPECT_TRUE(spanOf(1).lost);
    EXPECT_FALSE(spanOf(2).lost);
    EXPECT_THAT(finding(FindingKind::Overlap).requests, ElementsAre(RequestId{1}, RequestId{2}));
}

TEST_F(LockTruth, RedlockIsHeldWhileThreeSitesHoldIt) {
    lock(Set, 50ms, 1, 10s).site = 4;
    lock(Deleting, 51ms, 1).site = 4;
    lock(Deleted, 52ms, 1).site = 4;
    for (std::uint8_t site = 0; site < redlockServers; ++site) {
        lock(Set, 100ms + (site * 1ms), 1, 10s).site = site;
        lock(Wiped, 300ms + (site * 200ms), 0).site = site;
    }
    lock(Acquired, 105ms, 1);
    const LockTrack& track = play(600ms, "lock.kind = 'redlock'").lockTrack(key);
    EXPECT_EQ(spanOf(1).held, (TimeRange{102ms, never}));
    EXPECT_EQ(track.lanes[0].size(), 1U);

    playOn(1s);
    EXPECT_EQ(spanOf(1).held.to, 700ms);
    EXPECT_EQ(spanOf(1).end, LockEnd::ServerLost);
    EXPECT_EQ(metric(Metric::LockLost), 1);
}

TEST_F(LockTruth, AnUndoneGrantIsASpanThatNobodyBelieved) {
    lock(Set, 100ms, 1, 10s);
    lock(Deleting, 200ms, 1);
    lock(Deleted, 201ms, 1);
    grant(300ms, 1, 10s);
    const auto& lane = play(1s).lockTrack(key).lanes[0];

    ASSERT_EQ(lane.size(), 2U);
    EXPECT_EQ(lane[0].believed.length(), 0s);
    EXPECT_EQ(lane[0].held, (TimeRange{100ms, 201ms}));
    EXPECT_EQ(metric(Metric::LockAcquired), 1);
}

TEST_F(LockTruth, LocalLocksOnTwoNodesDoNotOverlap) {
    for (const int holder : {1, 2}) {
        lock(Acquired, 100ms, holder);
        lock(Unlocking, 300ms, holder);
    }
    const LockTrack& track = play(1s, "lock.kind = 'local'").lockTrack(key);

    EXPECT_EQ(track.lanes.size(), 2U);
    EXPECT_EQ(spanOf(2).held, spanOf(2).believed);
    EXPECT_TRUE(track.ttl.empty());
    EXPECT_EQ(verdicts(), Verdicts{});
}

TEST_F(LockTruth, ACrashIsADeadlockOnlyWithoutATtl) {
    for (const Duration lease : {never, Duration(300ms)}) {
        records = {};
        grant(0ms, 1, lease);
        lock(Crashed, 100ms, 1);
        play(1s);
        EXPECT_EQ(verdicts(), lease == never ? Verdicts{"deadlock no_lock_ttl"} : Verdicts{});
    }
}

TEST_F(LockTruth, ACrashBetweenTheTwoStepsIsADeadlock) {
    lock(Set, 10ms, 1, never);
    fault(EventKind::Crash, {10ms, never}, 1);
    key = KeyId{2};
    grant(10ms, 2, never);
    lock(Expiring, 11ms, 2, 100ms);
    lock(Crashed, 20ms, 2);
    play(1s, "lock.acquire = 'two_step'");

    EXPECT_EQ(finding(FindingKind::Deadlock).repeats, 1U);
    EXPECT_THAT(finding(FindingKind::Deadlock).text(), HasSubstr("between SETNX and EXPIRE"));
    EXPECT_THAT(analysis().troubledKeys(5), ElementsAre(KeyId::Hot, KeyId{2}));
}

TEST_F(LockTruth, AWatchdogThatOutlivesTheWorkIsADeadlock) {
    grant(0ms, 1, 600ms);
    lock(Abandoned, 100ms, 1);
    renew(200ms, 1, 600ms);
    play(300ms);
    EXPECT_EQ(verdicts(), Verdicts{"deadlock missing_unlock"});
    lock(UnlockRefused, 100ms, 1);
    play(300ms);
    EXPECT_EQ(verdicts(), Verdicts{"deadlock wrong_thread_unlock"});

    for (const Time end : {never, Time(5s)}) {
        records = {};
        grant(0ms, 1, 600ms);
        fault(EventKind::Hang, {0ms, end}, 1);
        renew(200ms, 1, 600ms);
        play(300ms);
        EXPECT_EQ(verdicts(), end == never ? Verdicts{"deadlock hung_under_watchdog"} : Verdicts{});
    }
}

TEST_F(LockTruth, WaitingForOneselfIsADeadlockAndNoOverlap) {
    grant(0ms, 1, 100ms);
    lock(BlockedSelf, 1ms, 1);
    lock(Set, 150ms, 2, 100ms).request = RequestId{1};
    lock(Acquired, 150ms, 2).request = RequestId{1};
    play(200ms, noWatchdog);

    EXPECT_EQ(verdicts(), (Verdicts{"deadlock not_reentrant", "lock_lost short_lease"}));
}

TEST_F(LockTruth, TheMostTroubledKeyComesFirstAndRepeatsAreGrouped) {
    int holder = 0;
    for (const std::uint64_t id : {1U, 7U, 9U, 9U}) {
        key = KeyId(id);
        ++holder;
        grant(holder * 200ms, holder, id == 1 ? 1s : 50ms);
        release((holder * 200ms) + 100ms, holder, id == 1 ? Deleted : NotDeleted);
    }
    play(1s, noWatchdog);

    EXPECT_THAT(analysis().troubledKeys(9), ElementsAre(KeyId{9}, KeyId{7}, KeyId::Hot));
    EXPECT_EQ(finding(FindingKind::LockLost).repeats, 3U);
    EXPECT_EQ(finding(FindingKind::LockLost).at, 450ms);
}

} // namespace
} // namespace cachestorm
