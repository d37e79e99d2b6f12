#pragma once

#include "core/tuning/study_runner.h"

#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>

namespace cachestorm {

/// A load of 400 ms under a fixed lease, in a calm condition and with a crashed holder.
inline Scenario leaseScenario(int mostMilliseconds) {
    return parseScenario(R"(
        duration = "1s"
        database.query_time = "400ms"
        lock = { watchdog = false, wait = "10s" }
        variant = [{ name = "calm" }, { name = "crash", event = [{ step = "locked", do = "crash" }] }]
        expect.lock_overlap_ms = 0
        expect.max_ms = "<= )" +
                             std::to_string(mostMilliseconds) + '"',
                         "test");
}

/// What a storm would measure, by arithmetic and at once.
inline std::optional<TrialResult> modelStorm(const Scenario& scenario,
                                             const std::stop_token& /*stop*/) {
    TrialResult result;
    for (const Variant& variant : scenario.resolve()) {
        const double load = toMilliseconds(variant.settings.database.queryTime.quantile(0.5));
        const double lease = toMilliseconds(variant.settings.lock.lease);
        const double wait = toMilliseconds(variant.settings.lock.wait);
        const double blocked = variant.events.empty() ? load : lease + load;
        Metrics& metrics = result.metrics.emplace_back();
        metrics[Metric::DbQueries] = metrics[Metric::Served] = 1;
        metrics[Metric::Requests] = static_cast<double>(variant.settings.seed);
        metrics[Metric::LockOverlapMs] = std::max(load - lease, 0.0);
        metrics[Metric::MaxMs] = std::min(blocked, wait);
        metrics[Metric::Degraded] = std::max(blocked - wait, 0.0);
    }
    return result;
}

/// The first run ends at once, and the others outlast any budget.
inline TrialRunner endingOnlyOnce() {
    return
        [calls = std::make_shared<std::atomic<int>>()](
            const Scenario& scenario, const std::stop_token& stop) -> std::optional<TrialResult> {
            if (++*calls == 1) {
                return modelStorm(scenario, stop);
            }
            std::mutex mutex;
            std::unique_lock lock(mutex);
            std::condition_variable_any().wait(lock, stop, [] { return false; });
            return std::nullopt;
        };
}

inline StudyPlan withLittleTime(StudyPlan plan) {
    plan.scenario.setEverywhere("duration", Duration(std::chrono::milliseconds(1)));
    plan.budget = std::chrono::milliseconds(300);
    plan.jobs = 1;
    return plan;
}

inline Study conducted(StudyPlan plan, const TrialRunner& runner = modelStorm) {
    plan.staggered = false;
    return runStudy(std::move(plan), runner,
                    [](const Study&, const StudyProgress&) { return true; });
}

} // namespace cachestorm
