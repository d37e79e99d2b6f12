#include "tests/support/file_contents.h"
#include "tests/ui/window_fixture.h"

#include <QFrame>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTest>
#include <fmt/format.h>

namespace cachestorm {
namespace {

class ServiceWindow : public Window {
protected:
    void openService() {
        m_folder.write(
            "shop.toml",
            fmt::format("command = ['/usr/bin/python3', '{}/tests/support/shop.py', "
                        "'--port={{port}}', '--redis-port={{redis_port}}', '--counters=counters', "
                        "'--query-time=0.02']\nread = 'http://127.0.0.1:{{port}}/product/{{id}}'\n",
                        SOURCE_DIR));
        chooseInMenu("Your service");
        chooseFile(inFolder("shop.toml"));
        click(find<QPushButton>("openService"));
        ASSERT_TRUE(eventually([this] {
            return find<QLabel>("serviceCommand")->text().contains("shop.py --port={port}");
        }));
    }
};

TEST_F(ServiceWindow, ShowsTheCommandThenLearnsTheKeysAndStormsTheProgram) {
    openService();
    EXPECT_FALSE(QFile::exists(inFolder("counters"))) << "opening runs nothing";
    click(find<QPushButton>("testService"));
    ASSERT_TRUE(eventually([this] { return find<QLabel>("serviceResult") != nullptr; }));
    QString notices;
    for (const QLabel* notice : m_window->findChildren<QLabel*>("serviceNotice")) {
        notices += notice->text();
    }
    EXPECT_TRUE(notices.contains("product:{id}")) << notices.toStdString();

    click(find<QPushButton>("stormService"));
    ASSERT_TRUE(eventually(
        [this] { return m_session->hasData() && variant(0).metrics()[Metric::Served] > 0; }));
    EXPECT_TRUE(variant(0).history().header().realProgram);
    EXPECT_FALSE(find<QPushButton>("stormService")->isVisible());
}

TEST_F(ServiceWindow, SavesWhatIsTypedAndRunsNoCommandThatItHasNotShown) {
    openService();
    QTest::keyClick(find<QPlainTextEdit>("serviceText"), Qt::Key_End, Qt::ControlModifier);
    QTest::keyClicks(find<QPlainTextEdit>("serviceText"), "hot_id = 7");
    EXPECT_TRUE(contentsOf(m_folder.path() / "shop.toml").ends_with("{id}'\nhot_id = 7"));

    m_folder.write("shop.toml", "command = ['touch', 'ran']\nread = "
                                "'http://127.0.0.1:{port}/{id}'");
    click(find<QPushButton>("checkService"));
    ASSERT_TRUE(eventually([this] {
        return find<QLabel>("serviceCommand")->text().contains("touch ran");
    })) << find<QLabel>("serviceCommand")->text().toStdString()
        << m_session->problem().english();
    EXPECT_FALSE(find<QPushButton>("stopService")->isVisible());
    EXPECT_FALSE(QFile::exists(inFolder("ran")));
}

} // namespace
} // namespace cachestorm
