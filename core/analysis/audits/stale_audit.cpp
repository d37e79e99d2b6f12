#include "core/analysis/audits/stale_audit.h"

#include "core/analysis/ranges.h"

#include <array>
#include <cassert>

namespace cachestorm {
namespace {

/// Less than this is the round trip of the writer's own delete, which no setting removes.
constexpr Duration unavoidableStaleness = std::chrono::milliseconds(10);

Time startOfWindow(const StaleWindow& window) {
    return window.during.from;
}

} // namespace

void StaleAudit::take(const DataEvent& event) {
    const auto delayed = [&](Cause cause) {
        std::optional<Cause>& known = m_outdated[{event.key, event.version - 1}].writersDelay;
        known = known.value_or(cause);
    };
    switch (event.kind) {
    case DataEventKind::Written:
        m_writesOfKey[event.key].push_back(static_cast<std::uint32_t>(m_track.writes.size()));
        m_track.writes.push_back({event.at, event.key, event.version});
        break;
    case DataEventKind::Invalidating:
        m_invalidations[event.key].sent = event.at;
        break;
    case DataEventKind::InvalidatingFirst:
        m_invalidations[event.key].sentBeforeCommit = event.at;
        break;
    case DataEventKind::MarkedExpired:
        if (const auto known = m_invalidations.find(event.key); known != m_invalidations.end()) {
            known->second.markedExpired = event.at;
        }
        break;
    case DataEventKind::AwaitingBinlog:
        delayed(Cause::BinlogDelay);
        break;
    case DataEventKind::WriterDied:
        delayed(Cause::WriterDied);
        break;
    case DataEventKind::WriterHung:
        delayed(Cause::WriterHung);
        break;
    case DataEventKind::ReplicaRead:
        m_outdated[{event.key, event.version}].replicaRead = event;
        break;
    case DataEventKind::Broadcast:
        m_invalidations[event.key].broadcast = event.at;
        break;
    case DataEventKind::BroadcastHeard:
        m_invalidations[event.key].heard[event.node] = event.at;
        break;
    case DataEventKind::Incremented:
        takeIncrement(event);
        break;
    case DataEventKind::Filled:
        takeFill(event);
        break;
    case DataEventKind::FillRefused:
    case DataEventKind::Invalidated:
    case DataEventKind::Removed:
        break;
    }
}

void StaleAudit::take(const LockEvent& event) {
    if (event.kind == LockEventKind::Unlocking && !m_history.header().hasCache) {
        if (std::exchange(m_lastUnlock, event.at) != event.at) {
            m_justUnlocked.clear();
        }
        m_justUnlocked.insert(event.request);
    }
}

void StaleAudit::takeIncrement(const DataEvent& event) {
    ++m_increments;
    const bool locked = m_locks.believes(m_history.header().lockOf(event.key), event.request) ||
                        (m_lastUnlock == event.at && m_justUnlocked.contains(event.request));
    m_unlockedIncrements += locked ? 0 : 1;
    const std::int64_t growth = std::int64_t{event.version} - event.replaced;
    if (growth < 1) {
        m_lostUpdates.add(event.at, 1 - growth);
        m_firstLostUpdate = m_firstLostUpdate.value_or(event);
    }
}

void StaleAudit::takeFill(const DataEvent& event) {
    if (event.version == 0) {
        return;
    }
    if (event.replaced > event.version) {
        m_track.overwrites.push_back({event.at, event.key, event.version});
        m_firstOverwrite = m_firstOverwrite.value_or(event);
    }
    if (const auto known = m_invalidations.find(event.key);
        known != m_invalidations.end() && known->second.sentBeforeCommit != Time::min()) {
        known->second.fillSince = event;
    }
    if (outdatedAt(event.key, event.version)) {
        Outdated& outdated = m_outdated[{event.key, event.version}];
        outdated.refill = outdated.refill.value_or(event);
        outdated.lastRefill = event.at;
    }
}

std::optional<Time> StaleAudit::outdatedAt(KeyId key, std::uint32_t version) const {
    const auto writes = m_writesOfKey.find(key);
    if (writes == m_writesOfKey.end()) {
        return {};
    }
    const auto next =
        std::ranges::upper_bound(writes->second, version, {}, [this](std::uint32_t index) {
            return m_track.writes[index].version;
        });
    return next == writes->second.end() ? std::nullopt : std::optional(m_track.writes[*next].at);
}

void StaleAudit::take(const StaleAnswers& answers) {
    Outdated& outdated = m_outdated[{answers.key, answers.served}];
    if (!outdated.lane) {
        outdated.from =
            std::min(outdatedAt(answers.key, answers.served).value_or(never), answers.last);
    }
    StaleWindow window = takeFromLane(outdated, answers);
    window.during.to = std::max(window.during.to, answers.last);
    window.committed = std::max(window.committed, answers.committed);
    window.reads += answers.count;
    outdated.lane = putInLane(window, outdated.lane.value_or(0));
    m_ages.push(static_cast<std::uint64_t>(window.during.length().count()));
    explain(outdated, window, answers.copyOn);
}

StaleWindow StaleAudit::takeFromLane(const Outdated& outdated, const StaleAnswers& answers) {
    if (!outdated.lane) {
        return {
            .during = {outdated.from, outdated.from}, .key = answers.key, .served = answers.served};
    }
    std::vector<StaleWindow>& lane = m_track.lanes[*outdated.lane];
    const auto place =
        std::find_if(std::ranges::lower_bound(lane, outdated.from, {}, startOfWindow), lane.end(),
                     [&](const StaleWindow& window) {
                         return window.key == answers.key && window.served == answers.served;
                     });
    assert(place != lane.end());
    const StaleWindow window = *place;
    lane.erase(place);
    return window;
}

std::size_t StaleAudit::putInLane(const StaleWindow& window, std::size_t firstLane) {
    for (std::size_t index = firstLane;; ++index) {
        m_track.lanes.resize(std::max(m_track.lanes.size(), index + 1));
        std::vector<StaleWindow>& lane = m_track.lanes[index];
        const auto next = std::ranges::upper_bound(lane, window.during.from, {}, startOfWindow);
        if ((next == lane.begin() || std::prev(next)->during.to <= window.during.from) &&
            (next == lane.end() || window.during.to <= next->during.from)) {
            lane.insert(next, window);
            return index;
        }
    }
}

std::optional<Cause> StaleAudit::causeInRedis(const Outdated& outdated,
                                              const Invalidation& invalidation,
                                              const StaleWindow& window) {
    const bool invalidated = invalidation.sent >= window.during.from;
    const bool deletesFirst = !invalidated && invalidation.sentBeforeCommit != Time::min();
    const bool refilled = outdated.refill && outdated.refill->at <= window.during.to;
    const DataEvent& fill = invalidation.fillSince;
    // Later writes change these times, so a window keeps any cause that was already found for it.
    const auto had = [&](Cause cause) { return outdated.causes[raw(cause)]; };

    const bool filledTooLate =
        refilled &&
        (outdated.refill->replaced > window.served ||
         (invalidated && (!outdated.writersDelay || outdated.lastRefill >= invalidation.sent)));
    if (outdated.replicaRead && (invalidated || deletesFirst || filledTooLate)) {
        return Cause::ReplicaLag;
    }
    if (deletesFirst && (had(Cause::DeletedFirst) || (fill.version == window.served &&
                                                      fill.at >= invalidation.sentBeforeCommit))) {
        return Cause::DeletedFirst;
    }
    if (filledTooLate || had(Cause::LateFill)) {
        return isWritersFill(*outdated.refill) ? Cause::LateUpdate : Cause::LateFill;
    }
    if (!invalidated && !deletesFirst) {
        return outdated.writersDelay.value_or(Cause::NotInvalidated);
    }
    return std::nullopt;
}

Cause StaleAudit::causeInLocalCopy(const Invalidation& invalidation, Time since, NodeId node) {
    if (invalidation.broadcast < since) {
        return Cause::LocalCopy;
    }
    const auto heard = invalidation.heard.find(node);
    return heard == invalidation.heard.end() || heard->second < since ? Cause::MissedBroadcast
                                                                      : Cause::LateLocalCopy;
}

void StaleAudit::explain(Outdated& outdated, const StaleWindow& window, NodeId copyOn) {
    const Invalidation& invalidation = m_invalidations[window.key];
    const bool toldAfter = invalidation.sent >= window.during.from;
    if (outdated.told == never && (toldAfter || invalidation.sentBeforeCommit != Time::min())) {
        outdated.told = toldAfter ? invalidation.sent : invalidation.sentBeforeCommit;
    }
    const Time since = std::min(window.during.from, outdated.told);

    const std::optional<Cause> inRedis = causeInRedis(outdated, invalidation, window);
    Cause cause = inRedis.value_or(Cause::LateInvalidation);
    if (!inRedis && copyOn != NodeId::None) {
        // The broadcast may be on its way.
        if (window.during.to - outdated.told < unavoidableStaleness) {
            return;
        }
        cause = causeInLocalCopy(invalidation, since, copyOn);
    } else if (!inRedis && outdated.writersDelay && toldAfter) {
        cause = *outdated.writersDelay;
    } else if (!inRedis && invalidation.markedExpired >= since) {
        cause = Cause::Rebuilding;
    }
    // With these causes the old value stays until something else removes it, even if that happened
    // soon in this run.
    constexpr std::array lasting{Cause::LateFill, Cause::LateUpdate, Cause::DeletedFirst,
                                 Cause::Rebuilding};
    if (window.during.length() < unavoidableStaleness && std::ranges::count(lasting, cause) == 0) {
        return;
    }
    WindowGroup& group = m_groups[cause];
    if (!outdated.causes[raw(cause)]) {
        outdated.causes[raw(cause)] = true;
        group.at = std::min(group.at, window.during.from);
        ++group.windows;
    }
    if (group.longest.reads == 0 || window.during.length() >= group.longest.during.length()) {
        group.longest = window;
        group.refill = (cause == Cause::ReplicaLag ? outdated.replicaRead : outdated.refill)
                           .value_or(DataEvent{});
        group.copyOn = copyOn;
    }
}

Duration StaleAudit::longestWindow(TimeRange range) const {
    const auto answers = recordsIn(m_history.stale(), range, [](const StaleAnswers& some) {
        return some.last - (some.last % bucketLength);
    });
    const auto first = static_cast<std::size_t>(answers.begin() - m_history.stale().begin());
    return Duration(m_ages.peak(first, first + answers.size()));
}

} // namespace cachestorm
