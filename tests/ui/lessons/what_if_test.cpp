#include "tests/ui/lessons/sample_lesson.h"
#include "tests/ui/window_fixture.h"
#include "ui/export/figure.h"
#include "ui/export/html_report.h"
#include "ui/lessons/course.h"
#include "ui/panels/setting_row.h"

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
        click(find<QWidget>(name));
    }
    void changeTtl() {
        m_window->workspace().reveal(find<QWidget>("allSettings")->parentWidget());
        typeInto(find<SettingRow>("cache.ttl")->findChild<QLineEdit*>(), "7s");
        press(Qt::Key_Return);
        m_window->workspace().reveal(find<QWidget>("lessonPanel"));
        ASSERT_TRUE(m_session->document().modified());
    }
    void pageDownTo(Slide slide) {
        while (course().slide() < slide && !HasFailure()) {
            press(Qt::Key_PageDown);
            ASSERT_TRUE(eventually([&] { return !m_session->live(); }));
        }
    }
    void expectNoExpectations() {
        const cachestorm::Run& run = *m_session->run();
        EXPECT_THAT(figureOf(run).svg().toStdString(), Not(HasSubstr("expectation")));
        EXPECT_THAT(htmlReport(run).toStdString(), HasSubstr("sets no expectations"));
        EXPECT_THAT(m_session->document().text(), Not(HasSubstr("expect.")));
    }
};

TEST_F(WhatIf, RunAndTryItAskBeforeTheyDropChangedSettings) {
    clickNamed("choice1");
    for (const char* button : {"run", "try"}) {
        changeTtl();
        answer(QMessageBox::Cancel);
        clickNamed(button);
        EXPECT_TRUE(m_session->document().modified());
        EXPECT_FALSE(m_session->live());

        answer(QMessageBox::Discard);
        clickNamed(button);
        EXPECT_TRUE(m_session->live());
        ASSERT_TRUE(reaches(State::Finished));
    }
}

TEST_F(WhatIf, TheSlidesGoOnAfterARunOfTheLecturersOwn) {
    press(Qt::Key_F5);
    pageDownTo(Slide::Verdict);
    press(Qt::Key_Escape);
    changeTtl();
    press(Qt::Key_R, Qt::ControlModifier);
    ASSERT_TRUE(reaches(State::Finished));
    press(Qt::Key_F5);
    pageDownTo(Slide::Try);

    answer(QMessageBox::Cancel);
    press(Qt::Key_PageDown);
    EXPECT_EQ(course().slide(), Slide::Try);
    answer(QMessageBox::Discard);
    pageDownTo(Slide::Experiment);
    EXPECT_EQ(course().experiment().value().figures.value("1.db_queries"), 1);
}

TEST_F(WhatIf, TheLessonsOwnExpectationsAreNeverShown) {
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
    clickNamed("showRehearsal");
    EXPECT_TRUE(course().recorded());
    expectNoExpectations();
}

} // namespace
} // namespace cachestorm
