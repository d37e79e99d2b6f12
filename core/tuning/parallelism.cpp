#include "core/tuning/parallelism.h"

#include <algorithm>

namespace cachestorm {
namespace {

/// A variant at this rate, with its Redis, keeps a core busy for a few percent of the time.
constexpr double lightRate = 1000;
constexpr double lightVariantsPerCore = 10;
constexpr Duration calmLag = std::chrono::milliseconds(5);

/// In variants at the light rate.
double weightOfVariant(const Settings& settings) {
    double rate = settings.traffic.rate;
    if (settings.traffic.users > 0) {
        const double roundTrip = 1e-5;
        rate = static_cast<double>(settings.traffic.users) /
               (toSeconds(settings.traffic.think.mean()) + roundTrip);
    }
    const bool manyServers = settings.redis.topology != Topology::Single ||
                             settings.usesLockServers() ||
                             settings.database.engine == DatabaseEngine::Mysql;
    return std::max(rate / lightRate, manyServers ? 4 : 0.6);
}

} // namespace

Parallelism::Parallelism(const StudyPlan& plan, unsigned cores)
    : m_limit(plan.jobs), m_ceiling(plan.jobs) {
    if (plan.jobs > 0) {
        return;
    }
    if (plan.clock == ClockKind::Virtual) {
        m_limit = m_ceiling = std::max(cores, 1U);
        return;
    }
    double weight = 0;
    for (const Variant& variant : plan.heaviestLoad()) {
        weight += weightOfVariant(variant.settings);
    }
    // Beyond this, descriptors and the memory of the servers run out before the cores do.
    constexpr double mostCores = 6;
    const double usable = std::clamp<double>(cores, 1, mostCores);
    m_limit = std::max(usable * lightVariantsPerCore / weight, 1.0);
    m_ceiling = std::max(m_limit * 1.5, usable);
}

void Parallelism::noteSound(int runsAtOnce, Duration lag) {
    if (runsAtOnce >= limit() && lag < calmLag) {
        m_limit = std::min(m_limit + 0.25, m_ceiling);
    }
}

void Parallelism::noteDisturbed(int runsAtOnce) {
    // Cut from the number of runs and not from the limit, because one stall disturbs all runs and
    // should count once.
    m_limit = std::clamp(runsAtOnce * 0.75, 1.0, m_limit);
}

bool feltTheCrowd(const Metrics& metrics) {
    constexpr double idleLagMs = 2;
    constexpr double tolerableMs = 100;
    const double inLine = std::min(metrics[Metric::LockAcquired], metrics[Metric::Waited]);
    return inLine * (metrics[Metric::LagP99Ms] - idleLagMs) > tolerableMs;
}

Duration spacingBefore(const std::vector<Variant>& variants) {
    Duration spacing{};
    for (const Variant& variant : variants) {
        const Settings& settings = variant.settings;
        const bool drains = settings.subscribesForLock();
        spacing += std::chrono::milliseconds(drains ? 150 : 25);
    }
    return spacing;
}

} // namespace cachestorm
