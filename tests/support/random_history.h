#pragma once

#include "tests/support/history_builder.h"

#include <random>

namespace cachestorm {

/// Records of every kind, in no sensible relation: whatever reads them must cope.
inline HistoryBuilder randomHistory(std::uint32_t seed, Time end) {
    std::mt19937 random(seed);
    const auto below = [&](auto bound) {
        return static_cast<std::uint32_t>(random() % static_cast<std::uint64_t>(bound));
    };
    const auto number = [&](int most) { return static_cast<int>(below(most)) + 1; };
    HistoryBuilder history;
    for (Time at{below(1000)}; at < end - windowLength; at += Duration(below(30'000))) {
        history.key = KeyId(number(2));
        const int holder = static_cast<int>(at / std::chrono::milliseconds(300)) + number(3);
        const Duration length(below(400'000));
        const Time later = std::min(at + length, end - windowLength);
        history.served(at, later - at, below(300) + 1);
        history.count(Counter(below(counterCount)), at, below(100'000));
        history.gauge(Gauge(below(gaugeCount)), at, below(2) * below(1000));
        history.timing(Timing(below(timingCount)), at, length);
        history
            .lock(LockEventKind(below(countOf<LockEventKind>)), at, holder,
                  below(9) == 0 ? never : length)
            .site = static_cast<std::uint8_t>(below(4) == 0 ? below(redlockServers) : 0);
        switch (below(12)) {
        case 0:
        case 1:
            history.grant(at, holder, length);
            break;
        case 2:
            history.release(at, holder,
                            below(2) == 0 ? LockEventKind::Deleted : LockEventKind::DeletedAny);
            break;
        case 3:
        case 4:
            history
                .data(DataEventKind(below(countOf<DataEventKind>)), at, below(5), below(5), holder)
                .expires = later;
            break;
        case 5:
        case 6:
            history.reason = QueryReason(below(countOf<QueryReason>));
            history.query({at, later}, holder, QueryEventKind(number(3)));
            break;
        case 7:
            history.stale(at, below(4) + 1, 5, below(9) + 1);
            break;
        case 8:
            history.fault(std::array{EventKind::Pause, EventKind::Crash, EventKind::Hang,
                                     EventKind::Partition}[below(4)],
                          {at, below(3) == 0 ? never : later + Duration(1)}, holder);
            break;
        case 9:
            history.change(ChangeKind(below(raw(ChangeKind::LoopStalled) + 1)), at, below(3))
                .length = length;
            break;
        case 10:
            history.records.waiters.push_back({at, history.key, below(9) + 9, below(9)});
            history.records.nodes.push_back(
                {at, below(9), below(9), below(9), below(9), NodeId(number(4))});
            history.records.unanswered.push_back(
                {at, at, at, history.key, RequestId(holder), below(9) + 1, NodeId{1},
                 UnansweredReason(below(countOf<UnansweredReason>)), Step(below(countOf<Step>))});
            history.records.servers.push_back({at, below(900), ServerId(below(3))});
            break;
        default:
            history.records.traces.push_back(
                {{RequestId(holder), history.key, at, later, NodeId{1}, Outcome(below(4)), false,
                  below(2) == 0, below(2) == 0},
                 {{Step::ReadCache, at, later, "GET 商品:" + std::to_string(random()),
                   std::string(below(20'000), 'v'), below(3)},
                  {Step::Query, later, never, "SELECT", "", 0}}});
        }
    }
    return history;
}

} // namespace cachestorm
