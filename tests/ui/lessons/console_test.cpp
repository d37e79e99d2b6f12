#include "tests/ui/lessons/lesson_window.h"
#include "ui/console/console_panel.h"
#include "ui/window/workspace.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>

#include <algorithm>

namespace cachestorm {
namespace {

using testing::HasSubstr;

class ConsoleInWindow : public testing::Test {
protected:
    ConsoleInWindow() {
        m_app.window.findChild<Workspace*>()->reveal(m_app.window.findChild<ConsolePanel*>());
    }

    /// Sends what is at the prompt, and returns the reply.
    std::string enter() {
        const Console& console = Console::of(m_app.session);
        QTest::keyClick(&m_app.get("prompt"), Qt::Key_Return);
        EXPECT_TRUE(QTest::qWaitFor([&] { return !console.busy(); }, 20'000));
        EXPECT_TRUE(m_app.get<QPlainTextEdit>("transcript")
                        .toPlainText()
                        .endsWith(console.lines().back().text));
        return console.lines().back().text.toStdString();
    }

    std::string type(const QString& line) {
        m_app.get<QLineEdit>("prompt").setText(line);
        return enter();
    }

    LessonWindow m_app;
};

TEST_F(ConsoleInWindow, RedisItselfRefusesDangerousCommandsAlsoFromScripts) {
    for (const char* line : {"CONFIG GET dir", "FLUSHALL", "KEYS *", "SHUTDOWN NOSAVE", "MONITOR",
                             "REPLICAOF NO ONE", "ACL SETUSER console +@all", "MODULE LIST"}) {
        EXPECT_THAT(type(line), testing::AnyOf(HasSubstr("NOPERM"), HasSubstr("not allowed")))
            << line;
    }
    EXPECT_THAT(type("EVAL \"return redis.call('FLUSHALL')\" 0"), HasSubstr("(error)"));
    EXPECT_EQ(type("ACL WHOAMI"), "\"console\"");
}

TEST_F(ConsoleInWindow, ReadsLinesAsRedisCliDoesAndKeepsItsConnection) {
    EXPECT_EQ(type("set 'a key' \"<b>值</b>\\x41\""), "OK");
    EXPECT_THAT(type("get \"a key"), HasSubstr("quote"));
    EXPECT_THAT(type("subscribe news"), HasSubstr("not available"));
    EXPECT_EQ(type("multi"), "OK");
    EXPECT_EQ(type("get 'a key'"), "QUEUED");
    EXPECT_EQ(type("get other"), "QUEUED");
    EXPECT_EQ(type("exec"), "1) \"<b>值</b>A\"\n2) (nil)");
    QTest::keyClick(&m_app.get("prompt"), Qt::Key_Up);
    EXPECT_EQ(m_app.get<QLineEdit>("prompt").text(), "exec");
}

TEST_F(ConsoleInWindow, ABlockingCommandIsGivenUpAndTheNextOneWorks) {
    EXPECT_THAT(type("BLPOP nothing 0"), HasSubstr("the console gave up"));
    EXPECT_EQ(type("PING"), "PONG");
}

TEST_F(ConsoleInWindow, EverySnippetGivesWhatItsNotesSay) {
    std::vector<std::string> replies;
    for (const Snippet& snippet : consoleSnippets()) {
        QTest::keyClick(&m_app.get("snippets"), Qt::Key_Down);
        for (const Snippet::Entry& step : snippet.steps) {
            EXPECT_EQ(m_app.get<QLineEdit>("prompt").text(), step.command);
            replies.push_back(enter());
        }
    }
    // The global variable and the failing call are meant to fail.
    EXPECT_THAT(replies, testing::Contains(testing::StartsWith("(error)")).Times(2));
    EXPECT_THAT(replies, testing::Contains("\"hashtable\"").Times(2));
    EXPECT_THAT(replies, testing::IsSupersetOf({"\"listpack\"", "\"half done\"", "(integer) -1"}));
}

TEST_F(ConsoleInWindow, DeletingTheValueOrTheLockDuringAStormIsRecorded) {
    m_app.session.load(parseScenario(
        "duration = '60s'\ntraffic.rate = 50\ncache.ttl = '60s'\ndatabase.query_time = '30s'\n"
        "lock.wait = '0s'",
        "test"));
    m_app.session.start();
    const auto await = [&](const std::function<bool(const Analysis&)>& seen) {
        return QTest::qWaitFor([&] { return seen(m_app.session.run()->variants()[0]); }, 20'000);
    };
    const Snippet& meddling = consoleSnippets().back();

    ASSERT_TRUE(await([](const Analysis& run) { return run.metrics()[Metric::Served] > 0; }));
    EXPECT_EQ(type(meddling.steps.at(1).command), "(integer) 1");
    EXPECT_TRUE(await([](const Analysis& run) {
        return std::ranges::count(run.history().data(), DataEventKind::Removed, &DataEvent::kind) ==
               1;
    }));
    ASSERT_TRUE(await([](const Analysis& run) { return run.metrics()[Metric::LockAcquired] > 0; }));
    EXPECT_EQ(type(meddling.steps.at(2).command), "(integer) 1");
    EXPECT_TRUE(await([](const Analysis& run) {
        return run.lockTrack(KeyId::Hot).lanes.at(0).at(0).end == LockEnd::Removed;
    }));
}

} // namespace
} // namespace cachestorm
