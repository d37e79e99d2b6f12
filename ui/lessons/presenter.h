#pragma once

#include "ui/lessons/slides.h"

namespace cachestorm {

/// The open lesson as slides, worked by Page Up and Page Down. While the window presents and a
/// lesson is open, it covers its parent.
class Presenter : public QWidget {
    Q_OBJECT

public:
    Presenter(Course& course, QWidget& parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void step(int direction);
    /// Starts whatever the slide shows: a run, a recording or a replay.
    void enter(Slide slide, int direction);
    void play(TimeRange range, double speed);
    void refresh();
    void showRun();
    void fitText();
    [[nodiscard]] QString hint() const;

    Course& m_course;
    Session& m_session;
    /// Its own, since the verdict's run stays on show after the session has run an experiment.
    Playback m_playback;
    std::shared_ptr<const Run> m_shown;
    QVBoxLayout* m_layout;
    ElidedLabel* m_title;
    QLabel* m_recorded;
    QPushButton* m_runLive;
    QLabel* m_problem;
    SlideText* m_text = nullptr;
    TimelineView* m_timeline;
    ElidedLabel* m_hint;
};

} // namespace cachestorm
