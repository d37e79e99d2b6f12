#include "core/analysis/audits/event_log.h"

#include <algorithm>
#include <ranges>

namespace cachestorm {
namespace {

void enterState(std::vector<StateSpan>& states, const Change& change) {
    if (!states.empty()) {
        if (states.back().state == change.kind) {
            return;
        }
        states.back().during.to = change.at;
    }
    states.push_back({{change.at, never}, change.kind});
}

} // namespace

void EventLog::take(const FiredEvent& firedEvent) {
    const Event& event = firedEvent.event;
    if (firedEvent.node != NodeId::None) {
        m_nodeEvents.push_back(m_spans.size());
    }
    m_spans.push_back({{firedEvent.at, lasts(event) ? never : firedEvent.at}, firedEvent});
}

void EventLog::take(const Change& change) {
    switch (change.kind) {
    case ChangeKind::BreakerOpened:
    case ChangeKind::BreakerProbing:
    case ChangeKind::BreakerClosed:
        if (change.subject >= 1 && change.subject <= m_nodes) {
            m_breakers.resize(m_nodes);
            enterState(m_breakers[change.subject - 1], change);
        }
        break;
    case ChangeKind::ServerPrimary:
    case ChangeKind::ServerReplica:
    case ChangeKind::ServerDown:
        changeRole(change);
        break;
    case ChangeKind::EventEnded:
        endEvent(change.subject, change.at);
        break;
    case ChangeKind::ReplyLost:
        m_lostReplies.push_back(change);
        break;
    case ChangeKind::LoopStalled:
    case ChangeKind::LoadShed:
        break;
    }
}

void EventLog::take(const ServerSample& sample) {
    // A last window that the run's end cut short starts where a whole one would.
    const std::size_t window = std::max<std::size_t>(firstPeriodFrom(sample.at, windowLength), 1);
    StepColumn& totals = server(raw(sample.server)).commandTotals;
    totals.set(window - 1, totals.latest() + sample.commands);
}

ServerTrack& EventLog::server(std::size_t index) {
    m_servers.resize(std::max(m_servers.size(), index + 1));
    return m_servers[index];
}

void EventLog::endEvent(std::size_t index, Time at) {
    if (index < m_spans.size() && m_spans[index].during.to == never) {
        m_spans[index].during.to = at;
    }
}

void EventLog::changeRole(const Change& change) {
    ServerTrack& track = server(static_cast<std::uint8_t>(change.subject));
    const ChangeKind before = track.roles.empty() ? change.kind : track.roles.back().state;
    if (change.kind == ChangeKind::ServerDown && before != ChangeKind::ServerReplica) {
        m_primaryDeaths.push_back(change.at);
        m_awaitsPromotion = true;
    }
    if (change.kind == ChangeKind::ServerPrimary && before == ChangeKind::ServerReplica &&
        change.at > Time{}) {
        track.promotions.push_back(change.at);
        if (!std::exchange(m_awaitsPromotion, false)) {
            m_primaryDeaths.push_back(change.at);
        }
        for (std::size_t i = 0; i < m_spans.size(); ++i) {
            if (m_spans[i].firedEvent.event.kind == EventKind::CutReplica) {
                endEvent(i, change.at);
            }
        }
    }
    if (change.kind == ChangeKind::ServerReplica) {
        m_firstReplica = std::min(m_firstReplica, change.at);
    }
    enterState(track.roles, change);
}

const EventSpan* EventLog::find(EventKind action, NodeId node, TimeRange range) const {
    for (const std::size_t index : m_nodeEvents | std::views::reverse) {
        const EventSpan& fault = m_spans[index];
        if (fault.firedEvent.event.kind == action && fault.firedEvent.node == node &&
            fault.during.from <= range.to && fault.during.to > range.from) {
            return &fault;
        }
    }
    return nullptr;
}

const EventSpan* EventLog::find(EventKind action, TimeRange range) const {
    const auto latestFirst = m_spans | std::views::reverse;
    const auto found = std::ranges::find_if(latestFirst, [&](const EventSpan& span) {
        return span.firedEvent.event.kind == action && span.during.from <= range.to &&
               span.during.to > range.from;
    });
    return found == latestFirst.end() ? nullptr : &*found;
}

std::optional<Time> EventLog::primaryDeath(TimeRange range) const {
    const auto after = std::ranges::upper_bound(m_primaryDeaths, range.to);
    if (after == m_primaryDeaths.begin() || *std::prev(after) < range.from) {
        return {};
    }
    return *std::prev(after);
}

std::optional<Time> EventLog::lostReply(NodeId node, TimeRange range) const {
    for (const Change& lost : m_lostReplies | std::views::reverse) {
        if (lost.subject == raw(node) && lost.at >= range.from && lost.at <= range.to) {
            return lost.at;
        }
    }
    return {};
}

} // namespace cachestorm
