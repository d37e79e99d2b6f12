#pragma once

#include "core/analysis/run.h"
#include "tests/support/history_builder.h"

namespace cachestorm {

/// Holders take one lock in turn, one every millisecond.
struct CrowdedRun {
    std::shared_ptr<Run> run;
    Time overlapAt{}; ///< Two holders believe in the lock from here, for one millisecond.
    Time spikeAt{};   ///< The only query, failure and slow answer.
};

/// `seconds` thousand spans.
inline CrowdedRun makeCrowdedRun(int seconds) {
    using namespace std::chrono_literals;
    Scenario scenario;
    scenario.variants.push_back({.name = "crowded"});
    CrowdedRun made{std::make_shared<Run>(scenario), (seconds / 3 * 1s) + 500ms,
                    (seconds / 2 * 1s) + 337ms};
    int holder = 0;
    for (Time from{}; from < seconds * 1s; from += 1s) {
        HistoryBuilder history;
        for (Time at = from; at < from + 1s; at += 1ms) {
            if (at == made.overlapAt) {
                history.grant(at, ++holder, 10s);
                history.release(at + 1ms, holder);
                at += 1ms;
            } else if (at + 1ms == made.overlapAt) {
                history.grant(at + 200us, ++holder, 400us);
                history.release(at + 2ms, holder, LockEventKind::NotDeleted);
            } else {
                history.grant(at + 200us, ++holder, 10s);
                history.release(at + 700us, holder);
            }
        }
        for (Time at = from; at < from + 1s; at += windowLength) {
            history.served(at, 300us + (at / windowLength % 7 * 40us), 25);
            history.count(Counter::ServedFresh, at, 25);
            history.count(Counter::CacheHits, at, 25);
        }
        if (TimeRange{from, from + 1s}.contains(made.spikeAt)) {
            history.query({made.spikeAt, made.spikeAt + 1ms}, 1);
            history.gauge(Gauge::DbInFlight, made.spikeAt, 1);
            history.gauge(Gauge::DbInFlight, made.spikeAt + 1ms, 0);
            history.count(Counter::Failed, made.spikeAt);
            history.timing(Timing::Refused, made.spikeAt, 900ms);
        }
        made.run->append(0, history.slice({from, from + 1s}));
    }
    return made;
}

} // namespace cachestorm
