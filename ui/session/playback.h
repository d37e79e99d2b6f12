#pragma once

#include "core/analysis/run.h"

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace cachestorm {

/// The playhead that replays a run, which may still be growing.
class Playback : public QObject {
    Q_OBJECT

public:
    static constexpr double slowest = 0.01;
    static constexpr double fastest = 10;

    Playback();

    /// Stops, and takes the playhead away.
    void setRun(std::shared_ptr<const Run> run);

    /// None: the whole run shows.
    [[nodiscard]] std::optional<Time> playhead() const { return m_playhead; }
    [[nodiscard]] bool playing() const { return m_timer.isActive(); }
    [[nodiscard]] double speed() const { return m_speed; }

    /// Pauses there.
    void seek(std::optional<Time> at);
    void setSpeed(double speed);
    /// From the playhead if it is in the range, else from the range's start, to the range's end.
    void play(TimeRange range = {});
    void pause();

Q_SIGNALS:
    void moved();
    /// It started or stopped, or its speed changed.
    void stateChanged();
    void reachedEnd();

private:
    void advance();

    std::shared_ptr<const Run> m_run;
    std::optional<Time> m_playhead;
    Time m_until = never;
    double m_speed = 1;
    QTimer m_timer;
    QElapsedTimer m_sinceFrame;
};

} // namespace cachestorm
