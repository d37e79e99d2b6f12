#pragma once

#include "core/scenario/scenario.h"

#include <set>
#include <string>

namespace cachestorm {

/// What must be known about a system in order to read its history. It says how the system is laid
/// out, never how it is meant to behave.
struct HistoryHeader {
    std::string name;
    Time arrivalsEnd = never;
    std::int64_t rows = 0; ///< Higher ids have no row. Zero if that is unknown.
    std::uint16_t nodes = 1;
    std::uint8_t lockQuorum = 1; ///< The sites that a grant needs. With none it lives in a node.
    bool globalLock = false;     ///< One lock, KeyId::Global, guards every key.
    bool hasCache = true;
    bool realProgram = false; ///< The scenario's settings for a program's code were not in force.
    std::set<Metric> unobserved; ///< Metrics that this history has no data for.

    /// Whether it comes from a real program or a log, so that no setting describes its cache and
    /// lock.
    [[nodiscard]] bool isFromOutside() const { return !unobserved.empty(); }
    [[nodiscard]] bool observes(Metric metric) const { return !unobserved.contains(metric); }
    [[nodiscard]] KeyId lockOf(KeyId key) const { return globalLock ? KeyId::Global : key; }
    bool operator==(const HistoryHeader&) const = default;
};

HistoryHeader headerOf(const Variant& variant);

} // namespace cachestorm
