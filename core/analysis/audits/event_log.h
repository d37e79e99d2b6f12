#pragma once

#include "core/analysis/spans.h"

namespace cachestorm {

/// The events that fired in a variant, and the states of its servers and breakers.
class EventLog {
public:
    explicit EventLog(const HistoryHeader& header) : m_nodes(header.nodes) {}

    void take(const FiredEvent& firedEvent);
    void take(const Change& change);
    void take(const ServerSample& sample);

    [[nodiscard]] const std::vector<EventSpan>& spans() const { return m_spans; }
    [[nodiscard]] const std::vector<ServerTrack>& servers() const { return m_servers; }
    [[nodiscard]] const std::vector<std::vector<StateSpan>>& breakers() const { return m_breakers; }

    /// The latest such fault of the node that touches the range.
    [[nodiscard]] const EventSpan* find(EventKind action, NodeId node, TimeRange range) const;
    /// The same for an event that hits no node.
    [[nodiscard]] const EventSpan* find(EventKind action, TimeRange range) const;
    /// When the node last sent a command in the range whose reply was lost.
    [[nodiscard]] std::optional<Time> lostReply(NodeId node, TimeRange range) const;
    [[nodiscard]] bool hadReplicas(Time at) const { return m_firstReplica <= at; }
    /// When a primary last died in the range, both ends included.
    [[nodiscard]] std::optional<Time> primaryDeath(TimeRange range) const;

private:
    void endEvent(std::size_t index, Time at);
    void changeRole(const Change& change);
    ServerTrack& server(std::size_t index);

    std::size_t m_nodes;
    std::vector<EventSpan> m_spans; ///< One for each fired event.
    std::vector<std::size_t> m_nodeEvents;
    std::vector<ServerTrack> m_servers;
    std::vector<std::vector<StateSpan>> m_breakers;
    std::vector<Time> m_primaryDeaths;
    std::vector<Change> m_lostReplies;
    bool m_awaitsPromotion = false;
    Time m_firstReplica = never;
};

} // namespace cachestorm
