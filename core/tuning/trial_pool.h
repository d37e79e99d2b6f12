#pragma once

#include "core/tuning/parallelism.h"
#include "core/tuning/study.h"
#include "core/tuning/trial.h"

#include <condition_variable>
#include <deque>
#include <list>
#include <mutex>
#include <thread>

namespace cachestorm {

/// One run of one cell, on the seed of that draw.
struct Trial {
    GridPoint point;
    int draw = 0;
};

/// Runs trials side by side and enters them in a study. It belongs to one thread.
class TrialPool {
public:
    /// Called after each result and ten times a second. Returning false ends the study.
    using Tick = std::function<bool()>;

    TrialPool(Study& study, TrialRunner runner, Tick tick);

    /// Blocks until these are done, in about this order. A trial that is unlikely to end by
    /// `endBy` is left out, and at `cutAt` those under way are dropped; both count from the start
    /// of the study.
    void run(const std::vector<Trial>& trials, Duration endBy = never, Duration cutAt = never);

    /// How many run at once.
    [[nodiscard]] int width() const { return m_parallelism.limit(); }
    /// What a trial has taken on average; zero before the first.
    [[nodiscard]] Duration usualTime() const;
    /// Stopped or failed: no more will run.
    [[nodiscard]] bool ended() const { return m_study.interrupted || m_study.failure; }

private:
    struct Attempt {
        Trial trial;
        int mostCrowd = limits::jobs; ///< The most runs at once that it may be one of.
        int earlier = 0;              ///< Disturbed attempts before this one.
    };
    struct Worker {
        Attempt attempt;
        Scenario scenario;
        Duration started{};
        int runsAtOnce = 1;
        // Written by its thread, and read once `done`, which the mutex guards.
        std::optional<TrialResult> result;
        std::optional<Error> failure;
        bool done = false;
        std::jthread thread;
    };

    [[nodiscard]] bool hasRoomFor(const Attempt& attempt) const;
    void start(Attempt attempt);
    void work(Worker& worker, const std::stop_token& stop);
    std::list<Worker> awaitFinished();
    void enter(const Worker& worker);

    Study& m_study;
    TrialRunner m_runner;
    Tick m_tick;
    Parallelism m_parallelism;
    std::chrono::steady_clock::time_point m_start = std::chrono::steady_clock::now();
    Duration m_nextStart{};
    std::deque<Attempt> m_waiting;
    std::mutex m_mutex;
    std::condition_variable m_finished;
    std::list<Worker> m_workers;
};

} // namespace cachestorm
