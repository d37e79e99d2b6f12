#include "ui/session/playback.h"

#include <algorithm>

namespace cachestorm {

Playback::Playback() {
    m_timer.setInterval(std::chrono::milliseconds(20));
    connect(&m_timer, &QTimer::timeout, this, &Playback::advance);
}

void Playback::setRun(std::shared_ptr<const Run> run) {
    m_run = std::move(run);
    seek({});
}

void Playback::seek(std::optional<Time> at) {
    m_playhead.reset();
    if (at && m_run) {
        m_playhead = std::clamp(*at, Time::zero(), m_run->end());
    }
    pause();
    Q_EMIT moved();
}

void Playback::setSpeed(double speed) {
    m_speed = std::clamp(speed, slowest, fastest);
    Q_EMIT stateChanged();
}

void Playback::play(TimeRange range) {
    if (!m_run) {
        return;
    }
    if (!m_playhead || !range.contains(*m_playhead) || *m_playhead >= m_run->end()) {
        seek(range.from);
    }
    m_until = range.to;
    m_sinceFrame.start();
    m_timer.start();
    Q_EMIT stateChanged();
}

void Playback::pause() {
    if (playing()) {
        m_timer.stop();
        Q_EMIT stateChanged();
    }
}

void Playback::advance() {
    const Duration step =
        fromSeconds(static_cast<double>(m_sinceFrame.nsecsElapsed()) / 1e9 * m_speed);
    m_sinceFrame.start();
    const Time end = std::min(m_until, m_run->end());
    m_playhead = std::min(*m_playhead + step, end);
    Q_EMIT moved();
    if (m_playhead == end) {
        pause();
        Q_EMIT reachedEnd();
    }
}

} // namespace cachestorm
