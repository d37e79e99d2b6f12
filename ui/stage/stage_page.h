#pragma once

#include "ui/lessons/course.h"
#include "ui/stage/frame_view.h"
#include "ui/stage/lesson_frame.h"

#include <QElapsedTimer>
#include <QTimer>

namespace cachestorm {

/// The open lesson, in the whole window or as slides.
class StagePage : public FrameView {
    Q_OBJECT

public:
    explicit StagePage(Course& course);

    [[nodiscard]] bool playing() const { return m_player.isActive(); }

Q_SIGNALS:
    void lessonsWanted();
    void labWanted();
    void consoleWanted();
    void menuWanted(QPoint onScreen);

protected:
    [[nodiscard]] double scaleFor(QSizeF room) const override;
    Frame buildFrame(Typesetters& type, QSizeF room) override;
    void activate(const StageControl& control) override;
    void edited(const StageControl& field) override;
    void mousePressEvent(QMouseEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void addKeys();
    void followCourse();
    [[nodiscard]] Medium medium() const;
    [[nodiscard]] StagePosition position() const;
    void act(const StageControl& control);
    void moveTo(const StagePosition& position);
    void step(int direction);
    void showPart(LessonPart part);
    void run();
    void changeSetting(const StageControl& control);
    void playOrPause();
    void playOn();

    Course& m_course;
    Session& m_session;
    std::optional<Walkthrough> m_walkthrough;
    std::shared_ptr<const Run> m_toldRun; ///< The walkthrough's.
    QString m_typedGuess;
    QString m_noticed; ///< What the hidden status line says, until the next move.
    QTimer m_player;
    QElapsedTimer m_sinceStep;
};

} // namespace cachestorm
