#include "core/tuning/trial_pool.h"

#include <algorithm>

namespace cachestorm {

TrialPool::TrialPool(Study& study, TrialRunner runner, Tick tick)
    : m_study(study), m_runner(std::move(runner)), m_tick(std::move(tick)),
      m_parallelism(study.plan, std::thread::hardware_concurrency()) {}

Duration TrialPool::usualTime() const {
    return m_study.timeInRuns / std::max(m_study.runs, 1);
}

void TrialPool::run(const std::vector<Trial>& trials, Duration endBy, Duration cutAt) {
    for (const Trial& trial : trials) {
        m_waiting.push_back({trial});
    }
    while (!m_waiting.empty() || !m_workers.empty()) {
        const bool cut = ended() || m_study.elapsed >= cutAt;
        if (cut || m_study.elapsed + usualTime() > endBy) {
            m_waiting.clear();
        }
        while (!m_waiting.empty() && hasRoomFor(m_waiting.front())) {
            start(std::move(m_waiting.front()));
            m_waiting.pop_front();
        }
        if (cut) {
            for (Worker& worker : m_workers) {
                worker.thread.request_stop();
            }
        }
        const std::list<Worker> finished = awaitFinished();
        m_study.elapsed =
            std::chrono::duration_cast<Duration>(std::chrono::steady_clock::now() - m_start);
        for (const Worker& worker : finished) {
            enter(worker);
        }
        if (!m_tick()) {
            m_study.interrupted = true;
        }
    }
}

bool TrialPool::hasRoomFor(const Attempt& attempt) const {
    if (!m_workers.empty() && m_study.elapsed < m_nextStart) {
        return false;
    }
    int most = std::min(width(), attempt.mostCrowd);
    for (const Worker& worker : m_workers) {
        most = std::min(most, worker.attempt.mostCrowd);
    }
    return std::ssize(m_workers) < most;
}

void TrialPool::start(Attempt attempt) {
    Scenario scenario = m_study.plan.scenarioAt(attempt.trial.point, attempt.trial.draw);
    if (m_study.plan.staggered && m_study.plan.clock == ClockKind::Real) {
        m_nextStart = m_study.elapsed + spacingBefore(scenario.resolve());
    }
    Worker& worker = m_workers.emplace_back(Worker{.attempt = std::move(attempt),
                                                   .scenario = std::move(scenario),
                                                   .started = m_study.elapsed});
    const int runsAtOnce = static_cast<int>(m_workers.size());
    for (Worker& each : m_workers) {
        each.runsAtOnce = std::max(each.runsAtOnce, runsAtOnce);
    }
    m_study.mostAtOnce = std::max(m_study.mostAtOnce, runsAtOnce);
    worker.thread =
        std::jthread([this, &worker](const std::stop_token& stop) { work(worker, stop); });
}

void TrialPool::work(Worker& worker, const std::stop_token& stop) {
    worker.failure = failureOf([&] { worker.result = m_runner(worker.scenario, stop); });
    const std::scoped_lock lock(m_mutex);
    worker.done = true;
    m_finished.notify_one();
}

std::list<TrialPool::Worker> TrialPool::awaitFinished() {
    std::unique_lock lock(m_mutex);
    const Duration tick = std::chrono::milliseconds(100);
    const Duration toNextStart = m_nextStart - m_study.elapsed;
    m_finished.wait_for(
        lock, toNextStart > Duration::zero() ? std::min(toNextStart, tick) : tick,
        [&] { return m_workers.empty() || std::ranges::any_of(m_workers, &Worker::done); });
    std::list<Worker> finished;
    for (auto next = m_workers.begin(); next != m_workers.end();) {
        if (const auto worker = next++; worker->done) {
            finished.splice(finished.end(), m_workers, worker);
        }
    }
    return finished;
}

void TrialPool::enter(const Worker& worker) {
    if (worker.failure && !ended()) {
        m_study.failure = worker.failure;
    }
    if (!worker.result) {
        return;
    }
    const auto& [metrics, disturbed, untested] = *worker.result;
    const Attempt& attempt = worker.attempt;
    if (disturbed || (worker.runsAtOnce > 1 && std::ranges::any_of(metrics, feltTheCrowd))) {
        m_parallelism.noteDisturbed(worker.runsAtOnce);
        if (worker.runsAtOnce > 1 || attempt.earlier == 0) {
            ++m_study.runsRepeated;
            const int fewer =
                attempt.earlier == 0 ? worker.runsAtOnce * 3 / 4 : worker.runsAtOnce / 2;
            m_waiting.push_back({attempt.trial, std::max(fewer, 1), attempt.earlier + 1});
            return;
        }
    } else {
        const Metrics& latest = *std::ranges::max_element(
            metrics, {}, [](const Metrics& each) { return each[Metric::LagP99Ms]; });
        m_parallelism.noteSound(worker.runsAtOnce, fromSeconds(latest[Metric::LagP99Ms] / 1000));
    }
    ++m_study.runs;
    m_study.timeInRuns += m_study.elapsed - worker.started;
    m_study.cellFor(attempt.trial.point).add(worker.scenario.resolve(), *worker.result);
}

} // namespace cachestorm
