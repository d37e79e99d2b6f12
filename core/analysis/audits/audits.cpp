#include "core/analysis/audits/audits.h"

namespace cachestorm {

void Audits::update() {
    const auto logEvent = [this](const auto& record) { events.take(record); };
    drainMerged(m_loggedEvents, m_changes, logEvent);
    m_serverSamples.drain(logEvent);
    takeEventsInOrder();
    locks.judgeOpen(history.end());
    series.update();
    unanswered.update();
}

// One pass in time order, since a query is judged by who held the lock when it was sent.
void Audits::takeEventsInOrder() {
    for (;;) {
        const Time at = std::min({m_firedEvents.next(), m_data.next(), m_queries.next()});
        m_lockEvents.drain(
            [this](const LockEvent& event) {
                locks.take(event);
                loads.take(event);
                stale.take(event);
            },
            at);
        m_staleAnswers.drain([this](const StaleAnswers& answers) { stale.take(answers); }, at);
        if (at == never) {
            return;
        }
        if (m_firedEvents.next() == at) {
            const FiredEvent& firedEvent = m_firedEvents.take();
            locks.take(firedEvent);
            loads.take(firedEvent);
        } else if (m_data.next() == at) {
            const DataEvent& event = m_data.take();
            loads.take(event);
            stale.take(event);
        } else {
            loads.take(m_queries.take());
        }
    }
}

} // namespace cachestorm
