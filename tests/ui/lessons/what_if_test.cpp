#include "tests/ui/lessons/sample_lesson.h"
#include "tests/ui/window_fixture.h"
#include "ui/export/figure.h"
#include "ui/export/html_report.h"
#include "ui/lessons/course.h"
#include "ui/panels/setting_row.h"
#include "ui/text/files.h"

namespace cachestorm {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A lesson whose settings the learner changes.
class WhatIf : public Window {
protected:
    void SetUp() override {
        Window::SetUp();
        const QString id = SampleLesson().writeTo(m_folder, "1-sample");
        course().addFolder(pathOf(m_folder));
        ASSERT_TRUE(course().open(course().lessonWithId(id)));
    }

    Course& course() { return Course::of(*m_session); }
    void clickNamed(const QString& name) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        click(find<QWidget>("stage")->findChild<QWidget*>(name));
    }
    void changeTtl() {
        m_window->workspace().reveal(find<QWidget>("allSettings")->parentWidget());
        typeInto(find<SettingRow>("cache.ttl")->findChild<QLineEdit*>(), "7s");
        press(Qt::Key_Return);
        ASSERT_TRUE(m_session->document().modified());
    }
    void expectNoExpectations() {
        const cachestorm::Run& run = *m_session->run();
        EXPECT_THAT(figureOf(run).svg().toStdString(), Not(HasSubstr("expectation")));
        EXPECT_THAT(htmlReport(run).toStdString(), HasSubstr("sets no expectations"));
        EXPECT_THAT(m_session->document().text(), Not(HasSubstr("expect.")));
    }
};

TEST_F(WhatIf, RunAndTryItAskBeforeTheyDropChangedSettings) {
    clickNamed("next");
    clickNamed("choice1");
    for (const LessonPart part : {LessonPart::Predict, LessonPart::TryIt}) {
        changeTtl();
        course().setPosition({.part = part});
        press(Qt::Key_0, Qt::ControlModifier);
        answer(QMessageBox::Cancel);
        clickNamed("next");
        EXPECT_TRUE(m_session->document().modified());
        EXPECT_FALSE(m_session->live());
        EXPECT_EQ(course().position().part, part);

        answer(QMessageBox::Discard);
        clickNamed("next");
        EXPECT_TRUE(m_session->live());
        ASSERT_TRUE(reaches(State::Finished));
    }
}

TEST_F(WhatIf, TheMenuExportsTheLesson) {
    chooseFile(inFolder("slides.html"));
    chooseInMenu("Export this lesson…");
    EXPECT_THAT(readWholeFile(inFolder("slides.html")).toStdString(), HasSubstr("data-lesson"));
}

TEST_F(WhatIf, TheLessonsOwnExpectationsAreNeverShown) {
    clickNamed("lab");
    press(Qt::Key_R, Qt::ControlModifier);
    ASSERT_TRUE(reaches(State::Finished));
    EXPECT_TRUE(course().verdict());
    expectNoExpectations();
}

TEST_F(WhatIf, ARehearsalThatHoldsTheExpectationsPlaysWithoutThem) {
    const std::shared_ptr<const Lesson> lesson = course().lesson();
    runToEnd(loadScenario(m_folder.path() / "1-sample/scenario.toml"));
    saveRecording(m_session->run()->recording(), m_folder.path() / "1-sample/rehearsal.storm");
    ASSERT_TRUE(course().open(lesson));
    clickNamed("next");
    clickNamed("showRehearsal");
    EXPECT_TRUE(course().recorded());
    expectNoExpectations();
}

} // namespace
} // namespace cachestorm
