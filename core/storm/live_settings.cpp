#include "core/storm/live_settings.h"

#include <algorithm>

namespace cachestorm {

Loop::Callback LiveSettings::change(const Event& event, Time at) {
    const std::size_t number = m_changes.begin(event, at, m_settings);
    retune(at);
    constexpr int mostSteps = 1000;
    followRamp(at, at + event.over,
               std::max<Duration>(event.over / mostSteps, std::chrono::milliseconds(1)));
    return [this, event, at, number] {
        const Time end = at + *event.length;
        m_changes.end(event, number, end, m_settings);
        retune(end);
    };
}

void LiveSettings::followRamp(Time at, Time end, Duration step) {
    if (at >= end) {
        return;
    }
    const Time next = std::min(at + step, end);
    m_scheduler.add(next, [this, next, end, step](const Loop::Callback& done) {
        m_changes.advance(next, m_settings);
        retune(next);
        followRamp(next, end, step);
        done();
    });
}

void LiveSettings::retune(Time at) {
    m_scheduler.traffic().retune(at);
    m_onChange();
}

} // namespace cachestorm
