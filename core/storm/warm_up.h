#pragma once

#include "core/node/lab.h"
#include "core/storm/start_barrier.h"
#include "core/storm/steady_state.h"

namespace cachestorm {

/// Turns the loop until the condition holds. Throws if the run must end first.
using AwaitCondition = std::function<void(const std::function<bool()>&)>;

/// Fills the cache as `cache.start` says. Every key must look filled at time zero however long
/// that takes, so the start is agreed first and the expiries are absolute.
class WarmUp {
public:
    WarmUp(Lab& lab, AwaitCondition await);

    /// How many keys it will write.
    [[nodiscard]] std::int64_t keys() const;
    /// Returns the start for which it filled. `margin` is left free before it.
    StartBarrier::Moment run(StartBarrier& barrier, Duration margin);
    /// On the virtual clock no start has to be agreed, as Redis's time stands still until then.
    void runOnVirtualClock();

private:
    using Clock = std::chrono::steady_clock;

    /// How long filling every key will take.
    Duration estimate();
    /// Returns how long it took.
    Duration fill(std::uint64_t first, std::uint64_t count, StartBarrier::Moment start);
    /// `serverStart` is time zero by Redis's clock, in Unix milliseconds.
    void store(std::uint64_t first, std::uint64_t count, std::int64_t serverStart);
    /// Zero if the key starts with no fresh value.
    Duration drawTimeLeft(KeyId key);
    void noteHotKey() const;
    std::int64_t serverUnixMsAt(StartBarrier::Moment moment);

    Lab& m_lab;
    AwaitCondition m_await;
    std::unique_ptr<Client> m_client;
    std::optional<SteadyState> m_steady;
    Duration m_hotLife{};
};

} // namespace cachestorm
