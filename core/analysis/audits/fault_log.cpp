#include "core/analysis/audits/fault_log.h"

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

void FaultLog::take(const Occurrence& occurrence) {
    const Event& event = occurrence.event;
    if (occurrence.node != NodeId::None) {
        m_nodeFaults.push_back(m_faults.size());
    }
    m_faults.push_back({{occurrence.at, lasts(event) ? never : occurrence.at}, occurrence});
}

void FaultLog::take(const Change& change) {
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
        endFault(change.subject, change.at);
        break;
    case ChangeKind::LoopStalled:
    case ChangeKind::LoadShed:
        break;
    }
}

void FaultLog::take(const ServerSample& sample) {
    // A last window that the run's end cut short starts where a whole one would.
    const std::size_t window = std::max<std::size_t>(firstPeriodFrom(sample.at, windowLength), 1);
    StepColumn& totals = server(raw(sample.server)).commandTotals;
    totals.set(window - 1, totals.latest() + sample.commands);
}

ServerTrack& FaultLog::server(std::size_t index) {
    m_servers.resize(std::max(m_servers.size(), index + 1));
    return m_servers[index];
}

void FaultLog::endFault(std::size_t index, Time at) {
    if (index < m_faults.size() && m_faults[index].during.to == never) {
        m_faults[index].during.to = at;
    }
}

void FaultLog::changeRole(const Change& change) {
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
        for (std::size_t i = 0; i < m_faults.size(); ++i) {
            if (m_faults[i].occurrence.event.action == Action::CutReplica) {
                endFault(i, change.at);
            }
        }
    }
    if (change.kind == ChangeKind::ServerReplica) {
        m_firstReplica = std::min(m_firstReplica, change.at);
    }
    enterState(track.roles, change);
}

const FaultSpan* FaultLog::find(Action action, NodeId node, TimeRange range) const {
    for (const std::size_t index : m_nodeFaults | std::views::reverse) {
        const FaultSpan& fault = m_faults[index];
        if (fault.occurrence.event.action == action && fault.occurrence.node == node &&
            fault.during.from <= range.to && fault.during.to > range.from) {
            return &fault;
        }
    }
    return nullptr;
}

std::optional<Time> FaultLog::primaryDeath(TimeRange range) const {
    const auto after = std::ranges::upper_bound(m_primaryDeaths, range.to);
    if (after == m_primaryDeaths.begin() || *std::prev(after) < range.from) {
        return {};
    }
    return *std::prev(after);
}

} // namespace cachestorm
