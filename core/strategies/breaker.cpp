#include "core/strategies/breaker.h"

namespace cachestorm {

std::optional<Breaker::Pass> Breaker::admit() {
    const AppContext& app = m_node.app();
    const Settings::Breaker& settings = app.settings.breaker;
    if (!settings.enabled) {
        close();
    }
    if (m_state == ChangeKind::BreakerOpened && app.recorder.now() >= m_since + settings.openFor) {
        enter(ChangeKind::BreakerProbing);
    }
    if (m_state == ChangeKind::BreakerClosed ||
        (m_state == ChangeKind::BreakerProbing && !std::exchange(m_probeOut, true))) {
        return m_pass;
    }
    return std::nullopt;
}

void Breaker::report(Pass pass, bool failed) {
    const Settings::Breaker& settings = m_node.app().settings.breaker;
    if (pass != m_pass || !settings.enabled) {
        return;
    }
    if (m_state == ChangeKind::BreakerProbing) {
        enter(failed ? ChangeKind::BreakerOpened : ChangeKind::BreakerClosed);
        return;
    }
    m_failed.push_back(failed);
    m_failures += failed ? 1 : 0;
    while (std::ssize(m_failed) > settings.window) {
        m_failures -= m_failed.front() ? 1 : 0;
        m_failed.pop_front();
    }
    const double share = static_cast<double>(m_failures) / static_cast<double>(settings.window);
    if (std::ssize(m_failed) == settings.window && m_failures > 0 && share >= settings.threshold) {
        enter(ChangeKind::BreakerOpened);
    }
}

void Breaker::withdraw(Pass pass) {
    if (pass == m_pass) {
        m_probeOut = false;
    }
}

void Breaker::enter(ChangeKind state) {
    Recorder& recorder = m_node.app().recorder;
    recorder.note(Change{.subject = raw(m_node.id()), .kind = state});
    m_state = state;
    m_since = recorder.now();
    ++m_pass;
    m_probeOut = false;
    m_failed.clear();
    m_failures = 0;
}

void Breaker::close() {
    if (m_state != ChangeKind::BreakerClosed) {
        enter(ChangeKind::BreakerClosed);
    }
}

} // namespace cachestorm
