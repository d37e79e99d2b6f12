#include "core/explore/extensions.h"

#include "core/scenario/event_table.h"
#include "core/scenario/limits.h"

#include <algorithm>
#include <map>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using std::chrono::milliseconds;

/// The costs of a race's parts.
namespace cost {
constexpr int request = 4;
constexpr int thirdRequest = 7;
constexpr int firstFault = 4;
constexpr int secondFault = 14;
/// Every race between an old and a new version needs a write beside its other fault.
constexpr int writeAsSecondFault = 5;
constexpr int betweenCommands = 10;
} // namespace cost

/// Records that lie closer than this are one run of commands.
constexpr Duration commandGap = 2ms;

struct Moment {
    Time at;
    int cost = 0;
};

/// When something happened, or a deadline fell, in order. Renewals only put a deadline off.
std::vector<Time> timesOfNote(const Analysis& played) {
    const History& history = played.history();
    std::vector<Time> times;
    for (const LockEvent& event : history.locks()) {
        if (event.kind != LockEventKind::Extended && event.kind != LockEventKind::Renewed) {
            times.push_back(event.at);
        }
    }
    std::ranges::transform(history.data(), std::back_inserter(times), &DataEvent::at);
    std::ranges::transform(history.queries(), std::back_inserter(times), &QueryEvent::at);
    for (const EventSpan& event : played.eventSpans()) {
        times.insert(times.end(), {event.during.from, event.during.to});
    }
    const LockTrack& lock = played.lockTrack(KeyId::Hot);
    for (const auto& lane : lock.lanes) {
        for (const LockSpan& span : lane) {
            times.push_back(span.held.to);
        }
    }
    if (!lock.ttl.empty() && lock.ttl.back().during.to == never) {
        times.push_back(lock.ttl.back().deadline);
    }
    std::erase(times, never);
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

std::vector<Moment> momentsAfter(Time earliest, const Analysis& played, bool betweenCommands) {
    std::map<Time, int> costs{{earliest, 0}};
    const std::vector<Time> times = timesOfNote(played);
    for (std::size_t i = 0; i < times.size(); ++i) {
        const bool first = i == 0 || times[i] - times[i - 1] > commandGap;
        const bool last = i + 1 == times.size() || times[i + 1] - times[i] > commandGap;
        if (first) {
            costs[std::chrono::floor<milliseconds>(times[i]) - 1ms] = 0;
        }
        if (last) {
            costs[std::chrono::ceil<milliseconds>(times[i]) + 1ms] = 0;
        }
        if (betweenCommands) {
            // A request's first read then falls just before, or just after, this command.
            costs.try_emplace(times[i] - 150us, cost::betweenCommands);
            costs.try_emplace(times[i] - 50us, cost::betweenCommands);
        }
    }
    if (!times.empty() && times.back() > Time{}) {
        // When all is quiet, and an old value has no excuse.
        costs[std::chrono::ceil<milliseconds>(times.back()) + 50ms] = 0;
    }
    std::vector<Moment> moments;
    for (auto moment = costs.lower_bound(earliest);
         moment != costs.end() && moment->first < limits::duration / 2; ++moment) {
        moments.push_back({moment->first, moment->second});
    }
    return moments;
}

class Extender {
public:
    Extender(const Race& race, const Analysis& played, const Subject& subject,
             const Faults& allowed)
        : m_race(race), m_played(played), m_subject(subject), m_settings(subject.settings()),
          m_allowed(allowed) {}

    std::vector<Extension> extensions() {
        for (const Moment& moment :
             momentsAfter(m_race.lastMove(), m_played, m_race.faultCount() == 0)) {
            const Snapshot snapshot = m_played.snapshot(moment.at);
            addRequest(moment, snapshot);
            if (moment.cost == 0) {
                addFaultsAt(moment.at, snapshot);
            }
        }
        const auto actor = std::ranges::find_if(m_race.moves.rbegin(), m_race.moves.rend(),
                                                [](const Move& move) { return !move.event.step; });
        if (actor != m_race.moves.rend() && actor->isRequest()) {
            addFaultsOfLastRequest();
        } else if (actor != m_race.moves.rend() && actor->fault == Fault::Write) {
            addStopsAt(Step::Committed);
        }
        return std::move(m_extensions);
    }

private:
    void addRequest(const Moment& moment, const Snapshot& snapshot) {
        if (m_race.requests() == Race::mostRequests) {
            return;
        }
        const Move request{{.kind = EventKind::Burst, .at = moment.at}};
        const int total =
            moment.cost +
            (m_race.requests() + 1 == Race::mostRequests ? cost::thirdRequest : cost::request);
        const bool fresh = snapshot.value && snapshot.value->expires > moment.at;
        if (fresh) {
            m_extensions.push_back(
                {{{{.kind = EventKind::Expire, .at = moment.at}}, request}, total});
        }
        // A hit is of interest only if it may be stale, or may leave a copy in its node.
        if (!fresh || snapshot.value->version != snapshot.rowVersion ||
            m_settings.cache.localTtl > Duration::zero()) {
            m_extensions.push_back({{request}, total});
        }
    }

    void addFault(Fault fault, Event event) {
        if (!m_allowed.contains(fault) || m_race.faultCount() == Race::mostFaults) {
            return;
        }
        const bool pairsWithWrite =
            (fault == Fault::Write) != m_race.faults().contains(Fault::Write);
        const int second = pairsWithWrite ? cost::writeAsSecondFault : cost::secondFault;
        m_extensions.push_back(
            {{{std::move(event), fault}}, m_race.faultCount() == 0 ? cost::firstFault : second});
    }

    void addFaultsAt(Time at, const Snapshot& snapshot) {
        // No later request is left to see what they do.
        if (m_race.requests() == Race::mostRequests) {
            return;
        }
        addFault(Fault::Write, {.kind = EventKind::Write, .at = at});
        if (snapshot.value) {
            addFault(Fault::Evict, {.kind = EventKind::Evict, .at = at, .what = Evicted::Value});
        }
        if (m_settings.locksInRedis() && !snapshot.holders.empty()) {
            addFault(Fault::Evict, {.kind = EventKind::Evict, .at = at, .what = Evicted::Lock});
        }
        if (m_settings.cache.localTtl > Duration::zero() ||
            (m_settings.subscribesForLock() && !snapshot.holders.empty())) {
            addFault(Fault::Drop, {.kind = EventKind::Drop,
                                   .at = at,
                                   .length = 2 * m_subject.loadSpan(),
                                   .dropped = Dropped::Notification});
        }
    }

    /// Longer than another request's load, than the lease, and than every other timer.
    [[nodiscard]] std::set<Duration, std::greater<>> lengths() const {
        const Duration load = 2 * m_subject.loadSpan();
        const bool locks = m_settings.usesLock();
        const Duration lease =
            locks && m_settings.lockHasLease() ? m_settings.lock.lease : Duration{};
        const Duration longest = std::max(
            {lease, locks ? m_settings.lock.wait : Duration{}, m_settings.app.redisTimeout});
        const auto capped = [](Duration length) {
            return std::min<Duration>(length, limits::duration / 8);
        };
        return {capped(load), capped(lease + load), capped(longest + load)};
    }

    /// Arms it at the last move, so that it hits whoever comes to the step next.
    [[nodiscard]] Event atStep(EventKind kind, Step step,
                               std::optional<Duration> length = {}) const {
        return {.kind = kind, .at = m_race.lastMove(), .step = step, .length = length};
    }

    void addStopsAt(Step step) {
        addFault(Fault::Crash, atStep(EventKind::Crash, step));
        for (const Duration length : lengths()) {
            addFault(Fault::Hang, atStep(EventKind::Hang, step, length));
            if (step != Step::Committed) {
                addFault(Fault::Pause, atStep(EventKind::Pause, step, length));
                addFault(Fault::Partition, atStep(EventKind::Partition, step, length));
            }
        }
    }

    void addFaultsOfLastRequest() {
        const RequestId last{static_cast<std::uint64_t>(m_race.requests())};
        const History& history = m_played.history();
        const bool worked = std::ranges::count(history.queries(), last, &QueryEvent::request) > 0 ||
                            std::ranges::count(history.locks(), last, &LockEvent::request) > 0;
        for (const TriggerInfo& trigger : triggerTable()) {
            const bool skipped = trigger.step == Step::Committed ||
                                 (trigger.step == Step::Counted && m_settings.limiter.rate == 0);
            if (!skipped && canReach(trigger.step, m_settings) &&
                (worked || trigger.step == Step::Missed)) {
                addStopsAt(trigger.step);
                addFault(Fault::Drop, atStep(EventKind::Drop, trigger.step));
            }
        }
        if (!worked) {
            return;
        }
        // These last only until the request's own query has begun.
        const Step beforeQuery = m_settings.usesLock() ? Step::Locked : Step::Missed;
        const Duration untilQuery = std::chrono::ceil<milliseconds>(
            1ms + (4 * (m_settings.app.redisLatency.high + m_settings.app.overhead.high)));
        addFault(Fault::FailDb, atStep(EventKind::FailDb, beforeQuery, untilQuery));
        for (const Duration length : lengths()) {
            Event slow = atStep(EventKind::Set, beforeQuery, untilQuery);
            slow.key = "database.query_time";
            slow.to = Spread::fixed(length);
            addFault(Fault::Slow, slow);
        }
    }

    const Race& m_race;
    const Analysis& m_played;
    const Subject& m_subject;
    const Settings& m_settings;
    const Faults& m_allowed;
    std::vector<Extension> m_extensions;
};

} // namespace

std::vector<Extension> extensionsOf(const Race& race, const Analysis& played,
                                    const Subject& subject, const Faults& allowed) {
    return Extender(race, played, subject, allowed).extensions();
}

} // namespace cachestorm
