#include "tests/ui/window_fixture.h"

#include "ui/panels/setting_row.h"

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

class SettingsForm : public Window {
protected:
    template <typename Widget> Widget* in(const char* setting, const char* name = nullptr) {
        return find<SettingRow>(setting)->findChild<Widget*>(name);
    }

    const Settings& edited(std::size_t index) {
        return m_session->document().variants().at(index).settings;
    }

    void useVariantsMenu(const QString& text, const std::function<void(QWidget&)>& then = {}) {
        onDialog([=, this](QWidget& popup) {
            if (then) {
                onDialog(then);
            }
            auto& menu = dynamic_cast<QMenu&>(popup);
            const QList<QAction*> actions = menu.actions();
            QAction* action = *std::ranges::find(actions, text, &QAction::text);
            QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(action).center());
        });
        click(find<QToolButton>("variants"));
    }
};

TEST_F(SettingsForm, ADraggedSliderActsOnTheStormWithFewEvents) {
    runUntilData(busyScenario());
    const std::shared_ptr<const cachestorm::Run> run = m_session->run();
    auto* slider = in<QSlider>("cache.ttl");
    const int y = slider->height() / 2;
    const int handle = 7 + QStyle::sliderPositionFromValue(0, slider->maximum(), slider->value(),
                                                           slider->width() - 14);
    QTest::mousePress(slider, Qt::LeftButton, {}, {handle, y});
    for (int x = handle; x < slider->width(); x += 4) {
        QTest::mouseMove(slider, {x, y});
    }
    QTest::mouseRelease(slider, Qt::LeftButton, {}, {slider->width(), y});

    const Duration longest = fromSeconds(settingNamed("cache.ttl").usual.high);
    EXPECT_EQ(edited(1).cache.ttl, longest);
    EXPECT_TRUE(eventually([&] { return variant(1).settingsAt(never).cache.ttl == longest; }));
    EXPECT_EQ(variant(1).history().firedEvents().size(), 1U);
    EXPECT_EQ(m_session->run(), run);
}

TEST_F(SettingsForm, ASettingThatIsNotLiveRestartsTheStormAndRenamesTheColumn) {
    runUntilData(busyScenario());
    QTest::keyClick(find<QComboBox>("editedVariant"), Qt::Key_Down);
    for (int presses = 0; !in<QComboBox>("strategy")->hasFocus(); ++presses) {
        ASSERT_LT(presses, 40);
        press(Qt::Key_Tab);
    }
    press(Qt::Key_L);
    ASSERT_TRUE(reaches(State::Running));
    EXPECT_EQ(variant(0).variant().settings.strategy, StrategyKind::Logical);
    EXPECT_EQ(variant(0).variant().name, "Logical expiry");
    EXPECT_EQ(variant(1).variant().settings.strategy, StrategyKind::None);
}

TEST_F(SettingsForm, TypingSetsOffNoKeyAndARefusedValueStaysWithItsReason) {
    runUntilData(busyScenario());
    auto* field = in<QLineEdit>("cache.ttl");
    typeInto(field, "a week");
    press(Qt::Key_Return);
    EXPECT_TRUE(m_session->armed().empty());
    EXPECT_TRUE(variant(0).history().firedEvents().empty());
    EXPECT_EQ(field->text(), "a week");
    EXPECT_TRUE(in<QLabel>("cache.ttl", "refusal")->isVisible());
    EXPECT_FALSE(m_session->document().modified());

    typeInto(field, "1.5 S");
    press(Qt::Key_Return);
    EXPECT_EQ(edited(0).cache.ttl, 1500ms);
    EXPECT_FALSE(in<QLabel>("cache.ttl", "refusal")->isVisible());
    press(Qt::Key_E);
    EXPECT_FALSE(m_session->armed().empty());
}

TEST_F(SettingsForm, SearchFindsASettingAndASenselessCombinationIsExplained) {
    EXPECT_FALSE(find<SettingRow>("lock.replica_ack")->isVisible());
    press(Qt::Key_F, Qt::ControlModifier);
    QTest::keyClicks(QApplication::focusWidget(), "replica wait");
    EXPECT_FALSE(find<SettingRow>("cache.ttl")->isVisible());

    auto* flag = in<QCheckBox>("lock.replica_ack");
    QCoreApplication::processEvents();
    QTest::mouseClick(flag, Qt::LeftButton, {}, {7, flag->height() / 2});
    EXPECT_TRUE(in<QLabel>("lock.replica_ack", "refusal")->text().contains("redis.topology"));
    EXPECT_FALSE(flag->isChecked());
    EXPECT_FALSE(m_session->document().modified());
}

TEST_F(SettingsForm, VariantsAreCopiedEditedAloneRemovedAndRenamed) {
    ASSERT_TRUE(m_session->load(busyScenario()));
    useVariantsMenu("Copy “Mutex”");
    ASSERT_EQ(m_session->document().variants().at(2).name, "Mutex 2");
    typeInto(in<QLineEdit>("cache.ttl"), "9s");
    press(Qt::Key_Return);
    EXPECT_EQ(edited(0).cache.ttl, 300ms);
    EXPECT_EQ(edited(2).cache.ttl, 9s);

    useVariantsMenu("Remove “Bare”");
    EXPECT_EQ(m_session->document().variants().size(), 2U);
    EXPECT_EQ(in<QLineEdit>("cache.ttl")->placeholderText(), "differs by variant");
    EXPECT_EQ(in<QComboBox>("strategy")->currentText(), "Mutex");

    useVariantsMenu("Rename “Mutex 2”…", [this](QWidget& dialog) {
        typeInto(dialog.findChild<QLineEdit*>(), "Long TTL");
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    EXPECT_EQ(m_session->document().variants().at(1).name, "Long TTL");
}

TEST(ScenarioDocument, KeepsOneToFourVariantsWithDistinctNames) {
    ScenarioDocument document;
    EXPECT_THROW(document.removeVariant(0), Error);
    for (int added = 0; added < 3; ++added) {
        document.addVariant();
    }
    const Scenario full = document.scenario();
    EXPECT_THROW(document.addVariant(0), Error);
    EXPECT_THROW(document.renameVariant(0, " "), Error);
    EXPECT_THROW(document.renameVariant(0, QString::fromStdString(full.variants[1].name)), Error);
    EXPECT_EQ(document.scenario(), full);
}

TEST(SliderScale, EveryStopIsAValueThatCouldBeTyped) {
    for (const Setting& setting : settingTable()) {
        const SliderScale scale(setting);
        const bool numeric =
            setting.type != SettingType::Flag && setting.type != SettingType::Choice;
        EXPECT_EQ(scale.stops() >= 10, numeric) << setting.name;
        for (int stop = 0; stop < scale.stops(); ++stop) {
            const Value value = scale.valueAt(stop, setting.get(Settings{}));
            EXPECT_EQ(setting.parse(formatValue(value)), value) << setting.name;
            EXPECT_EQ(scale.nearestStop(value), stop) << setting.name;
        }
    }
}

TEST(SliderScale, ASpreadKeepsItsShape) {
    const SliderScale scale(settingNamed("database.query_time"));
    const Value moved = scale.valueAt(scale.nearestStop(Spread::fixed(200ms)),
                                      Spread{Spread::Shape::LogNormal, 100ms, 900ms});
    EXPECT_EQ(moved, Value(Spread{Spread::Shape::LogNormal, 200ms, 1800ms}));
}

} // namespace
} // namespace cachestorm
