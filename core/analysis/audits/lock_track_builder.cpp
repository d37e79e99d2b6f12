#include "core/analysis/audits/lock_track_builder.h"

#include <algorithm>

namespace cachestorm {
namespace {

/// Adds a range to sorted ranges that do not overlap, and returns the first index that changed.
std::size_t unite(std::vector<TimeRange>& ranges, TimeRange added) {
    const auto first = std::ranges::lower_bound(ranges, added.from, {}, &TimeRange::to);
    const auto last = std::ranges::upper_bound(first, ranges.end(), added.to, {}, &TimeRange::from);
    if (first != last) {
        added = {std::min(added.from, first->from), std::max(added.to, std::prev(last)->to)};
    }
    const auto index = static_cast<std::size_t>(first - ranges.begin());
    ranges.insert(ranges.erase(first, last), added);
    return index;
}

} // namespace

LockTrackBuilder::LockTrackBuilder(KeyId key, const History& history, const EventLog& events)
    : m_key(key), m_history(history), m_ownership(history.header(), events, *this, key),
      m_events(history.locks()), m_firedEvents(history.firedEvents()),
      m_waiters(history.waiters()) {}

void LockTrackBuilder::update() {
    drainMerged(m_events, m_firedEvents, [this](const auto& record) { take(record); });
    m_waiters.drain([this](const WaiterSample& sample) {
        if (sample.key == m_key) {
            m_track.waiters.push_back(sample);
            m_track.waiterPeaks.push(std::max(sample.peak, sample.last));
        }
    });

    std::vector<TimeRange>& beliefs = m_track.onlyBelieved;
    beliefs.resize(m_sharedBeliefs);
    beliefs.insert(beliefs.end(), m_settledBeliefs.begin() + std::ssize(beliefs),
                   m_settledBeliefs.end());
    m_sharedBeliefs = beliefs.size();
    m_ownership.forEachOpen([&](const Acquisition& acquisition) {
        if (const auto belief = show(acquisition, m_history.end())) {
            m_sharedBeliefs = std::min(m_sharedBeliefs, unite(beliefs, *belief));
        }
    });
}

void LockTrackBuilder::take(const LockEvent& event) {
    m_ownership.take(event);
    if (event.key != m_key) {
        return;
    }
    if (event.kind == LockEventKind::Renewed) {
        m_track.renewals.push_back({event.at, event.request, event.node});
    } else if (event.kind == LockEventKind::RenewalRefused ||
               event.kind == LockEventKind::RenewalFailed) {
        m_track.failedRenewals.push_back({event.at, event.request, event.node});
    }
}

void LockTrackBuilder::granted(Acquisition& acquisition, Time at,
                               std::vector<Acquisition>& others) {
    if (!acquisition.place) {
        place(acquisition, at, others);
    }
    const Time deadline = acquisition.deadline();
    if (acquisition.isLocal() || deadline <= at) {
        return;
    }
    if (!m_track.ttl.empty()) {
        // The earlier segment ends where it would have with no update since it began.
        const std::size_t last = m_track.ttl.size() - 1;
        for (const Acquisition& other : others) {
            if (other.place && other.place->segment == last) {
                show(other, at);
            }
        }
        TtlSegment& segment = m_track.ttl.back();
        at = std::max(at, segment.during.from);
        segment.during.to = std::min(segment.during.to, at);
    }
    acquisition.place->segment = m_track.ttl.size();
    m_track.ttl.push_back({{at, never}, deadline});
    m_track.ttlPeaks.push(deadline == never ? 0 : std::max(deadline - at, Duration{}).count());
}

void LockTrackBuilder::place(Acquisition& acquisition, Time at,
                             const std::vector<Acquisition>& others) {
    std::vector<std::size_t> taken;
    for (const Acquisition& other : others) {
        if (!other.place) {
            continue;
        }
        show(other, at);
        // An asker that is paused may still start to believe.
        if (!other.acquired() && other.crashedAt == never) {
            taken.push_back(other.place->lane);
        }
    }
    std::size_t lane = 0;
    while (lane < m_track.lanes.size() &&
           (m_track.lanes[lane].back().extent().to > acquisition.span(at).extent().from ||
            std::ranges::find(taken, lane) != taken.end())) {
        ++lane;
    }
    m_track.lanes.resize(std::max(m_track.lanes.size(), lane + 1));
    acquisition.place = {.lane = lane, .index = m_track.lanes[lane].size()};
    m_track.lanes[lane].push_back(acquisition.span(at));
}

std::optional<TimeRange> LockTrackBuilder::show(const Acquisition& acquisition, Time now) {
    if (!acquisition.place) {
        return std::nullopt;
    }
    const auto& [laneIndex, index, segmentIndex] = *acquisition.place;
    std::vector<LockSpan>& lane = m_track.lanes[laneIndex];
    LockSpan span = acquisition.span(now);
    if (index + 1 < lane.size()) {
        span.held.to = std::min(span.held.to, lane[index + 1].held.from);
    }
    lane[index] = span;
    if (segmentIndex) {
        TtlSegment& segment = m_track.ttl[*segmentIndex];
        Time end = span.held.to == never ? never : std::min(span.held.to, segment.deadline);
        if (*segmentIndex + 1 < m_track.ttl.size()) {
            end = std::min(end, m_track.ttl[*segmentIndex + 1].during.from);
        }
        segment.during.to = std::max(end, segment.during.from);
    }
    const TimeRange belief{std::max(span.held.to, span.believed.from), span.believed.to};
    return belief.from < belief.to ? std::optional(belief) : std::nullopt;
}

void LockTrackBuilder::settled(const Acquisition& acquisition, Time now) {
    if (const auto belief = show(acquisition, now)) {
        m_sharedBeliefs = std::min(m_sharedBeliefs, unite(m_settledBeliefs, *belief));
    }
}

void LockTrackBuilder::overlapChanged(KeyId /*key*/, Time at, bool overlapping) {
    if (overlapping) {
        m_track.overlaps.push_back({at, never});
    } else if (m_track.overlaps.back().from < at) {
        m_track.overlaps.back().to = at;
    } else {
        m_track.overlaps.pop_back();
    }
}

void LockTrackBuilder::wrongDelete(const WrongDelete& wrong) {
    noteWrongDelete(m_track.wrongDeletes, wrong.mark, std::identity());
}

} // namespace cachestorm
