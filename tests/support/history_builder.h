#pragma once

#include "core/history/history.h"

#include <algorithm>
#include <map>

namespace cachestorm {

/// Writes out a history by hand, in any order, and cuts it into slices as the engine would.
/// Holder N is request N, on node N unless `nodes` is fewer.
class HistoryBuilder {
public:
    /// From a command to its reply, unless a test says otherwise.
    static constexpr Duration roundTrip{200};

    int nodes = 4;
    KeyId key = KeyId::Hot;                 ///< Of the records added from now on.
    QueryReason reason = QueryReason::Miss; ///< Of the queries added from now on.
    Slice records;                          ///< Every list but buckets and timings; free to add to.

    void count(Counter counter, Time at, std::uint32_t count = 1) {
        m_counts[bucketOf(at)][raw(counter)] += count;
    }
    /// The gauge stands at `level` from `at` on.
    void gauge(Gauge gauge, Time at, std::uint32_t level) {
        m_levels[bucketOf(at)].emplace_back(gauge, level);
        m_counts.try_emplace(bucketOf(at));
    }
    void timing(Timing timing, Time at, Duration length, std::uint32_t count = 1) {
        m_timings[{static_cast<std::uint32_t>(at / windowLength), timing}][length] += count;
    }
    /// Requests that arrive at `at` and are served `latency` later.
    void served(Time at, Duration latency, std::uint32_t requests = 1) {
        count(Counter::Requests, at, requests);
        count(Counter::Served, at + latency, requests);
        timing(Timing::Answered, at + latency, latency, requests);
    }

    /// Requests that arrive at `during.from`, and get their answer at `during.to`.
    void answered(Answerer answerer, TimeRange during, std::uint32_t requests = 1) {
        records.answers.push_back({during.from, during.from, requests, Answerer::Pending});
        records.answers.push_back({during.to, during.from, requests, answerer});
    }

    LockEvent& lock(LockEventKind kind, Time at, int holder, Duration ttl = never) {
        return records.locks.emplace_back(LockEvent{.at = at,
                                                    .sent = std::max(at - roundTrip, Time{}),
                                                    .ttl = ttl,
                                                    .key = key,
                                                    .request = RequestId(holder),
                                                    .holder = HolderId(holder),
                                                    .node = nodeOf(holder),
                                                    .kind = kind});
    }
    void grant(Time at, int holder, Duration lease) {
        lock(LockEventKind::Set, at, holder, lease);
        lock(LockEventKind::Acquired, at, holder);
    }
    void renew(Time at, int holder, Duration lease) {
        lock(LockEventKind::Extended, at, holder, lease);
        lock(LockEventKind::Renewed, at, holder);
    }
    /// Sent at `at`, answered a round trip later.
    void release(Time at, int holder, LockEventKind reply = LockEventKind::Deleted) {
        lock(LockEventKind::Unlocking, at, holder);
        lock(LockEventKind::Deleting, at, holder);
        lock(reply, at + roundTrip, holder);
    }

    DataEvent& data(DataEventKind kind, Time at, std::uint32_t version, std::uint32_t replaced = 0,
                    int request = 0) {
        return records.data.emplace_back(DataEvent{.at = at,
                                                   .sent = at,
                                                   .key = key,
                                                   .request = RequestId(request),
                                                   .version = version,
                                                   .replaced = replaced,
                                                   .node = nodeOf(request),
                                                   .kind = kind});
    }
    /// Add queries in the order sent. `wanted` defaults to the moment of sending.
    void query(TimeRange during, int request, QueryEventKind result = QueryEventKind::Found,
               std::optional<Time> wanted = {}) {
        QueryEvent event{.at = during.from,
                         .wanted = wanted.value_or(during.from),
                         .key = key,
                         .request = RequestId(request),
                         .number = m_queries++,
                         .node = nodeOf(request),
                         .kind = QueryEventKind::Sent,
                         .reason = reason};
        records.queries.push_back(event);
        event.at = during.to;
        event.kind = result;
        records.queries.push_back(event);
        count(Counter::DbQueries, during.from);
    }
    void stale(Time at, std::uint32_t served, std::uint32_t committed, std::uint32_t answers = 1) {
        records.stale.push_back({at, key, served, committed, answers});
        count(Counter::StaleReads, at, answers);
    }
    /// Add faults in time order. It hits the request and its node, until `during.to`.
    FiredEvent& fault(EventKind action, TimeRange during, int request = 0) {
        Event event{.kind = action, .at = during.from};
        if (during.to != never) {
            event.length = during.length();
            change(ChangeKind::EventEnded, during.to, records.firedEvents.size());
        }
        return records.firedEvents.emplace_back(FiredEvent{.at = during.from,
                                                           .event = event,
                                                           .node = nodeOf(request),
                                                           .request = RequestId(request)});
    }
    Change& change(ChangeKind kind, Time at, std::size_t subject = 0) {
        return records.changes.emplace_back(
            Change{.at = at, .subject = static_cast<std::uint32_t>(subject), .kind = kind});
    }

    /// What happened in the range, whose ends should be multiples of `windowLength`.
    [[nodiscard]] Slice slice(TimeRange range) const {
        return {.until = range.to,
                .buckets = buckets(range),
                .timings = timings(range),
                .locks = within(records.locks, range, &LockEvent::at),
                .data = within(records.data, range, &DataEvent::at),
                .queries = within(records.queries, range, &QueryEvent::at),
                .stale = within(records.stale, range, &StaleAnswers::last),
                .waiters = within(records.waiters, range, &WaiterSample::at),
                .nodes = within(records.nodes, range, &NodeSample::at),
                .servers = within(records.servers, range, &ServerSample::at),
                .changes = within(records.changes, range, &Change::at),
                .firedEvents = within(records.firedEvents, range, &FiredEvent::at),
                .traces = within(records.traces, range,
                                 [](const Trace& trace) {
                                     return trace.summary.end == never ? trace.summary.start
                                                                       : trace.summary.end;
                                 }),
                .unanswered = within(records.unanswered, range, &Unanswered::at),
                .answers = within(records.answers, range, &AnswerCount::at)};
    }
    [[nodiscard]] Slice until(Time end) const { return slice({Time{}, end}); }

private:
    static std::uint32_t bucketOf(Time at) { return static_cast<std::uint32_t>(at / bucketLength); }

    [[nodiscard]] NodeId nodeOf(int request) const {
        return request == 0 ? NodeId::None : NodeId(((request - 1) % nodes) + 1);
    }

    template <typename Record, typename When>
    static std::vector<Record> within(std::vector<Record> list, TimeRange range, When when) {
        std::erase_if(
            list, [&](const Record& record) { return !range.contains(std::invoke(when, record)); });
        std::ranges::stable_sort(list, {}, when);
        return list;
    }

    [[nodiscard]] std::vector<Bucket> buckets(TimeRange range) const {
        std::vector<Bucket> list;
        std::array<std::uint32_t, gaugeCount> levels{};
        for (const auto& [index, counts] : m_counts) {
            Bucket bucket{.index = index, .counts = counts, .peak = levels};
            if (const auto changes = m_levels.find(index); changes != m_levels.end()) {
                for (const auto& [gauge, level] : changes->second) {
                    levels[raw(gauge)] = level;
                    bucket.peak[raw(gauge)] = std::max(bucket.peak[raw(gauge)], level);
                }
            }
            bucket.last = levels;
            if (range.contains(index * bucketLength)) {
                list.push_back(bucket);
            }
        }
        return list;
    }

    [[nodiscard]] std::vector<TimingWindow> timings(TimeRange range) const {
        std::vector<TimingWindow> list;
        for (const auto& [place, lengths] : m_timings) {
            if (!range.contains(place.first * windowLength)) {
                continue;
            }
            TimingWindow window{place.first, place.second, lengths.rbegin()->first, {}};
            for (const auto& [length, count] : lengths) {
                if (window.counts.empty() || window.counts.back().bin != bins::of(length)) {
                    window.counts.push_back({bins::of(length), 0});
                }
                window.counts.back().count += count;
            }
            list.push_back(window);
        }
        return list;
    }

    std::map<std::uint32_t, std::array<std::uint32_t, counterCount>> m_counts;
    std::map<std::uint32_t, std::vector<std::pair<Gauge, std::uint32_t>>> m_levels;
    std::map<std::pair<std::uint32_t, Timing>, std::map<Duration, std::uint32_t>> m_timings;
    std::uint32_t m_queries = 0;
};

} // namespace cachestorm
