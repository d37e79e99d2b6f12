#pragma once

#include "core/analysis/spans.h"
#include "core/scenario/setting_changes.h"

namespace cachestorm {

/// What was done to a variant and its servers, and the settings that it ran with at each moment.
class FaultLog {
public:
    explicit FaultLog(const Settings& settings) : m_settings{{Time{}, settings}} {}

    void take(const Occurrence& occurrence);
    void take(const Change& change);
    void take(const ServerSample& sample);

    [[nodiscard]] const Settings& settingsAt(Time at) const;
    [[nodiscard]] const std::vector<FaultSpan>& faults() const { return m_faults; }
    [[nodiscard]] const std::vector<ServerTrack>& servers() const { return m_servers; }
    [[nodiscard]] const std::vector<std::vector<StateSpan>>& breakers() const { return m_breakers; }

    /// The latest such fault of the node that touches the range.
    [[nodiscard]] const FaultSpan* find(Action action, NodeId node, TimeRange range) const;
    /// When a primary last died in the range, both ends included.
    [[nodiscard]] std::optional<Time> primaryDeath(TimeRange range) const;

private:
    void endFault(std::size_t index, Time at);
    void changeRole(const Change& change);
    ServerTrack& server(std::size_t index);

    std::vector<std::pair<Time, Settings>> m_settings;
    std::vector<FaultSpan> m_faults; ///< One for each occurrence.
    SettingChanges m_changes;
    std::map<std::size_t, std::size_t> m_changeNumbers; ///< By the index of a `set` in m_faults.
    std::vector<std::size_t> m_nodeFaults;
    std::vector<ServerTrack> m_servers;
    std::vector<std::vector<StateSpan>> m_breakers;
    std::vector<Time> m_primaryDeaths;
    bool m_awaitsPromotion = false;
};

} // namespace cachestorm
