#include "core/analysis/findings/advice.h"
#include "core/analysis/findings/fix_builder.h"

namespace cachestorm {

namespace {

using namespace std::string_literals;
using Fixes = std::vector<Fix>;

/// Chooses the candidates for one finding. Those that are empty or in force are dropped later.
class FixChooser {
public:
    FixChooser(const Finding& finding, const Audits& audits, const Settings& settings,
               const FixBuilder& build)
        : m_finding(finding), m_audits(audits), m_settings(settings), m_build(build) {}

    // One switch over every cause, so that a new cause does not compile without its fixes.
    // NOLINTNEXTLINE(readability-function-size)
    [[nodiscard]] Fixes candidates() const {
        switch (m_finding.cause) {
        case Cause::ShortLease:
            return keepingLock({watchdog(), m_build.longerLease(work())});
        case Cause::RebuildQueued:
            return {m_build.moreRebuildThreads(), watchdog(), m_build.longerLease(work())};
        case Cause::HolderHung:
            return m_finding.atLock ? forStoppedHolder()
                                    : keepingLock({watchdog(), m_build.longerLease(work())});
        case Cause::HolderPaused:
        case Cause::HolderPartitioned:
            return m_finding.atLock ? forStoppedHolder()
                                    : keepingLock({m_build.longerLease(work())});
        case Cause::RenewalFailed:
        case Cause::RenewalLate:
            return keepingLock({m_build.longerLease(work())});
        case Cause::HolderCrashed:
        case Cause::OwnerlessLock:
        case Cause::MissedUnlock:
            return {m_build.shorterLease(), m_build.oldValues()};
        case Cause::UncheckedDelete:
            return {{{"lock.release", "lua"s}}};
        case Cause::LoserUnlocked:
            return {{{"lock.losers_unlock", false}}, {{"lock.release", "lua"s}}};
        case Cause::RedisDied:
            return {caches() ? Fix() : Fix{{"lock.kind", "redlock"s}}};
        case Cause::LostInFailover:
            return {{{"lock.replica_ack", true}}};
        case Cause::NoLockTtl:
            return {atomicLock()};
        case Cause::NotReentrant:
            return {m_build.reentrantLock(), {{"app.nested", false}}};
        case Cause::MissingUnlock:
            return {{{"lock.release_on_error", true}}};
        case Cause::WrongThreadUnlock:
        case Cause::ThreadReentered:
            return {{{"lock.handoff", true}}};
        case Cause::HungInLocalLock:
            return {
                both({{"lock.kind", "redisson"s}, {"lock.handoff", true}}, m_build.fixedLease())};
        case Cause::HungUnderWatchdog:
            return {m_build.fixedLease()};
        case Cause::NoLimiterTtl:
            return {{{"limiter.kind", "lua"s}}};
        case Cause::ShortWait:
            return forShortWait();
        case Cause::LockContended:
            return keepingLock({m_build.longerWait(queueForLock()), m_build.oldValues()});
        case Cause::GlobalLock:
            return {{{"lock.scope", "key"s}}};
        case Cause::FillsRefused:
            return {m_build.versionGuard().empty() ? Fix() : m_build.longerWait(6 * m_build.load()),
                    {{"cache.guard", "none"s}}};
        case Cause::NoReplica:
            return {caches() ? Fix{{"lock.replica_ack", false}} : Fix()};
        case Cause::NoQuorum:
            return {caches() && unanswered() ? Fix{{"lock.on_timeout", "database"s}} : Fix()};
        case Cause::NoLock:
            return m_build.oneLoad();
        case Cause::LocalLock:
            return keepingLock({m_build.sharedLock()});
        case Cause::NoDoubleCheck:
            return {{{"lock.double_check", true}}};
        case Cause::StoreAfterUnlock:
            return keepingLock({{{"lock.covers_fill", true}}});
        case Cause::NoNullMarker:
            return {{{"cache.null_ttl",
                      std::min<Duration>(m_settings.cache.ttl, std::chrono::minutes(1))}}};
        case Cause::EndlessAbsentIds:
            return {{{"cache.bloom", 0.01}}};
        case Cause::SameTtl:
            return {jitter(), m_build.oldValues()};
        case Cause::AllExpired:
        case Cause::LoadFailing:
        case Cause::BreakerOpen:
        case Cause::ErrorRemembered:
        case Cause::LimiterRefused:
        case Cause::SlowLoad:
            return {m_build.oldValues()};
        case Cause::RedisUnavailable:
        case Cause::NodePartitioned:
        case Cause::ReplyLost:
            return {withoutRedis()};
        case Cause::DatabaseThrashing:
            return {boundedQueries()};
        case Cause::DeletedFirst:
            return {{{"cache.on_write", "invalidate"s}}};
        case Cause::WriterDied:
        case Cause::WriterHung:
            return {deleteFromBinlog()};
        case Cause::ReplicaLag:
            return {{{"database.replica_lag", Duration()}}};
        case Cause::LateUpdate:
            return {m_build.versionGuard()};
        case Cause::LocalCopy:
            return {{{"cache.local_sync", "broadcast"s}}, {{"cache.local_ttl", Duration()}}};
        case Cause::MissedBroadcast:
        case Cause::LateLocalCopy:
            return {{{"cache.local_ttl", Duration()}}};
        case Cause::SlowRedis:
            return {longerRedisTimeout()};
        case Cause::NoLiveNode:
            return {{{"app.nodes", m_settings.app.nodes + 1}}};
        case Cause::QueryTimedOut:
            return {longerQueryTimeout(), m_build.oldValues()};
        case Cause::PoolExhausted:
            return {fewerLoads(), m_build.oldValues(),
                    m_build.withPatience(m_build.moreConnections(), m_build.load())};
        case Cause::NoOldValue:
            return {both({{"cache.on_cold", "load"s}}, m_build.longerWait(m_build.load()))};
        case Cause::ThreadsWaiting:
        case Cause::ThreadsLoading:
            return {m_build.oldValues(), m_build.moreThreads()};
        case Cause::ThreadsBusy:
            return {m_build.moreThreads()};
        case Cause::NotInvalidated:
            return {{{"cache.on_write", "invalidate"s}}};
        case Cause::LateFill:
            return {m_build.versionGuard()};
        case Cause::Rebuilding:
            return {m_build.mutex()};
        case Cause::LateInvalidation:
            return {{{"app.merge", false}}};
        case Cause::NodeCrashed:
        case Cause::RequestHung:
            return {retries()};
        case Cause::BinlogDelay:
            return {writerStops() ? Fix() : Fix{{"cache.on_write", "invalidate"s}}};
        case Cause::LockEvicted:
        case Cause::LockVanished:
        case Cause::QuorumLost:
        case Cause::UnlockedWriter:
        case Cause::RedisCameBackEmpty:
        case Cause::NodePaused:
        case Cause::MachineLagged:
        case Cause::StepNotReached:
        case Cause::AfterTheEnd:
        case Cause::ProgramRefused:
        case Cause::ProgramFailed:
        case Cause::ProgramTimedOut:
        case Cause::NotRecorded:
            break;
        }
        return {};
    }

private:
    [[nodiscard]] bool caches() const { return m_settings.strategyTraits().usesCache; }
    [[nodiscard]] bool unanswered() const { return m_finding.kind == FindingKind::Unanswered; }

    /// How long the holder needs its lock.
    [[nodiscard]] Duration work() const { return std::max(m_finding.lasted, m_build.load()); }

    /// A lock that holds turns away all that it has no time for.
    [[nodiscard]] Fixes keepingLock(Fixes fixes) const {
        return m_build.lockIsSaturated() ? Fixes() : std::move(fixes);
    }

    [[nodiscard]] Duration queueForLock() const {
        const auto waiters = caches() ? 4 : m_audits.history.peak(Gauge::Waiting) + 1;
        const Duration sleep =
            m_settings.lockTraits().polls() ? m_settings.lock.retry.mean() : Duration{};
        return waiters * (m_build.load() + sleep);
    }

    [[nodiscard]] Fix watchdog() const {
        if (work() == never || renewalPeriodOf(m_settings.lock.lease) < 2 * m_build.roundTrip()) {
            return {};
        }
        return m_build.withPatience({{"lock.watchdog", true}}, work());
    }

    [[nodiscard]] Fixes forStoppedHolder() const {
        const Duration stop =
            m_finding.lasted == never ? never : m_finding.lasted + (2 * m_build.load());
        // A wait of many seconds would only move the harm to the threads.
        const Fix wait = stop <= std::chrono::seconds(3) ? m_build.longerWait(stop) : Fix();
        const bool renewed = m_finding.cause == Cause::HolderHung && m_settings.lock.watchdog;
        const Fix lease = renewed ? m_build.fixedLease() : m_build.shorterLease();
        return {wait, m_build.oldValues(), m_settings.lockHasLease() && caches() ? lease : Fix()};
    }

    [[nodiscard]] Fixes forShortWait() const {
        const Duration hold =
            caches() ? std::max(m_build.load(), m_audits.locks.longestWork()) : queueForLock();
        if (m_finding.kind == FindingKind::LostUpdate) {
            return keepingLock({both({{"lock.on_timeout", "degrade"s}}, m_build.longerWait(hold))});
        }
        return keepingLock({m_build.longerWait(hold), m_build.oldValues()});
    }

    [[nodiscard]] Fix atomicLock() const {
        Fix fix{{"lock.acquire", "atomic"s}};
        const Fix lease =
            m_build.hasEvent(EventKind::Hang) ? m_build.fixedLease() : m_build.shorterLease();
        fix.insert(fix.end(), lease.begin(), lease.end());
        return fix;
    }

    /// The pools bound the queries only if none is left running after a timeout.
    [[nodiscard]] Fix boundedQueries() const {
        const std::int64_t share =
            std::max<std::int64_t>(m_settings.database.capacity / m_settings.app.nodes, 1);
        const Fix fix{{"database.pool", share}, {"database.timeout", Duration()}};
        return m_settings.database.pool > share ? fix : Fix{fix[1]};
    }

    [[nodiscard]] Fix deleteFromBinlog() const {
        return m_settings.cache.deleteDelay < m_finding.evidence.length()
                   ? Fix{{"cache.on_write", "binlog"s}}
                   : Fix();
    }

    [[nodiscard]] Fix jitter() const {
        const Settings::Cache& cache = m_settings.cache;
        return {{"cache.jitter",
                 roundedUp(std::max({cache.ttl / 4, 4 * cache.jitter, 20 * m_finding.lasted}))}};
    }

    [[nodiscard]] Fix withoutRedis() const {
        if (m_finding.kind == FindingKind::LostUpdate) {
            return {{"app.on_redis_error", "fail"s}};
        }
        if (!unanswered() || !caches() || m_finding.atLock) {
            return {};
        }
        // A miss may meet the timeout at the read, the limiter and the fill, and must still load.
        const Duration spare = (m_settings.traffic.timeout - m_build.load()) / 8;
        const Duration timeout = std::min(m_settings.app.redisTimeout, roundedUp(spare));
        if (timeout < 3 * m_build.roundTrip()) {
            return {};
        }
        const Fix fix{{"app.on_redis_error", "database"s}, {"app.redis_timeout", timeout}};
        return m_settings.app.onRedisError == OnRedisError::Fail ? fix : Fix{fix[1]};
    }

    [[nodiscard]] Fix longerRedisTimeout() const {
        const Duration timeout = roundedUp(3 * m_build.roundTrip());
        return timeout > m_settings.app.redisTimeout ? Fix{{"app.redis_timeout", timeout}} : Fix();
    }

    [[nodiscard]] Fix longerQueryTimeout() const {
        if (m_settings.database.timeout > m_build.load()) {
            return fewerLoads();
        }
        const Fix fix{{"database.timeout", roundedUp(2 * m_build.load())}};
        return m_settings.usesLock() ? m_build.withPatience(fix, m_build.load()) : fix;
    }

    [[nodiscard]] bool writerStops() const {
        return std::ranges::any_of(m_audits.events.spans(), [](const EventSpan& span) {
            return stopsWriter(span.firedEvent.event);
        });
    }

    /// Only a read is safe to send twice.
    [[nodiscard]] Fix retries() const {
        const bool helps = caches() && m_settings.app.nodes > 1 && m_settings.traffic.retries == 0;
        return helps ? Fix{{"traffic.retries", std::int64_t{1}}} : Fix();
    }

    /// A lock helps only where the loads are of few keys.
    [[nodiscard]] Fix fewerLoads() const {
        const bool fewKeys = m_settings.traffic.keys <= m_settings.database.pool;
        const bool inTime = 2 * m_build.load() < m_settings.traffic.timeout;
        return fewKeys && inTime && !m_settings.usesLock() ? m_build.mutex() : Fix();
    }

    const Finding& m_finding;
    const Audits& m_audits;
    const Settings& m_settings;
    const FixBuilder& m_build;
};

} // namespace

std::vector<Fix> fixesFor(const Finding& finding, const Audits& audits, const Variant& variant,
                          const Settings& settings) {
    const FixBuilder build(audits, variant, settings);
    std::vector<Fix> fixes;
    for (Fix& candidate : FixChooser(finding, audits, settings, build).candidates()) {
        if (auto fix = build.offered(std::move(candidate));
            fix && std::ranges::count(fixes, *fix) == 0) {
            fixes.push_back(std::move(*fix));
        }
    }
    return fixes;
}

} // namespace cachestorm
