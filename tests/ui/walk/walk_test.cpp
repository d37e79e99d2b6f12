#include "tests/ui/lessons/sample_lesson.h"
#include "tests/ui/window_fixture.h"
#include "ui/lessons/course.h"
#include "ui/panels/setting_row.h"
#include "ui/tune/tune_page.h"
#include "ui/window/scenario_text_dialog.h"

#include <QProgressDialog>
#include <random>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

/// Works the window at random with real input events. Nothing may crash, and no edit may be lost
/// unasked. `--gtest_random_seed=N` gives other walks. Storms run in real time, so a seed repeats
/// a walk only roughly, and a failure lists the steps that were taken.
class Walk : public Window, public testing::WithParamInterface<int> {
protected:
    void SetUp() override {
        Window::SetUp();
        // Whatever the walk saves, also by a suggested name, stays in its own folder.
        m_earlierFolder = QDir::currentPath();
        QDir::setCurrent(pathOf(m_folder));
        m_lessonId = SampleLesson().writeTo(m_shelf, "1-first");
        SampleLesson().writeTo(m_shelf, "2-second");
        course().addFolder(pathOf(m_shelf));
        QObject::connect(&m_dialogWatch, &QTimer::timeout, [this] {
            // A timer cannot fire again while its own slot waits for a further dialog.
            QTimer::singleShot(0, &m_dialogWatch, [this] { workDialog(); });
        });
        m_dialogWatch.start(10);
        QObject::connect(m_session.get(), &Session::loaded, &m_dialogWatch, [this] {
            EXPECT_TRUE(!m_hadEdits || m_wasAsked) << "Edits were dropped unasked";
            m_hadEdits = false;
        });
    }

    void TearDown() override { QDir::setCurrent(m_earlierFolder); }

    void step() {
        static constexpr std::array steps{
            &Walk::useCommand,  &Walk::useCommand,   &Walk::useCommand,  &Walk::clickButton,
            &Walk::clickButton, &Walk::turnSlides,   &Walk::turnSlides,  &Walk::changeSetting,
            &Walk::useTimeline, &Walk::runOwnChange, &Walk::saveInEditor};
        m_hadEdits = m_session->document().modified();
        m_wasAsked = false;
        m_window->show();
        if (!course().lesson() && below(4) == 0) {
            note("open the lesson");
            course().open(course().lessonWithId(m_lessonId));
        } else {
            (this->*oneOf(steps))();
        }
        // The next step holds on to widgets, so a change of language must have replaced them.
        QCoreApplication::processEvents();
        QTest::qWait(static_cast<int>(below(5)));
        EXPECT_TRUE(course().lesson() || !find<QWidget>("stage")->isVisible());
        if (course().lesson() && m_session->run()) {
            EXPECT_THAT(variant(0).checks(), testing::IsEmpty());
        }
    }

private:
    Course& course() { return Course::of(*m_session); }
    std::size_t below(std::size_t bound) { return m_random() % bound; }
    template <typename List> typename List::value_type oneOf(const List& list) {
        return list[below(std::size(list))];
    }
    /// Printed at once, so that it is there after a crash.
    static void note(const QString& step) { std::cout << step.toStdString() << '\n' << std::flush; }

    /// Those within the user's reach. A search on the Tune page would take the whole machine.
    template <typename Widget> QList<Widget*> reachable() {
        const QWidget* tune = find<TunePage>();
        QList<Widget*> widgets = m_window->findChildren<Widget*>();
        widgets.removeIf([&](const QWidget* widget) {
            return !widget->isVisible() || !widget->isEnabled() || tune->isAncestorOf(widget);
        });
        return widgets;
    }

    void useCommand() {
        QList<std::pair<QMenu*, QAction*>> commands;
        for (QMenu* menu : m_window->findChildren<QMenu*>()) {
            for (QAction* action : menu->actions()) {
                if (menu->isEnabled() && menu->menuAction()->isEnabled() && action->isEnabled() &&
                    !action->isSeparator() && action->menu() == nullptr) {
                    commands.append({menu, action});
                }
            }
        }
        const auto [menu, action] = oneOf(commands);
        note("command " + action->text());
        if (!action->shortcut().isEmpty()) {
            const QKeyCombination keys = action->shortcut()[0];
            press(keys.key(), keys.keyboardModifiers());
            return;
        }
        // Some menus are filled afresh when they open.
        const qsizetype index = menu->actions().indexOf(action);
        menu->popup({});
        clickEntry(*menu, menu->actions().value(index));
    }

    static void clickEntry(QMenu& menu, QAction* action) {
        if (action != nullptr && action->isEnabled() && !action->isSeparator() &&
            action->menu() == nullptr) {
            QTest::mouseClick(&menu, Qt::LeftButton, {}, menu.actionGeometry(action).center());
        } else {
            QTest::keyClick(&menu, Qt::Key_Escape);
        }
    }

    void clickButton() {
        if (const auto bars = reachable<QTabBar>(); !bars.isEmpty() && below(3) == 0) {
            QTabBar* bar = oneOf(bars);
            const int tab = static_cast<int>(below(bar->count()));
            note("tab " + bar->tabText(tab));
            QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(tab).center());
        } else if (const auto buttons = reachable<QAbstractButton>(); !buttons.isEmpty()) {
            QAbstractButton* button = oneOf(buttons);
            note("click " + button->objectName() + ' ' + button->text());
            QTest::mouseClick(button, Qt::LeftButton);
        }
    }

    void turnSlides() {
        if (!m_session->view().presenting()) {
            note("F5");
            press(Qt::Key_F5);
        }
        for (std::size_t left = below(6); left > 0 && course().lesson(); --left) {
            const bool forward = below(5) > 0;
            note(forward ? "Page Down" : "Page Up");
            press(forward ? Qt::Key_PageDown : Qt::Key_PageUp);
            if (below(4) == 0) {
                note("Space or W");
                press(oneOf(std::array{Qt::Key_Space, Qt::Key_W}));
            }
            if (below(3) > 0) {
                letRunEnd();
            }
        }
        if (below(3) > 0) {
            note("F5");
            press(Qt::Key_F5);
        }
    }

    void changeSetting() {
        m_window->workspace().reveal(find<QWidget>("allSettings")->parentWidget());
        auto* field = find<SettingRow>("cache.ttl")->findChild<QLineEdit*>();
        if (reachable<QLineEdit>().contains(field)) {
            const QString text = oneOf(std::array{"100ms", "2s", "7s", "soon"});
            note("type " + text);
            typeInto(field, text);
            QTest::keyClick(field, Qt::Key_Return);
        }
        if (course().lesson()) {
            m_window->workspace().reveal(find<QWidget>("stage"));
        }
    }

    void runOwnChange() {
        changeSetting();
        m_window->workspace().showStorm();
        note("restart");
        press(Qt::Key_R, Qt::ControlModifier | Qt::ShiftModifier);
        letRunEnd();
    }

    /// A drag is left unfinished, so that other steps happen in the middle of it.
    void useTimeline() {
        for (TimelineView* timeline : reachable<TimelineView>()) {
            note("use the timeline");
            const auto somewhere = [&] {
                return QPoint(static_cast<int>(below(timeline->width() + 1)),
                              static_cast<int>(below(timeline->height() + 1)));
            };
            const auto send = [&](QEvent::Type type, QPoint at) {
                QMouseEvent event(
                    type, at, at, type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                    type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton,
                    below(4) == 0 ? Qt::ShiftModifier : Qt::NoModifier);
                QApplication::sendEvent(timeline, &event);
            };
            const QPoint at = somewhere();
            send(QEvent::MouseMove, somewhere());
            for (const QEvent::Type type : {QEvent::MouseButtonRelease, QEvent::MouseButtonPress,
                                            QEvent::MouseButtonRelease}) {
                send(type, at);
            }
            QWheelEvent wheel(at, at, {}, {0, below(2) == 0 ? 240 : -240}, {}, {},
                              Qt::NoScrollPhase, false);
            QApplication::sendEvent(timeline, &wheel);
            send(QEvent::MouseButtonPress, somewhere());
        }
    }

    void saveInEditor() {
        note("save in an editor");
        m_folder.write("walk.toml",
                       oneOf(std::array{"duration = '200ms'\ntraffic.rate = 100", "duration = ["}));
    }

    void letRunEnd() {
        note("wait");
        static_cast<void>(QTest::qWaitFor([this] { return !m_session->live(); }, 800));
    }

    void workDialog() {
        if (QWidget* popup = QApplication::activePopupWidget()) {
            auto* menu = qobject_cast<QMenu*>(popup);
            if (menu == nullptr || menu->isEmpty()) {
                popup->close();
                return;
            }
            QAction* action = oneOf(menu->actions());
            note("  choose " + action->text());
            clickEntry(*menu, action);
            return;
        }
        QWidget* dialog = QApplication::activeModalWidget();
        if (dialog == nullptr) {
            return;
        }
        note("  dialog " + dialog->windowTitle());
        if (qobject_cast<QProgressDialog*>(dialog) != nullptr && below(20) > 0) {
            return;
        }
        if (auto* box = qobject_cast<QMessageBox*>(dialog)) {
            m_wasAsked = true;
            QTest::mouseClick(oneOf(box->buttons()), Qt::LeftButton);
        } else if (auto* files = qobject_cast<QFileDialog*>(dialog);
                   files != nullptr && below(4) > 0) {
            const bool saves = files->acceptMode() == QFileDialog::AcceptSave;
            enterFileName(*files,
                          inFolder(saves ? "walk" : oneOf(std::array{"walk.toml", "walk.storm"})));
        } else if (qobject_cast<ScenarioTextDialog*>(dialog) != nullptr && below(2) == 0) {
            QTest::keyClicks(dialog->findChild<QPlainTextEdit*>(), oneOf(std::array{" ", "["}));
        } else {
            QTest::keyClick(dialog, oneOf(std::array{Qt::Key_Escape, Qt::Key_Return}));
        }
    }

    std::mt19937 m_random{
        static_cast<std::uint32_t>((GTEST_FLAG_GET(random_seed) * 100) + GetParam())};
    TemporaryFolder m_shelf;
    QString m_lessonId;
    QString m_earlierFolder;
    QTimer m_dialogWatch;
    bool m_hadEdits = false;
    bool m_wasAsked = false;
};

TEST_P(Walk, NeitherCrashesNorLosesEdits) {
    bool ok = false;
    const int seconds = qEnvironmentVariableIntValue("CACHESTORM_WALK_SECONDS", &ok);
    const QDeadlineTimer end(ok ? std::chrono::seconds(seconds) : 4s);
    while (!end.hasExpired() && !HasFailure()) {
        step();
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, Walk, testing::Values(1, 2, 3));

} // namespace
} // namespace cachestorm
