#pragma once

#include "core/history/history.h"

#include <map>
#include <set>

namespace cachestorm {

/// Counts how many different keys missed at each time, to tell a wave from everyday traffic.
class MissAudit {
public:
    /// A wave needs at least this many keys.
    static constexpr std::uint64_t manyKeys = 10;

    struct Wave {
        Duration within{}; ///< Long enough to hold a fair number of requests.
        std::uint64_t keys = 0;
    };

    /// The queries that bypassed Redis.
    struct Bypass {
        QueryEvent first;
        Time last{};
        std::uint64_t queries = 0;
        std::set<KeyId> keys; ///< At most `manyKeys`.
    };

    explicit MissAudit(const History& history) : m_history(history) {}

    /// A key that nobody was loading missed at this time.
    void noteMiss(Time at);
    void noteExpiry(Time at);
    void noteBypass(const QueryEvent& query);

    /// None unless many keys missed from then on, far more than before.
    [[nodiscard]] std::optional<Wave> waveFrom(Time start) const;
    /// When many values that were filled during the run expired together, in order.
    [[nodiscard]] std::vector<Time> sharedExpiries() const;
    [[nodiscard]] const Bypass& bypass() const { return m_bypass; }

private:
    struct Expiries {
        std::uint64_t keys = 0;
        Time first = never;
    };

    [[nodiscard]] std::uint64_t keysIn(TimeRange range) const;
    /// The keys that missed, as a share of the most that could have.
    [[nodiscard]] double shareIn(TimeRange range) const;

    const History& m_history;
    std::map<Time::rep, std::uint64_t> m_misses; ///< By window.
    std::map<Time::rep, Expiries> m_expiries;    ///< By `queryRateSpan`.
    Bypass m_bypass;
};

} // namespace cachestorm
