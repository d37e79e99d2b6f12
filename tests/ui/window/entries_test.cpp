#include "tests/ui/window_fixture.h"
#include "ui/panels/entry_list.h"
#include "ui/widgets/numbered_text_edit.h"

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

class Entries : public Window {
protected:
    void SetUp() override {
        Window::SetUp();
        m_session->document().edit(parseScenario(R"(
            event = [{ at = "2s", do = "set", key = "traffic.rate", to = 50, for = "1s" }]
            variant = [{ name = "a" }, { name = "b", expect.failed = 0 }])",
                                                 "test"));
    }

    void pressButton(const QString& start) {
        QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QApplication::processEvents();
        for (QPushButton* button : find<EntryList>()->findChildren<QPushButton*>()) {
            if (button->text().startsWith(start) || button->accessibleName().startsWith(start)) {
                QTest::mouseClick(button, Qt::LeftButton);
                return;
            }
        }
        FAIL() << start.toStdString();
    }

    [[nodiscard]] const Scenario& scenario() const { return m_session->document().scenario(); }
};

TEST_F(Entries, AnEventIsAddedToOneVariantAfterARefusal) {
    onDialog([this](QWidget& dialog) {
        QTest::keyClicks(dialog.findChild<QComboBox*>("variant"), "b");
        QTest::keyClicks(dialog.findChild<QComboBox*>("do"), "Pause");
        auto* length = dialog.findChild<QLineEdit*>("for");
        typeInto(length, "soon");
        QTest::keyClick(length, Qt::Key_Return);
        EXPECT_TRUE(dialog.isVisible());
        EXPECT_THAT(dialog.findChild<QLabel*>("help")->text().toStdString(),
                    testing::HasSubstr("soon"));
        typeInto(length, "300 ms");
        QTest::keyClick(length, Qt::Key_Return);
    });
    pressButton("Add an event");
    EXPECT_THAT(scenario().variants[1].events,
                testing::ElementsAre(Event{.kind = EventKind::Pause, .at = 1s, .length = 300ms}));
    EXPECT_EQ(parseScenario(m_session->document().text(), "test").variants, scenario().variants);
}

TEST_F(Entries, AChangedEventKeepsWhatWasNotTouched) {
    Event expected = scenario().shared.events.at(0);
    expected.at = 3s;
    onDialog([this](QWidget& dialog) {
        typeInto(dialog.findChild<QLineEdit*>("at"), "3s");
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    pressButton("Edit 2 s");
    EXPECT_THAT(scenario().shared.events, testing::ElementsAre(expected));
    pressButton("Remove 3 s");
    EXPECT_THAT(scenario().shared.events, testing::IsEmpty());
}

TEST_F(Entries, AnExpectationIsAddedOnceAndRemoved) {
    for (const bool again : {false, true}) {
        onDialog([this, again](QWidget& dialog) {
            typeInto(dialog.findChild<QLineEdit*>("limit"), "< 20");
            QTest::keyClick(&dialog, Qt::Key_Return);
            EXPECT_EQ(dialog.isVisible(), again);
            dialog.close();
        });
        pressButton("Add an expectation");
    }
    EXPECT_THAT(scenario().shared.expectations,
                testing::ElementsAre(Expectation::parse(Metric::DbQueries, "< 20")));
    pressButton("Remove b: ");
    EXPECT_THAT(scenario().variants[1].expectations, testing::IsEmpty());
}

TEST_F(Entries, AFindingCanBeRuledOut) {
    onDialog([](QWidget& dialog) {
        auto* subject = dialog.findChild<QComboBox*>("subject");
        for (int i = subject->currentIndex(); i < subject->findText("Finding overlap"); ++i) {
            QTest::keyClick(subject, Qt::Key_Down);
        }
        QTest::keyClick(&dialog, Qt::Key_Return);
    });
    pressButton("Add an expectation");
    EXPECT_EQ(scenario().shared.expectations,
              parseScenario("expect.no_findings = ['overlap']", "test").shared.expectations);
}

TEST(LineNumbers, MakeRoomForTheLastOne) {
    NumberedTextEdit text;
    text.show();
    const auto* numbers = text.findChild<QWidget*>("lineNumbers");
    text.setPlainText(QString(98, '\n'));
    const int narrow = numbers->width();
    QTest::keyClick(&text, Qt::Key_Return);
    EXPECT_GT(numbers->width(), narrow);
    EXPECT_LT(numbers->geometry().right(), text.viewport()->x());
}

} // namespace
} // namespace cachestorm
