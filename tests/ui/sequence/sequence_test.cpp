#include "ui/sequence/sequence.h"

#include "tests/support/history_builder.h"
#include "tests/support/monitored_redis.h"
#include "tests/support/random_history.h"
#include "tests/support/storms.h"
#include "ui/sequence/code_drawing.h"
#include "ui/sequence/sequence_drawing.h"

#include <gmock/gmock.h>

#include <QRegularExpression>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> captionsOf(const Sequence& sequence) {
    std::vector<std::string> captions;
    captions.reserve(sequence.steps.size());
    for (const SequenceStep& step : sequence.steps) {
        captions.push_back(step.caption.toStdString());
    }
    return captions;
}

Sequence sequenceOfKind(const Analysis& analysis, FindingKind kind) {
    const auto found = std::ranges::find(analysis.findings(), kind, &Finding::kind);
    return found == analysis.findings().end() ? Sequence() : sequenceOf(analysis, *found);
}

/// A history with neither traces nor a scenario, as a real service gives.
class RecordsAlone : public testing::Test {
protected:
    const Analysis& analysis() {
        m_history.append(m_records.until(3s));
        m_analysis.emplace(m_history).update();
        return *m_analysis;
    }

    HistoryBuilder m_records;
    History m_history{{.nodes = 4}};
    std::optional<Analysis> m_analysis;
};

TEST_F(RecordsAlone, TellTheGapBetweenGetAndDel) {
    m_records.grant(10ms, 1, 900ms);
    m_records.lock(LockEventKind::Checked, 600ms, 1);
    m_records.grant(1150ms, 2, 900ms);
    m_records.release(1400ms, 1, LockEventKind::DeletedAny);
    const Sequence sequence = sequenceOfKind(analysis(), FindingKind::WrongDelete);
    ASSERT_THAT(captionsOf(sequence), ElementsAre("A takes the lock for 900 ms.",
                                                  "A checks the lock, and finds its own value.",
                                                  "A’s lease runs out, and the lock is free.",
                                                  "B takes the lock for 900 ms.",
                                                  "A deletes the lock. But it is B’s lock now."));
    EXPECT_EQ(sequence.keyStep, 4);
    EXPECT_EQ(std::ranges::count(sequence.steps, true, &SequenceStep::harmful), 1);
    ASSERT_EQ(sequence.gaps.size(), 1);
    EXPECT_EQ(sequence.gaps[0].label.toStdString(), "800 ms between GET and DEL");
    ASSERT_EQ(sequence.leases.size(), 2);
    EXPECT_FALSE(sequence.leases[0].cutShort);
    EXPECT_TRUE(sequence.leases[1].cutShort);
    EXPECT_EQ(sequence.leases[1].actor, 1);
    for (const Finding& finding : m_analysis->findings()) {
        const Sequence own = sequenceOf(*m_analysis, finding);
        EXPECT_LT(abs(own.steps.at(own.keyStep).at - finding.at), 1ms) << nameOf(finding.kind);
    }
    // No command was recorded, so none is made up, and no code either.
    EXPECT_EQ(sequence.steps[4].command, "delete the lock");
    EXPECT_TRUE(javaAt(*m_analysis, sequence, 4).lines.isEmpty());
}

TEST_F(RecordsAlone, ShowThreeOfAStampedeAndCountTheRest) {
    for (int request = 1; request <= 20; ++request) {
        m_records.query({100ms + (request * 1ms), 300ms + (request * 1ms)}, request);
    }
    const Sequence sequence = sequenceOfKind(analysis(), FindingKind::Stampede);
    EXPECT_THAT(captionsOf(sequence),
                ElementsAre("A queries the database.",
                            "B queries the same row, while A’s query is still under way.",
                            "C queries the same row, while A’s query is still under way.",
                            "Other queries for the same row by now: 17."));
    EXPECT_TRUE(sequence.lockName.isEmpty());
}

TEST_F(RecordsAlone, ShowAFillThatComesAfterTheWrite) {
    m_records.query({100ms, 400ms}, 1);
    m_records.data(DataEventKind::Written, 200ms, 2);
    m_records.data(DataEventKind::Invalidating, 201ms, 0);
    m_records.data(DataEventKind::Filled, 401ms, 1, 0, 1);
    m_records.stale(900ms, 1, 2, 7);
    const Sequence sequence = sequenceOfKind(analysis(), FindingKind::StaleWindow);
    ASSERT_THAT(captionsOf(sequence),
                ElementsAre("A queries the database.", "A writer changes the row to version 2.",
                            "The writer’s invalidation changes nothing.",
                            "A fills the cache with version 1.",
                            "Readers got version 1, although the row was at version 2."));
    EXPECT_EQ(sequence.steps[3].remark, "But the row is already at version 2.");
}

TEST_F(RecordsAlone, KeepTwoRenewalsAndTheLastAndBlameNobody) {
    m_records.grant(10ms, 1, 300ms);
    for (Time at = 110ms; at < 1s; at += 100ms) {
        m_records.renew(at, 1, 300ms);
    }
    m_records.release(1s, 1);
    const Sequence sequence = sequenceOf(analysis(), TimeRange{0s, 2s});
    ASSERT_EQ(sequence.steps.size(), 5);
    EXPECT_EQ(sequence.steps[3].remark, "Renewal 9 sets the TTL back to 300 ms.");
    EXPECT_EQ(sequence.leases.size(), 10);
    EXPECT_EQ(std::ranges::count(sequence.steps, true, &SequenceStep::harmful), 0);
}

TEST_F(RecordsAlone, TellAReentryFromAGrant) {
    m_records.grant(10ms, 1, 2s);
    m_records.lock(LockEventKind::Abandoned, 100ms, 1);
    m_records.lock(LockEventKind::Reentered, 500ms, 2);
    m_records.query({501ms, 600ms}, 2);
    EXPECT_THAT(captionsOf(sequenceOf(analysis(), TimeRange{0s, 1s})),
                Contains("B gets in too, because it runs on the thread that still owns the lock."));
}

TEST(SequenceOfAnyHistory, IsInOrderAndStaysWithinItsArea) {
    Typesetter typesetter(Theme::dark());
    std::size_t drawn = 0;
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        History history({.nodes = 4});
        history.append(randomHistory(seed, 2s).until(2s));
        Analysis analysis(history);
        analysis.update();
        for (const Finding& finding : analysis.findings()) {
            const Sequence sequence = sequenceOf(analysis, finding);
            EXPECT_TRUE(std::ranges::is_sorted(sequence.steps, {}, &SequenceStep::at)) << seed;
            for (const QRectF area : {QRectF(10, 10, 340, 300), QRectF(10, 10, 900, 500)}) {
                DrawList list(typesetter, area);
                drawSequence(list, area, sequence, sequence.keyStep);
                for (const DrawList::Text& text : list.texts()) {
                    EXPECT_TRUE(area.adjusted(-2, -2, 2, 2).contains(text.box))
                        << text.text.toStdString();
                }
                drawn += list.texts().size();
            }
        }
    }
    EXPECT_GT(drawn, 100);
}

TEST(CodeDifference, IsTheLinesThatOnlyOneVariantHas) {
    const Settings lua;
    Settings plain;
    plain.lock.release = LockRelease::Del;
    EXPECT_FALSE(differenceBetween(lua, lua).firstLine);
    const CodeDifference difference = differenceBetween(plain, lua);
    EXPECT_THAT(difference.removed.join('\n').toStdString(), HasSubstr("delete("));
    EXPECT_THAT(difference.added.join('\n').toStdString(), HasSubstr("execute("));
    EXPECT_LT(difference.removed.size(), 4);
}

TEST(SequenceOfAWrite, HasTheWritersOwnCommandAndItsDeath) {
    const auto run = runStorm(R"(
        duration = "300ms"
        traffic.rate = 100
        cache.ttl = "30m"
        event = [{ at = "100ms", do = "write" }]
        variant = [{ name = "lives" }, { event = [{ step = "committed", do = "crash" }] }])");
    const Sequence lives = sequenceOf(run->variants()[0], TimeRange{});
    ASSERT_GE(lives.steps.size(), 2);
    EXPECT_EQ(lives.steps[1].shortCommand.toStdString(), "DEL product:1");
    EXPECT_EQ(lives.steps[1].caption, "The writer invalidates the cached value.");
    EXPECT_THAT(captionsOf(sequenceOfKind(run->variants()[1], FindingKind::StaleWindow)),
                ElementsAre("A writer changes the row to version 2.",
                            "W’s process crashes, and does nothing more.",
                            "Readers got version 1, although the row was at version 2."));
}

using SequenceOnRedis = MonitoredRedis;

TEST_F(SequenceOnRedis, HasTheCommandsThatMonitorSawInItsOrder) {
    const auto run = monitor(parseScenario(R"(
        duration = "1200ms"
        traffic.rate = 0
        cache.start = "cold"
        database.query_time = "200ms"
        lock = { lease = "400ms", watchdog = false, wait = "0s", release = "get_del" }
        event = [{ do = "burst", count = 1 }, { step = "unlock_checked", do = "hang", for = "500ms" },
                 { at = "550ms", do = "evict" }, { at = "600ms", do = "burst", count = 1 }])",
                                           "test"));
    const Analysis& analysis = run->variants()[0];
    const Sequence sequence = sequenceOf(analysis, TimeRange{});
    std::vector<std::string> drawn;
    for (const SequenceStep& step : sequence.steps) {
        if (step.target == SequenceTarget::Redis) {
            drawn.push_back(step.command.toStdString());
        }
    }
    std::vector<std::string> seen;
    for (const std::string& line : linesWith({"127.0.0.1", "product:1"})) {
        const QString words = QString::fromStdString(line).section("] ", 1).trimmed();
        const QString command = words.mid(1).chopped(1).replace("\" \"", " ").replace("\\\"", "\"");
        // The eviction and the clean-up are nobody's requests.
        if (!command.contains(QRegularExpression(R"(^UNLINK|^DEL (?!\S*lock:))"))) {
            seen.push_back(command.toStdString());
        }
    }
    ASSERT_GE(seen.size(), 10);
    EXPECT_EQ(drawn, seen);

    const SequenceStep& harm = sequence.steps[sequence.keyStep];
    EXPECT_EQ(harm.shortCommand.toStdString(), "DEL lock:product:1");
    EXPECT_EQ(harm.reply, "1");
    ASSERT_EQ(sequence.gaps.size(), 1);
    EXPECT_EQ(sequence.steps[sequence.gaps[0].first].shortReply.toStdString(), "‹A›");
    const CodeExcerpt code = javaAt(analysis, sequence, sequence.keyStep);
    EXPECT_THAT(code.lines.at(code.lit.value()).toStdString(), HasSubstr("delete("));
    EXPECT_THAT(captionsOf(sequence), Contains("A’s thread stalls."));
}

} // namespace
} // namespace cachestorm
