#include "core/node/shared_processor.h"

#include "core/scenario/limits.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {

void SharedProcessor::setCapacity(std::int64_t capacity) {
    if (capacity != m_capacity) {
        catchUp();
        m_capacity = capacity;
        setAlarm();
    }
}

void SharedProcessor::add(Duration work, Loop::Callback done) {
    catchUp();
    m_tasks.emplace(m_progress + static_cast<double>(work.count()), std::move(done));
    setAlarm();
}

double SharedProcessor::speed() const {
    if (m_capacity == 0 || std::ssize(m_tasks) <= m_capacity) {
        return 1;
    }
    return std::pow(static_cast<double>(m_capacity) / static_cast<double>(m_tasks.size()), 2);
}

void SharedProcessor::catchUp() {
    const Time now = m_loop.now();
    m_progress = m_tasks.empty()
                     ? 0
                     : m_progress + (static_cast<double>((now - m_updated).count()) * speed());
    m_updated = now;
}

// Timers cannot be cancelled, so one that comes too early just sets the next.
void SharedProcessor::setAlarm() {
    if (m_tasks.empty()) {
        return;
    }
    const double left = std::clamp((m_tasks.begin()->first - m_progress) / speed(), 1.0,
                                   static_cast<double>(Duration(limits::timeSpan).count()));
    const Time due = m_updated + Duration(std::llround(std::ceil(left)));
    if (due < m_alarm) {
        m_alarm = due;
        m_loop.at(due, [this, due] {
            if (due == m_alarm) {
                m_alarm = never;
                finishDue();
            }
        });
    }
}

void SharedProcessor::finishDue() {
    catchUp();
    while (!m_tasks.empty() && m_tasks.begin()->first <= m_progress) {
        m_tasks.extract(m_tasks.begin()).mapped()();
    }
    setAlarm();
}

} // namespace cachestorm
