#include "core/explore/race.h"

#include "core/scenario/limits.h"
#include "core/text/words.h"

#include <algorithm>
#include <sstream>

namespace cachestorm {
namespace {

Message labelOf(Fault fault) {
    switch (fault) {
    case Fault::Slow:
        return Message::tr("Slow query");
    case Fault::FailDb:
        return Message::tr("Database fails");
    case Fault::Hang:
        return Message::tr("Hang");
    case Fault::Pause:
        return Message::tr("Pause");
    case Fault::Crash:
        return Message::tr("Crash");
    case Fault::Partition:
        return Message::tr("Partition");
    case Fault::Evict:
        return Message::tr("Eviction");
    case Fault::Write:
        return Message::tr("Write");
    case Fault::Drop:
        break;
    }
    return Message::tr("Lost message");
}

} // namespace

Faults parseFaults(std::string_view text) {
    Faults faults;
    if (folded(text) == "none") {
        return faults;
    }
    std::istringstream list(std::string(text) + ',');
    for (std::string name; std::getline(list, name, ',');) {
        faults.insert(allOf<Fault>[indexOfName(name, namesOf<Fault>(),
                                               Message::tr("There is no fault \"%1\"."))]);
    }
    return faults;
}

Message describe(const Faults& faults) {
    Message words;
    for (const Fault fault : faults) {
        words =
            words.empty() ? labelOf(fault) : Message::tr("%1 + %2").arg(words).arg(labelOf(fault));
    }
    return words.empty() ? Message::tr("No fault") : words;
}

int Race::requests() const {
    return static_cast<int>(std::ranges::count_if(moves, &Move::isRequest));
}

int Race::faultCount() const {
    return static_cast<int>(
        std::ranges::count_if(moves, [](const Move& move) { return move.fault.has_value(); }));
}

Faults Race::faults() const {
    Faults all;
    for (const Move& move : moves) {
        if (move.fault) {
            all.insert(*move.fault);
        }
    }
    return all;
}

Subject::Subject(const Variant& variant) : m_settings(variant.settings) {
    const Settings defaults;
    m_onSimplerServers = m_settings.redis.topology != defaults.redis.topology ||
                         m_settings.database.engine != defaults.database.engine;
    m_settings.redis = defaults.redis;
    m_settings.database.engine = defaults.database.engine;
    m_settings.lock.replicaAck = false;
    m_settings.traffic = {.rate = 0, .timeout = m_settings.traffic.timeout};
    m_settings.app.nodes = std::min<std::int64_t>(m_settings.app.nodes, Race::mostRequests);
    if (m_settings.cache.start == CacheStart::Steady) {
        m_settings.cache.start = CacheStart::Warm;
    }
    m_settings.clock = ClockChoice::Virtual;
    m_base.shared = layerOf(m_settings);
    m_base.variants.push_back({.name = variant.name});
}

Duration Subject::loadSpan() const {
    using namespace std::chrono_literals;
    constexpr int roundTrips = 8;
    const Duration span =
        m_settings.database.queryTime.high + m_settings.database.commitTime.high +
        (roundTrips * (m_settings.app.redisLatency.high + m_settings.app.overhead.high));
    return std::chrono::ceil<std::chrono::duration<Duration::rep, std::deci>>(span + 20ms);
}

Duration Subject::durationOf(const Race& race) const {
    Duration end = race.lastMove();
    for (const Move& move : race.moves) {
        const Event& event = move.event;
        const Duration length = move.fault == Fault::Slow ? std::get<Spread>(event.to).high
                                                          : event.length.value_or(Duration{});
        // A fault at a step may begin only when an earlier one has ended.
        end = event.step ? end + length : std::max(end, event.at + length);
    }
    end += (Race::mostRequests * loadSpan()) + m_settings.database.replicaLag;
    if (race.faults().contains(Fault::Write)) {
        end += m_settings.cache.deleteDelay;
    }
    // A lock that was left behind shows at its next renewal.
    const bool renews =
        m_settings.usesLock() && m_settings.lockHasLease() && m_settings.lock.watchdog;
    return std::min<Duration>(
        std::chrono::ceil<std::chrono::seconds>(
            end + (renews ? renewalPeriodOf(m_settings.lock.lease) : Duration{})),
        limits::duration);
}

Scenario Subject::scenarioOf(const Race& race, Duration duration) const {
    Scenario scenario = m_base;
    scenario.shared.settings["duration"] = duration;
    for (const Move& move : race.moves) {
        scenario.shared.events.push_back(move.event);
    }
    return scenario;
}

} // namespace cachestorm
