#include "ui/session/live_storm.h"

#include "core/service/service_storm.h"
#include "ui/session/injections.h"

#include <algorithm>

namespace cachestorm {
namespace {

/// A scenario may hold such an event for the sake of other variants, so the engine lets it pass.
void checkCanHappen(const Event& event, const Settings& settings) {
    if (event.step && !canReach(*event.step, settings)) {
        throw badInput(Message::tr("With these settings no request reaches that step."));
    }
    if (event.dropped == Dropped::Notification && !settings.subscribes()) {
        throw badInput(Message::tr("With these settings no node listens for pub/sub messages."));
    }
    if (event.what == Evicted::Lock && !settings.locksInRedis()) {
        throw badInput(Message::tr("With these settings there is no lock in Redis to evict."));
    }
}

} // namespace

LiveStorm::LiveStorm(std::shared_ptr<Run> run, std::shared_ptr<ServerProvider> servers,
                     ClockKind byDefault, const std::optional<ServicePlan>& services)
    : m_run(std::move(run)), m_servers(std::move(servers)),
      m_storm(services ? startServiceStorm(*m_run, *services, *m_servers)
                       : std::make_unique<Storm>(*m_run, *m_servers, byDefault)),
      m_firedEventsSeen(m_run->variants().size()) {}

std::vector<Event> LiveStorm::armed() const {
    std::vector<Event> events;
    std::ranges::transform(m_armed, std::back_inserter(events), &Order::event);
    return events;
}

Storm::Phase LiveStorm::poll() {
    const Storm::Phase phase = m_storm->poll();
    for (std::size_t variant = 0; variant < m_firedEventsSeen.size(); ++variant) {
        const auto& firedEvents = m_run->variants()[variant].history().firedEvents();
        for (std::size_t& seen = m_firedEventsSeen[variant]; seen < firedEvents.size(); ++seen) {
            const auto order = std::ranges::find_if(m_armed, [&](const Order& armed) {
                return firedEvents[seen].byHand && armed.variant == variant &&
                       armed.event.kind == firedEvents[seen].event.kind;
            });
            if (order != m_armed.end()) {
                m_armed.erase(order);
            }
        }
    }
    return phase;
}

void LiveStorm::inject(const Event& event, std::optional<std::size_t> variant) {
    std::optional<Error> refusal;
    bool taken = false;
    for (std::size_t i = 0; i < m_run->variants().size(); ++i) {
        if (variant.value_or(i) != i) {
            continue;
        }
        try {
            checkCanHappen(event, m_run->variants()[i].variant().settings);
            m_storm->inject(event, i);
            m_armed.push_back({event, i});
            taken = true;
        } catch (const Error& error) {
            refusal = error;
        }
    }
    if (!taken && refusal) {
        throw Error(*refusal);
    }
}

bool LiveStorm::queueChange(const Event& change, std::optional<std::size_t> variant) {
    try {
        for (const Settings& settings : latestSettings(*m_run, variant)) {
            checkEvent(change, settings);
        }
    } catch (const Error&) {
        return false;
    }
    std::erase_if(m_changes, [&](const Order& queued) {
        return queued.event.key == change.key && queued.variant == variant;
    });
    m_changes.push_back({change, variant});
    return true;
}

void LiveStorm::sendChanges() {
    if (m_changes.empty() || !m_nextChanges.hasExpired()) {
        return;
    }
    m_nextChanges.setRemainingTime(std::chrono::milliseconds(250));
    for (const Order& change : std::exchange(m_changes, {})) {
        m_storm->inject(change.event, change.variant);
    }
}

} // namespace cachestorm
