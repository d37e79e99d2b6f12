#include "core/analysis/audits/stale_audit.h"

#include "core/analysis/ranges.h"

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
    if (event.kind == DataEventKind::Written) {
        m_writesOfKey[event.key].push_back(static_cast<std::uint32_t>(m_track.writes.size()));
        m_track.writes.push_back({event.at, event.key, event.version});
    } else if (event.kind == DataEventKind::Invalidating) {
        m_invalidations[event.key].sent = event.at;
    } else if (event.kind == DataEventKind::MarkedExpired && m_writesOfKey.contains(event.key)) {
        m_invalidations[event.key].markedExpired = event.at;
    } else if (event.kind == DataEventKind::Incremented) {
        ++m_increments;
        m_unlockedIncrements +=
            m_locks.believes(m_history.header().lockOf(event.key), event.request) ? 0 : 1;
        const std::int64_t growth = std::int64_t{event.version} - event.replaced;
        if (growth < 1) {
            m_lostUpdates.add(event.at, 1 - growth);
            m_firstLostUpdate = m_firstLostUpdate.value_or(event);
        }
    } else if (event.kind == DataEventKind::Filled && event.version > 0) {
        if (event.replaced > event.version) {
            m_track.overwrites.push_back({event.at, event.key, event.version});
            m_firstOverwrite = m_firstOverwrite.value_or(event);
        }
        if (outdatedAt(event.key, event.version)) {
            std::optional<DataEvent>& refill = m_outdated[{event.key, event.version}].refill;
            refill = refill.value_or(event);
        }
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
    explain(outdated, window);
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

void StaleAudit::explain(Outdated& outdated, const StaleWindow& window) {
    const Invalidation& invalidation = m_invalidations[window.key];
    const bool refilled = outdated.refill && outdated.refill->at <= window.during.to;
    const bool invalidated = invalidation.sent >= window.during.from;
    Cause cause = invalidated ? Cause::LateInvalidation : Cause::NotInvalidated;
    if (refilled && (invalidated || outdated.refill->replaced > window.served)) {
        cause = Cause::LateFill;
    } else if (invalidated && invalidation.markedExpired >= window.during.from) {
        cause = Cause::Rebuilding;
    } else if (window.during.length() < unavoidableStaleness) {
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
        group.refill = outdated.refill.value_or(DataEvent{});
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
