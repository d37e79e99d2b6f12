// The textbook laws, with rate r, load time D and sleep s. Each is given only where the settings
// meet what its derivation assumes.

#include "core/analysis/audits/audits.h"

#include <cmath>

namespace cachestorm {
namespace {

/// Arrivals of one key, and its load.
struct Model {
    double rate = 0;
    double load = 0;
    double ttl = 0;

    [[nodiscard]] double arrivalsPerLoad() const { return rate * load; }
};

/// Steady open-loop reads of equally hot keys, and a database that takes a fixed time.
bool isTextbookStorm(const Settings& settings) {
    const auto& traffic = settings.traffic;
    const Duration load = settings.database.queryTime.low;
    const bool steady = traffic.users == 0 && traffic.rate > 0 && traffic.absent == 0 &&
                        traffic.writes == 0 && (traffic.keys == 1 || traffic.zipf == 0);
    const bool plainLoads =
        settings.database.queryTime.high == load && load > Duration::zero() &&
        settings.database.capacity == 0 &&
        (settings.database.timeout == Duration::zero() || settings.database.timeout > load) &&
        settings.limiter.rate == 0 && !settings.app.merge && !settings.app.nested;
    const bool threadsToSpare = 2 * traffic.rate * toSeconds(load) <=
                                static_cast<double>(settings.app.nodes * settings.app.threads);
    return steady && plainLoads && threadsToSpare && settings.app.redisLatency.isZero() &&
           settings.app.overhead.isZero() && !settings.hasLocalCache() && traffic.retries == 0 &&
           settings.cache.start != CacheStart::Steady && settings.cache.ttl > load;
}

bool isTextbookLock(const Settings& settings) {
    const auto& lock = settings.lock;
    return settings.traffic.keys == 1 && lock.doubleCheck && lock.coversFill && lock.handoff &&
           !lock.losersUnlock && !lock.replicaAck &&
           (settings.lockTraits().inCacheRedis() ||
            (!settings.locksInRedis() && settings.app.nodes == 1));
}

class Theory {
public:
    Theory(const Audits& audits, const Settings& settings)
        : m_audits(audits), m_settings(settings), m_totals(audits.loads.totals()),
          m_model{m_settings.traffic.rate / static_cast<double>(m_settings.traffic.keys),
                  toSeconds(m_settings.database.queryTime.low), toSeconds(m_settings.cache.ttl)} {}

    std::vector<Prediction> predictions() {
        // Evenly spaced arrivals are off by up to one, which matters only when they are few.
        const bool likePoisson =
            m_settings.traffic.arrivals == Arrivals::Poisson || m_model.arrivalsPerLoad() >= 20;
        if (!isTextbookStorm(m_settings) || !likePoisson || !m_audits.events.spans().empty() ||
            m_totals.finishedReloads == 0) {
            return {};
        }
        switch (m_settings.strategyTraits().law) {
        case LoadLaw::None:
            break;
        case LoadLaw::EveryMiss:
            predictUnprotected();
            break;
        case LoadLaw::EarlyReload:
            predictEarlyReloads();
            break;
        case LoadLaw::OneHolder:
            if (isTextbookLock(m_settings)) {
                predictLocked();
            }
            break;
        }
        return m_predictions;
    }

private:
    [[nodiscard]] double perExpiry(std::uint64_t count) const {
        return static_cast<double>(count) / static_cast<double>(m_totals.finishedReloads);
    }
    /// Up to the end of the last finished reload, and not into the next.
    [[nodiscard]] TimeRange finishedPart() const {
        return {Time{}, m_totals.lastFinish + (m_settings.cache.ttl / 2)};
    }
    void predictLoads(Message law, double predicted) {
        m_predictions.push_back({Message::tr("Loads per expiry"), std::move(law), MetricUnit::Count,
                                 predicted, perExpiry(m_totals.finishedQueries)});
    }
    void predictArrivals(Message quantity, Counter counter) {
        m_predictions.push_back({std::move(quantity), Message::tr("rate × load time"),
                                 MetricUnit::Count, m_model.arrivalsPerLoad(),
                                 perExpiry(m_audits.history.sum(counter, finishedPart()))});
    }

    void predictUnprotected() {
        // With one key the first load never queues; with many it may wait behind other keys'.
        if (m_settings.traffic.keys == 1 || m_audits.history.peak(Gauge::AwaitingConnection) == 0) {
            predictLoads(Message::tr("1 + rate × load time"), 1 + m_model.arrivalsPerLoad());
        }
    }

    void predictEarlyReloads() {
        // Some reader must reload in good time, and next to none while the value is new.
        const double beta = m_settings.cache.beta;
        const double scale = m_model.arrivalsPerLoad() * beta;
        if (m_settings.cache.start == CacheStart::Warm &&
            m_settings.traffic.arrivals == Arrivals::Poisson && scale * std::exp(-1 / beta) >= 5 &&
            scale * std::exp(-(m_model.ttl - m_model.load) / (m_model.load * beta)) <= 0.05 &&
            m_audits.history.peak(Gauge::AwaitingConnection) == 0) {
            predictLoads(Message::tr("e^(1/β)"), std::exp(1 / beta));
        }
    }

    void predictLocked() {
        const auto& lock = m_settings.lock;
        const double lease = toSeconds(lock.lease);
        const bool sleeps = m_settings.lockTraits().polls();
        const double sleep = sleeps ? toSeconds(lock.retry.mean()) : 0;
        const bool logical = m_settings.strategyTraits().servesExpired();
        const bool patient =
            toSeconds(lock.wait) > m_model.load + sleep && (!sleeps || lock.retries == 0);
        if (logical ? m_settings.cache.start == CacheStart::Cold : !patient) {
            return;
        }
        const bool expires = !lock.watchdog && m_settings.lockHasLease();
        if (expires && lease <= m_model.load) {
            // Somebody must take over at each expiry soon enough to keep the count.
            const double loads = std::ceil(m_model.load / lease);
            if ((loads - 1) * (lease + (5 / m_model.rate)) < m_model.load &&
                loads * lease > m_model.load) {
                predictLoads(Message::tr("⌈load time / lease⌉"), loads);
            }
            return;
        }
        predictLoads(Message::tr("one holder"), 1);
        if (logical) {
            predictArrivals(Message::tr("Expired reads during a rebuild"), Counter::ExpiredReads);
            // The read that starts the rebuild comes before it.
            m_predictions.back().measured -= 1;
            return;
        }
        predictArrivals(Message::tr("Waiters per expiry"), Counter::Waited);
        const Distribution waits = m_audits.history.timings(Timing::LockWait, finishedPart());
        if (sleeps && lock.retry.low == lock.retry.high && 2 * sleep <= m_model.load &&
            waits.count() > 0) {
            m_predictions.push_back(
                {Message::tr("Mean wait"), Message::tr("(load time + sleep) / 2"),
                 MetricUnit::Milliseconds, toMilliseconds(fromSeconds((m_model.load + sleep) / 2)),
                 toMilliseconds(waits.mean())});
        }
    }

    const Audits& m_audits;
    const Settings& m_settings;
    const LoadAudit::Totals& m_totals;
    Model m_model;
    std::vector<Prediction> m_predictions;
};

} // namespace

std::vector<Prediction> predictionsOf(const Audits& audits, const Settings& settings) {
    return Theory(audits, settings).predictions();
}

} // namespace cachestorm
