#include "tests/ui/window_fixture.h"

#include "ui/session/preferences.h"
#include "ui/theme/theme.h"

namespace cachestorm {
namespace {

using Looks = Window;

TEST_F(Looks, TheLanguageSwitchesAtOnceAndTheStormGoesOn) {
    runUntilData(busyScenario());
    const auto run = m_session->run();
    const QPointer<Workspace> english = &m_window->workspace();
    press(Qt::Key_L, Qt::ControlModifier);
    ASSERT_TRUE(eventually([&] { return english.isNull(); }));
    EXPECT_EQ(currentLanguage(), Language::Chinese);
    EXPECT_EQ(preferredLanguage(), "zh");

    press(Qt::Key_W);
    EXPECT_TRUE(eventually([&] { return !variant(0).history().firedEvents().empty(); }));
    EXPECT_EQ(m_session->run(), run);
    EXPECT_TRUE(find<TimelineView>()->following());
}

TEST_F(Looks, ThemeAndLayoutSurviveARestart) {
    press(Qt::Key_T, Qt::ControlModifier);
    press(Qt::Key_J, Qt::ControlModifier);
    applyTheme(Theme::dark());
    reopen();
    EXPECT_EQ(Theme::current(), Theme::light());
    EXPECT_FALSE(find<QTabWidget>("bottomTabs")->isVisible());
    EXPECT_TRUE(find<QTabWidget>("sideTabs")->isVisible());
}

TEST_F(Looks, EveryToolbarButtonFitsASmallWindowInBothLanguages) {
    Scenario scenario = busyScenario();
    scenario.shared.name = "<b>" + std::string(150, 'W');
    for (const Language language : {Language::English, Language::Chinese}) {
        setLanguage(language);
        reopen();
        ASSERT_TRUE(m_session->load(scenario));
        QCoreApplication::processEvents();
        EXPECT_EQ(m_window->size(), QSize(1280, 720));
        EXPECT_EQ(find<QLabel>("title")->textFormat(), Qt::PlainText);
        auto* bar = find<QToolBar>();
        for (QAction* action : bar->actions()) {
            const QWidget* widget = bar->widgetForAction(action);
            EXPECT_TRUE(widget->isVisible()) << action->text().toStdString();
            EXPECT_GE(widget->width(), widget->minimumSizeHint().width());
        }
    }
}

TEST_F(Looks, NoTwoCommandsShareAKey) {
    QSet<QKeySequence> taken;
    for (const QAction* action : m_window->findChildren<QAction*>()) {
        for (const QKeySequence& key : action->shortcuts()) {
            EXPECT_FALSE(key.isEmpty() || taken.contains(key)) << action->text().toStdString();
            taken.insert(key);
        }
    }
    EXPECT_TRUE(taken.contains(Qt::Key_Plus) && taken.contains(Qt::Key_Comma));
}

TEST_F(Looks, TheStormsKeysAreOffOnAnotherPage) {
    auto* page = new QWidget;
    m_window->workspace().addPage(page, "Other");
    m_window->workspace().reveal(page);
    press(Qt::Key_R, Qt::ControlModifier);
    EXPECT_EQ(m_session->state(), State::Idle);
    press(Qt::Key_1, Qt::ControlModifier);
    press(Qt::Key_R, Qt::ControlModifier);
    EXPECT_TRUE(m_session->live());
}

TEST(Language, IsNamedByItsCode) {
    EXPECT_EQ(languageNamed("zh_CN"), Language::Chinese);
    EXPECT_EQ(languageNamed("en"), Language::English);
    EXPECT_THROW(languageNamed("fr"), Error);
}

TEST_F(Looks, TheBottomTabsGrowForAWhileAndTheLayoutIsKept) {
    const QSize usual = find<QTabWidget>("bottomTabs")->size();
    click(find<QTabWidget>("bottomTabs")->cornerWidget());
    EXPECT_GT(find<QTabWidget>("bottomTabs")->height(), usual.height() * 3 / 2);
    EXPECT_TRUE(
        eventually([&] { return find<QTabWidget>("bottomTabs")->width() > usual.width(); }));
    press(Qt::Key_J, Qt::ControlModifier | Qt::ShiftModifier);
    EXPECT_TRUE(eventually([&] { return find<QTabWidget>("bottomTabs")->size() == usual; }));

    click(find<QTabWidget>("bottomTabs")->cornerWidget());
    reopen();
    EXPECT_EQ(find<QTabWidget>("bottomTabs")->size(), usual);
}

TEST_F(Looks, ADialogThatOpensRightAfterAChangeOfLanguageOutlivesIt) {
    const QPointer<Workspace> english = &m_window->workspace();
    onDialog([&](QWidget& dialog) {
        QTest::qWait(20);
        ASSERT_FALSE(english.isNull());
        QTest::keyClick(&dialog, Qt::Key_Escape);
    });
    QTest::keyClick(m_window.get(), Qt::Key_L, Qt::ControlModifier);
    QTest::keyClick(m_window.get(), Qt::Key_F1);
    EXPECT_TRUE(eventually([&] { return english.isNull(); }));
}

} // namespace
} // namespace cachestorm
