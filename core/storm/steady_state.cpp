#include "core/storm/steady_state.h"

#include "core/strategies/storage.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {
namespace {

double readsPerSecond(const Settings& settings) {
    const Settings::Traffic& traffic = settings.traffic;
    const Duration hit = std::chrono::microseconds(100) + settings.app.redisLatency.mean() +
                         settings.app.overhead.mean();
    const double all = traffic.users > 0 ? static_cast<double>(traffic.users) /
                                               toSeconds(traffic.think.mean() + hit)
                                         : traffic.rate;
    return all * (1 - traffic.absent);
}

double zipfWeight(std::uint64_t rank, double skew) {
    return skew == 0 ? 1 : std::pow(static_cast<double>(rank), -skew);
}

} // namespace

SteadyState::SteadyState(AppContext& app)
    : m_app(app), m_readsPerSecond(readsPerSecond(app.settings)) {
    for (std::int64_t rank = 1; rank <= app.settings.traffic.keys; ++rank) {
        m_totalWeight += zipfWeight(rank, app.settings.traffic.zipf);
    }
}

Duration SteadyState::drawTimeLeft(KeyId key) {
    const Settings& settings = m_app.settings;
    const Duration life = drawLife(m_app);
    // A round of refreshes begins at time 0, whatever the traffic.
    if (settings.strategyTraits().refreshesOnSchedule && settings.cache.refreshPeriod() < life) {
        return life;
    }
    const double share = zipfWeight(raw(key), settings.traffic.zipf) / m_totalWeight;
    const double reads = m_readsPerSecond * share;
    if (reads <= 0) {
        return {};
    }
    const bool writesEndIt =
        settings.cache.onWrite != OnWrite::None && settings.cache.onWrite != OnWrite::Update;
    const double writes = writesEndIt ? settings.traffic.writes * share : 0;
    const double fresh =
        writes > 0 ? -std::expm1(-writes * toSeconds(life)) / writes : toSeconds(life);
    const double unfilled = (1 / reads) + toSeconds(settings.database.queryTime.mean());

    // Time 0 falls anywhere in a cycle of the two.
    const double moment = m_app.random(Draws::Ages).share() * (fresh + unfilled);
    if (moment >= fresh) {
        return {};
    }
    const double age = writes > 0 ? -std::log1p(-writes * moment) / writes : moment;
    return std::chrono::ceil<std::chrono::milliseconds>(life - fromSeconds(age));
}

} // namespace cachestorm
