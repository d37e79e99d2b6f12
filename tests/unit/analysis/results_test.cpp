#include "tests/support/random_history.h"
#include "tests/support/temporary_folder.h"
#include "tests/unit/analysis/written_run.h"

#include <fmt/format.h>

namespace cachestorm {
namespace {

using Results = WrittenRun;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Results, ThroughputCountsAnswersWithinTheDuration) {
    served(0ms, 1ms, 100);
    served(900ms, 400ms, 10);
    count(Counter::Requests, 10ms, 90);
    count(Counter::Degraded, 10ms, 90);
    play(500ms, "duration = '1s'\nexpect.served = 110");
    EXPECT_EQ(metric(Metric::Throughput), 200);
    EXPECT_FALSE(run->passed());

    playOn(1500ms);
    EXPECT_EQ(metric(Metric::Throughput), 100);
    EXPECT_EQ(metric(Metric::ErrorRatio), 0.45);
    EXPECT_TRUE(run->passed());
}

TEST_F(Results, TheWorstSecondIsNotDilutedAndRefusalsDoNotFlatter) {
    served(0ms, 1ms, 100'000);
    served(1s, 300ms, 10);
    served(1s, 1ms, 10);
    timing(Timing::Refused, 2500ms, 0ms, 1'000'000);
    play(3500ms);

    EXPECT_NEAR(metric(Metric::P99Ms), 1, 0.01);
    EXPECT_EQ(metric(Metric::P50Ms), 0);
    EXPECT_EQ(metric(Metric::WorstP99Ms), 300);
    EXPECT_EQ(metric(Metric::WorstP99Ms, {1200ms, 1400ms}), 300);
    EXPECT_EQ(metric(Metric::WorstP99Ms, {1400ms, never}), 0);
    EXPECT_EQ(metric(Metric::MaxMs), 300);
}

TEST_F(Results, TheBusiest100MsNeedNotStartOnARoundTime) {
    count(Counter::DbQueries, 760ms, 3);
    count(Counter::DbQueries, 859ms, 4);
    count(Counter::DbQueries, 860ms, 2);
    play(875ms);

    EXPECT_EQ(metric(Metric::DbRatePeak), 70);
    EXPECT_EQ(metric(Metric::DbRatePeak, {761ms, never}), 60);
}

TEST_F(Results, TheLastInstantCounts) {
    count(Counter::Requests, 1s);
    lock(LockEventKind::Acquired, 1s, 1);
    Slice all = until(2s);
    all.until = 1s;
    play(0s);
    run->append(0, all);

    EXPECT_EQ(metric(Metric::Requests), 1);
    EXPECT_EQ(metric(Metric::LockAcquired), 1);
}

TEST_F(Results, SettingsFollowSetEventsAndGoBack) {
    Event& event = fault(EventKind::Set, {100ms, 300ms}).event;
    event.key = "traffic.rate";
    event.to = 5.0;
    play(1s);

    EXPECT_EQ(analysis().settingsAt(99ms).traffic.rate, 1000);
    EXPECT_EQ(analysis().settingsAt(100ms).traffic.rate, 5);
    EXPECT_EQ(analysis().settingsAt(300ms).traffic.rate, 1000);
    EXPECT_EQ(analysis().eventSpans()[0].during, (TimeRange{100ms, 300ms}));
}

TEST_F(Results, ASnapshotShowsOneMoment) {
    data(DataEventKind::Filled, 0ms, 1).expires = 500ms;
    data(DataEventKind::Written, 200ms, 2);
    fault(EventKind::Pause, {100ms, 400ms}, 2);
    change(ChangeKind::BreakerOpened, 250ms, 3);
    records.nodes.push_back({.at = 275ms, .threads = 7, .node = NodeId{1}});
    const Snapshot during = play(1s).snapshot(300ms);

    EXPECT_EQ(during.value->version, 1U);
    EXPECT_EQ(during.rowVersion, 2U);
    EXPECT_EQ(during.nodes[0].load.threads, 7U);
    EXPECT_EQ(during.nodes[1].fault, EventKind::Pause);
    EXPECT_TRUE(during.nodes[2].breakerOpen);
    EXPECT_FALSE(analysis().snapshot(600ms).value);
    EXPECT_FALSE(analysis().snapshot(600ms).nodes[1].fault);
    EXPECT_TRUE(play(1s, "strategy = 'logical'").snapshot(600ms).value);
}

TEST_F(Results, HoldersTracesComeFirst) {
    records.traces = {
        {{.request = RequestId{1}, .key = key, .start = 0ms, .end = 100ms}},
        {{.request = RequestId{2}, .key = key, .start = 1ms, .end = 101ms, .waited = true}},
        {{.request = RequestId{1},
          .key = key,
          .start = 2ms,
          .end = 102ms,
          .background = true,
          .held = true}},
        {{.request = RequestId{4}, .key = key, .start = 200ms, .end = 300ms, .held = true}}};
    play(1s);

    EXPECT_THAT(analysis().tracesIn({50ms, 60ms}, key, 9), ElementsAre(2, 1, 0));
    EXPECT_THAT(analysis().tracesIn({50ms, 60ms}, key, 1), ElementsAre(2));
    EXPECT_THAT(analysis().tracesOf(RequestId{1}), ElementsAre(0, 2));
}

TEST_F(Results, ALawIsGivenOnlyWhereItHolds) {
    for (int request = 1; request <= 4; ++request) {
        query({request * 10ms, 200ms + (request * 10ms)}, request);
    }
    const std::string textbook = "strategy = 'none'\ntraffic.rate = 20\n";
    const std::vector<Prediction> predictions = play(1s, textbook).predictions();

    ASSERT_EQ(predictions.size(), 1U);
    EXPECT_DOUBLE_EQ(predictions[0].predicted, 5);
    EXPECT_DOUBLE_EQ(predictions[0].measured, 4);
    for (const char* other : {"app.merge = true", "traffic.writes = 1",
                              "database.query_time = '1ms..1s'", "traffic.users = 5"}) {
        EXPECT_TRUE(play(1s, textbook + other).predictions().empty()) << other;
    }
}

TEST_F(Results, WhatWasDoneByHandBecomesEvents) {
    play(0s, "[[variant]]\nname = 'a'\n[[variant]]\nname = 'b'");
    const auto done = [](EventKind action, Time at, bool byHand) {
        return FiredEvent{at, {.kind = action, .at = at}, byHand};
    };
    run->append(0, {.until = 1s,
                    .firedEvents = {done(EventKind::Expire, 10ms, false),
                                    done(EventKind::Write, 100ms, true)}});
    run->append(1, {.until = 1s,
                    .firedEvents = {done(EventKind::Write, 101ms, true),
                                    done(EventKind::Crash, 500ms, true)}});
    const Scenario played = run->scenarioAsPlayed();

    EXPECT_THAT(played.shared.events, ElementsAre(Event{.kind = EventKind::Write, .at = 100ms}));
    EXPECT_TRUE(played.variants[0].events.empty());
    EXPECT_THAT(played.variants[1].events,
                ElementsAre(Event{.kind = EventKind::Crash, .at = 500ms}));
}

TEST_F(Results, NamesStayTextAndCountsStayWhole) {
    served(0ms, 1500us, 3);
    play(200ms, "[[variant]]\nname = '=1+1,\"x\"'");

    EXPECT_THAT(toJson(*run), AllOf(HasSubstr("\"requests\": 3,"), HasSubstr("\"max_ms\": 1.5,")));
    EXPECT_THAT(toCsv(*run), AllOf(testing::StartsWith("variant,from_ms,to_ms,requests,served,"),
                                   HasSubstr("\r\n\"'=1+1,\"\"x\"\"\",0,100,3,3,"),
                                   HasSubstr("\",100,200,0,0,")));
}

TEST_F(Results, AnExpectationOnAPercentileOfNoRequestsIsMissed) {
    count(Counter::Requests, 10ms, 5);
    count(Counter::Degraded, 10ms, 5);
    timing(Timing::Refused, 10ms, 1ms, 5);
    EXPECT_TRUE(play(1s, "expect.p99_ms = '< 50'").passed());
    EXPECT_FALSE(play(1s, "expect.served_p99_ms = '< 50'").passed());
    EXPECT_FALSE(play(1s, "expect.lock_wait_p99_ms = '< 50'").passed());
}

TEST_F(Results, AnEventThatNeverFiredIsNotTested) {
    const std::string events = "expect.failed = 0\n[[event]]\nstep = 'locked'\ndo = "
                               "'pause'\n[[variant]]\nname = 'a'\n[[variant]]\nname = 'b'\n";
    play(1s, events);
    EXPECT_FALSE(run->untested()) << "it may yet fire";
    run->setInfo({});
    EXPECT_EQ(run->verdict(), RunVerdict::NotTested);
    EXPECT_EQ(finding(FindingKind::NotTested).cause, Cause::StepNotReached);

    records.firedEvents.push_back(
        {.at = 5ms, .event = {.kind = EventKind::Pause, .step = Step::Locked}});
    play(1s, events);
    run->setInfo({});
    EXPECT_EQ(run->verdict(), RunVerdict::Passed) << "a shared event fired in one variant";

    play(1s, events + "[[variant.event]]\nat = '20s'\ndo = 'write'");
    run->setInfo({});
    EXPECT_FALSE(analysis().untested());
    EXPECT_EQ(run->variants()[1].findings().at(0).cause, Cause::AfterTheEnd);
}

TEST(AHistoryFromOutside, IsJudgedAndSavedWithNoScenario) {
    HistoryBuilder written;
    written.grant(0ms, 1, 1s);
    written.grant(1100ms, 2, 1s);
    written.release(1500ms, 1, LockEventKind::DeletedAny);
    Slice all = written.until(2s);
    all.names = {{NameKind::Owner, 1, "worker-7"}, {NameKind::Owner, 2, "worker-9"}};
    Recording recording;
    recording.histories
        .emplace_back(HistoryHeader{.name = "shop", .unobserved = {Metric::DbQueries}})
        .append(all);
    const TemporaryFolder folder;
    saveRecording(recording, folder.path() / "log.storm");

    const cachestorm::Run run(openRecording(folder.path() / "log.storm"));
    EXPECT_FALSE(run.recording().scenario);
    EXPECT_THAT(toJson(run),
                AllOf(HasSubstr("\"name\": \"shop\""), HasSubstr("\"db_queries\": null"),
                      HasSubstr("\"lock_overlap_ms\": 400,"),
                      HasSubstr("\"cause\": \"short_lease\""),
                      HasSubstr("\"kind\": \"wrong_delete\""),
                      HasSubstr("removed the lock of request worker-9")));
}

// Recorded on real Redis by the first release. It must open for ever, so never write it again.
TEST(Version1Recording, StillOpens) {
    const cachestorm::Run run(openRecording(SOURCE_DIR "/tests/unit/analysis/version-1.storm"));
    const Analysis& analysis = run.variants().at(0);
    const Metrics metrics = analysis.metrics();

    EXPECT_EQ(run.name(), "A paused holder");
    EXPECT_THAT(run.recording().info.serverInfos.at(0).redis, HasSubstr("Redis"));
    EXPECT_EQ(metrics[Metric::Served], 20);
    EXPECT_EQ(metrics[Metric::DbQueries], 2);
    EXPECT_EQ(metrics[Metric::LockLost], 1);
    EXPECT_EQ(metrics[Metric::StaleOverwrites], 1);
    EXPECT_GT(metrics[Metric::MaxMs], 700);
    EXPECT_EQ(analysis.eventSpans().at(0).firedEvent.event.kind, EventKind::Pause);
    EXPECT_THAT(analysis.history().traceRows(analysis.tracesOf(RequestId{1}).at(0)).at(0).command,
                HasSubstr("GET"));
}

std::string textOfTrack(const LockTrack& track) {
    std::string text;
    const auto add = [&](TimeRange range) {
        text += fmt::format("{}..{} ", range.from.count(), range.to.count());
    };
    for (const auto& lane : track.lanes) {
        Time free{};
        for (const LockSpan& span : lane) {
            EXPECT_GE(span.extent().from, free);
            free = span.extent().to;
            add(span.held);
            add(span.believed);
            text += fmt::format("{} {}\n", raw(span.end), span.lost);
        }
        text += "lane\n";
    }
    std::ranges::for_each(track.ttl, add, &TtlSegment::during);
    std::ranges::for_each(track.overlaps, add);
    std::ranges::for_each(track.onlyBelieved, add);
    return text;
}

TEST(AnyHistory, GivesTheSameResultsLiveAsFromItsRecording) {
    constexpr std::array settings = {"", "lock.kind = 'redlock'", "lock.kind = 'local'",
                                     "strategy = 'xfetch'", "strategy = 'logical'"};
    const TemporaryFolder folder;
    for (std::uint32_t seed = 0; seed < 30; ++seed) {
        SCOPED_TRACE(seed);
        const HistoryBuilder history = randomHistory(seed, 3s);
        cachestorm::Run live(parseScenario(settings[seed % settings.size()], "test"));
        std::mt19937 random(seed);
        while (live.end() < 3s) {
            const Time until = live.end() + startOfPeriod(1 + (random() % 8), windowLength);
            live.append(0, history.slice({live.end(), std::min<Time>(until, 3s)}));
            (void)live.variants()[0].findings();
            (void)live.variants()[0].lockTrack(KeyId::Hot);
        }
        live.setInfo({});
        saveRecording(live.recording(), folder.path() / "run.storm");
        const cachestorm::Run opened(openRecording(folder.path() / "run.storm"));

        EXPECT_EQ(toJson(opened), toJson(live));
        EXPECT_EQ(toCsv(opened), toCsv(live));
        EXPECT_EQ(textOfTrack(opened.variants()[0].lockTrack(KeyId::Hot)),
                  textOfTrack(live.variants()[0].lockTrack(KeyId::Hot)));
    }
}

} // namespace
} // namespace cachestorm
