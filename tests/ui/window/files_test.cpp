#include "tests/ui/window_fixture.h"

#include "ui/panels/setting_row.h"
#include "ui/session/preferences.h"
#include "ui/text/files.h"
#include "ui/timeline/scorecard.h"
#include "ui/timeline/track.h"
#include "ui/window/banner.h"

#include <QTabWidget>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

class Files : public Window {
protected:
    void editTtl() {
        typeInto(find<SettingRow>("cache.ttl")->findChild<QLineEdit*>(), "7s");
        press(Qt::Key_Return);
    }
};

TEST_F(Files, UnsavedEditsAskBeforeTheyAreLost) {
    editTtl();
    EXPECT_TRUE(m_window->isWindowModified());
    answer(QMessageBox::Cancel);
    press(Qt::Key_Q, Qt::ControlModifier);
    EXPECT_TRUE(m_window->isVisible());
    answer(QMessageBox::Cancel);
    press(Qt::Key_N, Qt::ControlModifier);
    EXPECT_EQ(m_session->document().variants()[0].settings.cache.ttl, 7s);

    answer(QMessageBox::Discard);
    press(Qt::Key_N, Qt::ControlModifier);
    EXPECT_FALSE(m_window->isWindowModified());
    press(Qt::Key_Q, Qt::ControlModifier);
    EXPECT_FALSE(m_window->isVisible());
}

TEST_F(Files, AFailedSaveKeepsTheEditsAndTheWindow) {
    std::filesystem::create_directory(m_folder.path() / "gone");
    m_folder.write("gone/storm.toml", "");
    ASSERT_TRUE(m_session->open(inFolder("gone/storm.toml")));
    editTtl();
    std::filesystem::remove_all(m_folder.path() / "gone");
    answer(QMessageBox::Save);
    press(Qt::Key_Q, Qt::ControlModifier);
    EXPECT_TRUE(find<Banner>()->isVisible());
    EXPECT_TRUE(m_session->document().modified());
}

TEST_F(Files, SavingKeepsTheUsersComments) {
    m_folder.write("storm.toml", "cache.ttl = '2s' # measured in March\n");
    ASSERT_TRUE(m_session->open(inFolder("storm.toml")));
    editTtl();
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_THAT(readWholeFile(inFolder("storm.toml")).toStdString(),
                testing::HasSubstr("cache.ttl = \"7s\"  # measured in March\n"));

    onDialog([](QWidget& dialog) {
        dialog.findChild<QPlainTextEdit*>()->appendPlainText("# typed here");
        QTest::mouseClick(dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok),
                          Qt::LeftButton);
    });
    press(Qt::Key_E, Qt::ControlModifier);
    EXPECT_TRUE(m_window->isWindowModified());
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_TRUE(readWholeFile(inFolder("storm.toml")).endsWith("# typed here"));
}

TEST_F(Files, ASavedScenarioIsRecentAndOpensWhenDropped) {
    editTtl();
    chooseFile(inFolder("秒杀"));
    press(Qt::Key_S, Qt::ControlModifier);
    EXPECT_FALSE(m_window->isWindowModified());

    reopen();
    ASSERT_EQ(recentFiles(), QStringList{inFolder("秒杀.toml")});
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(recentFiles().first())});
    QDragEnterEvent enter({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(m_window.get(), &enter);
    QApplication::sendEvent(m_window.get(), &drop);
    EXPECT_TRUE(
        eventually([&] { return m_session->document().variants()[0].settings.cache.ttl == 7s; }));
}

TEST_F(Files, ADroppedLogShowsOnlyWhatWasObserved) {
    QMimeData data;
    data.setUrls(
        {QUrl::fromLocalFile(SOURCE_DIR "/tests/unit/wire/logs/redisson-short_lease.log")});
    QDragEnterEvent enter({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({400, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(m_window.get(), &enter);
    QApplication::sendEvent(m_window.get(), &drop);
    ASSERT_TRUE(eventually([&] { return m_session->showsLog(); }));

    const VariantColumn column{&m_session->run()->variants().front()};
    EXPECT_EQ(tracksFor({.columns = {&column, 1}}),
              (std::vector{TrackKind::Database, TrackKind::Lock, TrackKind::Watchdog}));
    for (const Metric metric : scorecardMetrics({&column, 1})) {
        EXPECT_TRUE(column.observes(metric)) << nameOf(metric);
    }
    const auto* side = m_window->findChild<QTabWidget*>("sideTabs");
    EXPECT_EQ(side->currentWidget()->objectName(), "log");
    EXPECT_FALSE(side->isTabVisible(0));
    press(Qt::Key_R, Qt::ControlModifier);
    EXPECT_TRUE(m_session->showsLog());

    m_session->load(Scenario());
    EXPECT_EQ(side->currentIndex(), 0);
}

TEST_F(Files, ABadFileIsExplainedAndTheStormGoesOn) {
    runUntilData(busyScenario());
    m_folder.write("typo.toml", "cache.tll = '1s'");
    chooseFile(inFolder("typo.toml"));
    press(Qt::Key_O, Qt::ControlModifier);
    EXPECT_TRUE(find<Banner>()->findChild<QLabel*>()->text().contains("cache.ttl"));
    EXPECT_EQ(m_session->state(), State::Running);
}

TEST_F(Files, ARecordingOfALiveStormOpensWithoutRedis) {
    runUntilData(busyScenario());
    chooseFile(inFolder("run"));
    press(Qt::Key_D, Qt::ControlModifier);
    ASSERT_TRUE(reaches(State::Finished));
    const std::string results = toJson(*m_session->run());

    reopen({.redisProgram = "no-such-program"});
    chooseFile(inFolder("run.storm"));
    press(Qt::Key_O, Qt::ControlModifier);
    ASSERT_EQ(m_session->state(), State::Recorded) << m_session->problem().english();
    EXPECT_EQ(toJson(*m_session->run()), results);
    EXPECT_TRUE(find<TimelineView>()->isVisible());
}

TEST_F(Files, ARecordingThatCannotBeWrittenKeepsTheWindowOpen) {
    runToEnd(busyScenario("300ms"));
    m_session->saveRecording(m_session->run(), inFolder("missing/run.storm"));

    EXPECT_FALSE(m_window->close());
    EXPECT_TRUE(find<Banner>()->findChild<QLabel*>()->text().contains("Cannot save"));
}

TEST_F(Files, EachExportHasItsOwnFormat) {
    runToEnd(busyScenario("300ms"));
    for (const auto& [command, name, sign] : {
             std::tuple{"What is in view, as PNG…", "a.png", "PNG"},
             {"What is in view, as SVG…", "a.svg", "<svg"},
             {"What is in view, as PDF…", "a.pdf", "%PDF"},
             {"The time series, as CSV…", "a.csv", "db_queries"},
             {"A report, as HTML…", "a.html", "<html"},
         }) {
        chooseFile(inFolder("a"));
        chooseInMenu(command);
        ASSERT_TRUE(m_session->problem().empty()) << m_session->problem().english();
        EXPECT_TRUE(readWholeFile(inFolder(name)).left(1000).contains(sign)) << name;
    }
    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_EQ(QGuiApplication::clipboard()->image().size(), QSize(1920, 1080));
}

TEST_F(Files, TheServersDialogTestsAConnectionAndStoresNoPassword) {
    const RedisAddress own = m_session->servers()->consoleAddress(0);
    const std::shared_ptr<ServerProvider> keepsItRunning = m_session->servers();
    onDialog([&](QWidget& dialog) {
        auto* test = dialog.findChild<QPushButton*>("test");
        auto* result = dialog.findChild<QLabel*>("result");
        auto* password = dialog.findChild<QLineEdit*>("redisPassword");
        typeInto(
            dialog.findChild<QLineEdit*>("redisAddress"),
            QString("redis://%1@127.0.0.1:%2").arg(own.user.c_str()).arg(own.endpoints[0].port));
        typeInto(password, "wr@ng/secret");
        click(test);
        EXPECT_TRUE(eventually([&] { return test->isEnabled(); }));
        EXPECT_EQ(result->property("role"), "error");
        EXPECT_FALSE(result->text().contains("secret"));

        typeInto(password, own.password.c_str());
        click(test);
        EXPECT_TRUE(eventually([&] { return test->isEnabled(); }));
        EXPECT_EQ(result->property("role"), "good") << result->text().toStdString();
        click(dialog.findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok));
    });
    chooseInMenu("Servers…");
    EXPECT_THAT(m_session->servers()->options().redisUrl, testing::HasSubstr(own.password));

    reopen();
    QSettings saved;
    saved.sync();
    EXPECT_FALSE(readWholeFile(saved.fileName()).contains(own.password.c_str()));
}

} // namespace
} // namespace cachestorm
