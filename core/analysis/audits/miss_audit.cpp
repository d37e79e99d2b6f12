#include "core/analysis/audits/miss_audit.h"

namespace cachestorm {

namespace {

constexpr std::uint64_t requestsInWave = 40;
constexpr Duration longestWave = std::chrono::milliseconds(1600);
/// In a wave, at least one request in this many is a key's first miss. That share is also at least
/// this many times the share before the wave.
constexpr int waveFactor = 4;

} // namespace

void MissAudit::noteMiss(Time at) {
    ++m_misses[at / windowLength];
}

void MissAudit::noteExpiry(Time at) {
    Expiries& expiries = m_expiries[at / queryRateSpan];
    ++expiries.keys;
    expiries.first = std::min(expiries.first, at);
}

void MissAudit::noteBypass(const QueryEvent& query) {
    if (m_bypass.queries++ == 0) {
        m_bypass.first = query;
    }
    m_bypass.last = query.at;
    if (m_bypass.keys.size() < manyKeys) {
        m_bypass.keys.insert(query.key);
    }
}

std::uint64_t MissAudit::keysIn(TimeRange range) const {
    std::uint64_t keys = 0;
    for (auto window = m_misses.lower_bound(range.from / windowLength);
         window != m_misses.end() && window->first < range.to / windowLength; ++window) {
        keys += window->second;
    }
    return keys;
}

double MissAudit::shareIn(TimeRange range) const {
    const std::uint64_t requests = m_history.sum(Counter::Requests, range);
    return static_cast<double>(keysIn(range)) /
           static_cast<double>(std::max<std::uint64_t>(requests, 1));
}

std::optional<MissAudit::Wave> MissAudit::waveFrom(Time start) const {
    const Time from = start - (start % windowLength);
    Duration within = queryRateSpan;
    while (m_history.sum(Counter::Requests, {from, from + within}) < requestsInWave &&
           2 * within <= longestWave && from + within < m_history.end()) {
        within *= 2;
    }
    const TimeRange wave{from, from + within};
    const auto rows = static_cast<std::uint64_t>(m_history.header().rows);
    // A key with a short life misses more than once.
    const std::uint64_t keys = rows > 0 ? std::min(keysIn(wave), rows) : keysIn(wave);
    const bool many = keys >= manyKeys &&
                      (waveFactor * shareIn(wave) >= 1 || (rows > 0 && waveFactor * keys >= rows));
    // The expiry that is known may be a little later than the first of the wave.
    const TimeRange before{std::max(from - windowLength - within, Time{}),
                           std::max(from - windowLength, Time{})};
    // Under logical expiry the readers got their old values, so they did not miss.
    const bool missed = 2 * m_history.sum(Counter::ExpiredReads, wave) < keys;
    if (!many || !missed || shareIn(wave) < waveFactor * shareIn(before)) {
        return {};
    }
    // With a very short TTL a key can miss twice in one wave.
    return Wave{within, rows > 0 ? std::min(keys, rows) : keys};
}

std::vector<Time> MissAudit::sharedExpiries() const {
    std::vector<Time> times;
    for (const auto& [period, expiries] : m_expiries) {
        const auto before = m_expiries.find(period - 1);
        const std::uint64_t earlier = before == m_expiries.end() ? 0 : before->second.keys;
        if (expiries.keys >= std::max(manyKeys, waveFactor * earlier) &&
            expiries.first < m_history.end()) {
            times.push_back(expiries.first);
        }
    }
    return times;
}

} // namespace cachestorm
