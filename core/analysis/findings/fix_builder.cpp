#include "core/analysis/findings/fix_builder.h"

#include <cassert>
#include <cmath>

namespace cachestorm {

namespace {

using namespace std::string_literals;

constexpr double nearlyAll = 0.999;
/// Shorter leases are lost in an everyday pause.
constexpr Duration shortestLease = std::chrono::milliseconds(300);
constexpr std::int64_t mostThreadsAdvised = 2000;
constexpr std::int64_t mostConnectionsAdvised = 300;

} // namespace

std::int64_t roundedUp(double amount) {
    for (std::int64_t scale = 1;; scale *= 10) {
        for (const std::int64_t step : {1, 2, 3, 5}) {
            if (static_cast<double>(step * scale) >= std::min(amount, 1e12)) {
                return step * scale;
            }
        }
    }
}

Duration roundedUp(Duration duration) {
    return std::chrono::milliseconds(roundedUp(toMilliseconds(duration)));
}

Fix both(Fix first, const Fix& second) {
    if (first.empty() || second.empty()) {
        return {};
    }
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

FixBuilder::FixBuilder(const Audits& audits, const Variant& variant, const Settings& settings)
    : m_audits(audits), m_variant(variant), m_settings(settings),
      m_load(settings.database.queryTime.quantile(nearlyAll) + (4 * roundTrip())) {
    if (!settings.strategyTraits().usesCache) {
        m_load += settings.database.commitTime.quantile(nearlyAll);
    }
    for (const Event& event : variant.events) {
        if (const auto* time = std::get_if<Spread>(&event.to);
            time != nullptr && event.key == "database.query_time") {
            m_load = std::max(m_load, time->quantile(nearlyAll));
        }
    }
}

Duration FixBuilder::roundTrip() const {
    return m_settings.app.redisLatency.quantile(nearlyAll) +
           m_settings.app.overhead.quantile(nearlyAll) + bucketLength;
}

bool FixBuilder::hasEvent(EventKind kind) const {
    return m_audits.events.find(kind, {Time::min(), never}) != nullptr;
}

double FixBuilder::hotShare() const {
    const auto keys = static_cast<double>(m_settings.traffic.keys);
    const double skew = m_settings.traffic.zipf;
    // The sum of 1 / k^skew over the keys, as an integral from 1.5 on.
    const double rest =
        std::abs(skew - 1) < 1e-6
            ? std::log((keys + 0.5) / 1.5)
            : (std::pow(keys + 0.5, 1 - skew) - std::pow(1.5, 1 - skew)) / (1 - skew);
    return 1 / (1 + rest);
}

bool FixBuilder::lockIsSaturated() const {
    const double share = m_settings.lock.scope == LockScope::Global ? 1 : hotShare();
    const Duration turn = m_settings.database.queryTime.mean() + (2 * roundTrip());
    return !m_settings.strategyTraits().usesCache && m_settings.traffic.users == 0 &&
           m_settings.traffic.rate * share * toSeconds(turn) > 1;
}

Fix FixBuilder::longerWait(Duration hold) const {
    const Duration timeout = m_settings.traffic.timeout;
    if (hold >= timeout) {
        return {};
    }
    const Duration sleep =
        m_settings.lockTraits().polls() ? m_settings.lock.retry.quantile(nearlyAll) : Duration{};
    const Duration needed = hold + (hold / 4) + sleep;
    if (needed >= timeout) {
        return {};
    }
    const Fix fix{
        {"lock.wait", std::max(m_settings.lock.wait, std::min(roundedUp(needed), timeout))},
        {"lock.retries", std::int64_t{0}}};
    return m_settings.lock.wait >= needed ? Fix{fix[1]} : fix;
}

Fix FixBuilder::withPatience(Fix fix, Duration hold) const {
    const bool nobodyWaits = m_settings.strategyTraits().servesExpired() &&
                             m_audits.history.sum(Counter::CacheMisses) == 0;
    const Fix wait = longerWait(hold);
    const bool mostFailAnyway =
        2 * m_audits.history.sum(Counter::Failed) > m_audits.history.sum(Counter::Requests);
    return nobodyWaits || (wait.empty() && mostFailAnyway) ? fix : both(std::move(fix), wait);
}

Fix FixBuilder::longerLease(Duration hold) const {
    if (hold == never) {
        return {};
    }
    // A watchdog lets a third of the lease pass before it renews.
    const Duration lease =
        roundedUp(std::max({2 * hold, 2 * m_settings.lock.lease, 10 * roundTrip()}));
    return withPatience({{"lock.lease", lease}}, hold);
}

Fix FixBuilder::shorterLease() const {
    const Duration lease =
        std::min(m_settings.lock.lease,
                 roundedUp(std::max({m_settings.lock.wait / 4, shortestLease, 20 * roundTrip()})));
    Fix wait = longerWait(lease + (2 * m_load));
    if (lease == m_settings.lock.lease) {
        return wait;
    }
    return both(
        {{"lock.lease", lease}, {"lock.watchdog", m_settings.lock.watchdog || lease < 2 * m_load}},
        wait);
}

Fix FixBuilder::fixedLease() const {
    const Duration lease = roundedUp(std::max(2 * m_load, shortestLease));
    return withPatience({{"lock.watchdog", false}, {"lock.lease", lease}}, lease + m_load);
}

Fix FixBuilder::withSoundLock(Fix fix) const {
    const Settings::Lock& lock = m_settings.lock;
    fix.insert(fix.end(), {{"lock.double_check", true},
                           {"lock.covers_fill", true},
                           {"lock.release_on_error", true},
                           {"lock.losers_unlock", false},
                           {"lock.scope", "key"s},
                           {"app.nested", false}});
    if (!m_settings.lockTraits().inRedis() && m_settings.app.nodes > 1) {
        fix.push_back({"lock.kind", "redisson"s});
    }
    if (lock.lease < 2 * m_load) {
        fix.push_back({"lock.watchdog", true});
    }
    if (m_settings.traffic.absent > 0 && m_settings.cache.nullTtl == Duration::zero()) {
        fix.push_back({"cache.null_ttl", m_settings.cache.ttl});
    }
    return fix;
}

Fix FixBuilder::mutex() const {
    Fix fix{{"strategy", "mutex"s}};
    // Holders of different keys may still queue for the database.
    const Duration hold = m_settings.traffic.keys > 1
                              ? std::max(m_load, m_audits.loads.totals().longestLoad)
                              : m_load;
    const Fix wait = longerWait(std::min(hold, m_settings.traffic.timeout / 2));
    if (m_settings.cache.guard == Guard::Version && versionGuard().empty()) {
        return {};
    }
    if (m_settings.usesLock()) {
        return both(fix, wait);
    }
    // With a lock, a node that stops would hold up the others until its lease ends.
    const bool stops =
        hasEvent(EventKind::Pause) || hasEvent(EventKind::Partition) || hasEvent(EventKind::Crash);
    const Fix lease = stops ? shorterLease() : Fix();
    return both(withSoundLock(fix), lease.empty() ? wait : lease);
}

std::vector<Fix> FixBuilder::oneLoad() const {
    if (2 * m_load >= m_settings.traffic.timeout) {
        return {oldValues(), mutex()};
    }
    return {mutex(), oldValues()};
}

Fix FixBuilder::oldValues() const {
    const bool emptied = hasEvent(EventKind::KillRedis) ||
                         std::ranges::any_of(m_variant.events, [](const Event& event) {
                             return event.kind == EventKind::Evict && event.what == Evicted::Value;
                         });
    const bool absentIdsLoad = m_settings.traffic.absent > 0 && m_settings.cache.bloom == 0;
    const CacheStart start = m_settings.cache.start;
    if (!m_settings.strategyTraits().usesCache || start == CacheStart::Cold || emptied ||
        absentIdsLoad) {
        return {};
    }
    const Fix fix{{"strategy", "logical"s}, {"lock.handoff", true}};
    return m_settings.usesLock() ? fix : withSoundLock(fix);
}

Fix FixBuilder::sharedLock() const {
    if (Fix redisson = reentrantLock(); !redisson.empty() || m_settings.app.nested) {
        return redisson;
    }
    return withPatience({{"lock.kind", "string"s},
                         {"lock.acquire", "atomic"s},
                         {"lock.release", "lua"s},
                         {"lock.watchdog", true}},
                        m_load);
}

Fix FixBuilder::reentrantLock() const {
    // Each of Redisson's waiters takes the lock in turn, which costs it some round trips.
    const double waiters = m_settings.traffic.rate * hotShare() * toSeconds(m_load);
    const Duration turns =
        fromSeconds(std::min(waiters, 1e6) * toSeconds(4 * (roundTrip() - bucketLength)));
    if (turns > m_load) {
        return {};
    }
    Fix fix{{"lock.kind", "redisson"s}, {"lock.handoff", true}};
    if (!m_settings.lockTraits().inRedis() && m_settings.lock.lease < 2 * m_load) {
        fix.push_back({"lock.watchdog", true});
    }
    return withPatience(fix, m_load + turns);
}

Fix FixBuilder::versionGuard() const {
    // A write during a load has its fill refused, and those who wait for it must wait for the next.
    const double writesPerLoad =
        m_settings.traffic.writes * hotShare() * toSeconds(m_settings.database.queryTime.mean());
    if (writesPerLoad > 1) {
        return {};
    }
    const Fix fix{{"cache.guard", "version"s}};
    return m_settings.usesLock() ? withPatience(fix, (writesPerLoad > 0.1 ? 4 : 2) * m_load) : fix;
}

Fix FixBuilder::moreThreads() const {
    const History& history = m_audits.history;
    // They would only queue for a database that gets less done the more it is given.
    if (history.peak(Gauge::DbThrashing) > 0) {
        return {};
    }
    const auto nodes = static_cast<double>(m_settings.app.nodes);
    const Duration longest = std::max(m_load, latencyOf(history, {}).max());
    const double wanted =
        std::max<double>(history.peak(Gauge::Threads) + history.peak(Gauge::Queued),
                         m_settings.traffic.rate * toSeconds(longest));
    const std::int64_t threads = roundedUp(
        std::max(1.5 * wanted / nodes, 2.0 * static_cast<double>(m_settings.app.threads)));
    return threads > mostThreadsAdvised ? Fix() : Fix{{"app.threads", threads}};
}

Fix FixBuilder::moreConnections() const {
    const History& history = m_audits.history;
    const double loads = history.peak(Gauge::DbInFlight) + history.peak(Gauge::AwaitingConnection);
    const std::int64_t pool =
        roundedUp(std::max(1.5 * loads / static_cast<double>(m_settings.app.nodes),
                           2.0 * static_cast<double>(m_settings.database.pool)));
    if (m_settings.database.capacity > 0 || pool > mostConnectionsAdvised) {
        return {};
    }
    return {{"database.pool", pool}};
}

Fix FixBuilder::moreRebuildThreads() const {
    // No more rebuilds than keys can be under way, and each needs a connection.
    const std::int64_t threads = roundedUp(static_cast<double>(m_settings.traffic.keys));
    const std::int64_t rounds =
        1 + ((m_settings.traffic.keys - 1) / (m_settings.database.pool * m_settings.app.nodes));
    if (threads > mostConnectionsAdvised || rounds * m_load >= m_settings.lock.lease) {
        return {};
    }
    return {{"app.rebuild_threads", threads}};
}

std::optional<Fix> FixBuilder::offered(Fix fix) const {
    const auto inForce = [&](const SettingChange& change) {
        return settingNamed(change.name).get(m_variant.settings) == change.value;
    };
    if (fix.empty() || inForce(fix.front()) ||
        std::ranges::count(m_variant.events, fix.front().name, &Event::key) > 0) {
        return {};
    }
    // Of two changes to one setting the later holds.
    for (auto change = fix.begin(); change != fix.end();) {
        const bool overridden =
            std::ranges::count(change + 1, fix.end(), change->name, &SettingChange::name) > 0;
        change = overridden || inForce(*change) ? fix.erase(change) : change + 1;
    }
    assert(!fix.empty());
    Variant fixed;
    if (failureOf([&] { fixed = withFix(m_variant, fix); })) {
        return {};
    }
    const Settings& after = fixed.settings;
    // A change that leaves an event with no step to fire at only hides the fault.
    const bool hides = std::ranges::any_of(fixed.events, [&](const Event& event) {
        return event.step && canReach(*event.step, m_variant.settings) &&
               !canReach(*event.step, after);
    });
    const auto idle = [&](const SettingChange& change) {
        return !settingNamed(change.name).matters(after);
    };
    if (hides || idle(fix.front())) {
        return {};
    }
    std::erase_if(fix, idle);
    return fix;
}

} // namespace cachestorm
