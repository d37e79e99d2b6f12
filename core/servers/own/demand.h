#pragma once

#include "core/scenario/scenario.h"

#include <algorithm>

namespace cachestorm {

/// Every value that a live setting takes, at first or by the variant's own events.
template <typename Type>
std::vector<Type> valuesOf(const Variant& variant, std::string_view setting, Type atFirst) {
    std::vector<Type> values{atFirst};
    for (const Event& event : variant.events) {
        const Type* to = std::get_if<Type>(&event.to);
        if (event.kind == EventKind::Set && event.key == setting && to != nullptr) {
            values.push_back(*to);
        }
    }
    return values;
}

template <typename Number>
Number peakOf(const Variant& variant, std::string_view setting, Number atFirst) {
    return std::ranges::max(valuesOf(variant, setting, atFirst));
}

/// The most that one variant asks of its servers, with each live setting at its most demanding.
struct Demand {
    explicit Demand(const Variant& variant);

    double rate = 0;
    std::int64_t users = 0;
    std::int64_t inBursts = 0;
    double requestsPerSecond = 0; ///< From the rate and the users together.
    double queriesPerSecond = 0;
    /// Requests and background rebuilds that have a thread at one time.
    std::int64_t jobs = 0;
    /// To each primary.
    std::int64_t redisConnections = 0;
    /// Twice the pools, since a query that a node has given up keeps its connection.
    std::int64_t mostDatabaseReaders = 0;
    /// What it needs unless a lock fails or a query times out.
    std::int64_t usualDatabaseReaders = 0;
};

} // namespace cachestorm
