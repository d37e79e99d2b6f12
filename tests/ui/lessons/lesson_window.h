#pragma once

#include "ui/lessons/course.h"
#include "ui/stage/stage_page.h"
#include "ui/window/main_window.h"

#include <gmock/gmock.h>

#include <QAbstractButton>
#include <QDir>
#include <QLabel>
#include <QSettings>
#include <QTest>

namespace cachestorm {

/// Leaves nothing from an earlier test in this process.
inline void forgetLearner() {
    QSettings().clear();
    QDir(LearnerProgress::usualFolder()).removeRecursively();
    setLanguage(Language::English);
}

/// The whole program, as a learner works it.
struct LessonWindow {
    Session session;
    MainWindow window{session};
    Course& course = Course::of(session);

    LessonWindow() {
        window.setWindowState({});
        window.resize(1280, 800);
        window.show();
        window.activateWindow();
        EXPECT_TRUE(QTest::qWaitForWindowActive(&window));
    }

    /// The visible one of that name; null if there is none.
    template <typename Widget = QWidget> Widget* find(const QString& name) {
        QCoreApplication::processEvents();
        for (Widget* widget : window.findChildren<Widget*>(name)) {
            if (widget->isVisible()) {
                return widget;
            }
        }
        return nullptr;
    }

    template <typename Widget = QWidget> Widget& get(const QString& name) {
        if (auto* widget = find<Widget>(name)) {
            return *widget;
        }
        // After a change of language the window is built again.
        if (!QTest::qWaitFor([&] { return find<Widget>(name) != nullptr; })) {
            throw std::runtime_error("Nothing on screen is named " + name.toStdString());
        }
        return *find<Widget>(name);
    }

    std::string textOf(const QString& name) { return get<QLabel>(name).text().toStdString(); }
    StagePage& stage() { return get<StagePage>("stage"); }
    /// All the words on the stage.
    std::string staged() { return stage().frame().text().toStdString(); }
    LessonPart part() const { return course.position().part; }

    void click(const QString& name) { QTest::mouseClick(&get(name), Qt::LeftButton); }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(window.windowHandle(), key, modifiers);
        QCoreApplication::processEvents();
    }
    void showLibrary() { press(Qt::Key_2, Qt::ControlModifier); }
    void showPractice() { press(Qt::Key_3, Qt::ControlModifier); }

    void awaitEnd() {
        if (!QTest::qWaitFor([this] { return !session.live(); }, 40'000) ||
            !session.problem().empty()) {
            throw std::runtime_error("The run did not finish: " + session.problem().english());
        }
    }

    /// Repeats a run that the machine disturbed.
    void awaitVerdict() {
        awaitEnd();
        for (int tries = 0; tries < 5 && course.verdict() && course.verdict()->disturbed; ++tries) {
            course.run();
            awaitEnd();
        }
    }
};

} // namespace cachestorm
