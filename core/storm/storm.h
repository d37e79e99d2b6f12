#pragma once

#include "core/analysis/run.h"
#include "core/servers/provider.h"

namespace cachestorm {

struct VariantTask;

/// One run of a scenario, each variant on a thread of its own. Its methods belong to the thread
/// that owns the Run, and none blocks unless it says so.
class Storm {
public:
    enum class Phase : std::uint8_t { Preparing, Running, Finished, Failed };

    /// A run that records more is stopped, so that no scenario can take all of the machine's
    /// memory.
    static constexpr std::size_t historyLimit = std::size_t{2} << 30;

    /// Starts at once, and fills `run`, which must be empty. Both arguments outlive the storm.
    /// `byDefault` is the clock of a scenario that names none. Throws Error if the servers may not
    /// run this scenario.
    Storm(Run& run, ServerProvider& servers, ClockKind byDefault = ClockKind::Real,
          std::size_t mostHistoryBytes = historyLimit);

    /// What a storm is aimed at, in place of CacheStorm's own nodes.
    struct Subject {
        /// Like runVariant.
        std::function<void(const VariantTask&)> run;
        /// Throws Error if the variant at that position cannot take the event.
        std::function<void(const Event&, std::size_t)> checkEvent;
    };
    Storm(Run& run, ServerProvider& servers, Subject subject, ClockKind byDefault = ClockKind::Real,
          std::size_t mostHistoryBytes = historyLimit);
    /// Stops, and waits for the threads.
    ~Storm();
    Storm(const Storm&) = delete;
    Storm& operator=(const Storm&) = delete;

    /// Moves what was recorded since the last call into the run. After Finished or Failed the run
    /// is complete and the servers are handed back.
    Phase poll();
    /// Blocks until the end, calling `onPoll` at least twenty times a second. Throws failure().
    void wait(const std::function<void(Phase)>& onPoll = {});
    /// Ends the run early; it keeps what was recorded and is marked interrupted.
    void stop();

    /// Applies an event now, in one variant or all; its `at` is ignored. A pause, crash, hang or
    /// partition that names no node or step, or the eviction of a lock, waits for the next holder
    /// if there is none. Throws Error if it makes no sense here.
    void inject(const Event& event, std::optional<std::size_t> variant = {});

    /// What is being prepared.
    [[nodiscard]] Message progress() const;
    [[nodiscard]] std::optional<Error> failure() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace cachestorm
