#pragma once

#include "core/analysis/finding.h"
#include "core/analysis/spans.h"
#include "core/scenario/scenario.h"

namespace cachestorm {

struct Metrics {
    std::array<double, metricCount> values{};

    double operator[](Metric metric) const { return values.at(raw(metric)); }
    double& operator[](Metric metric) { return values.at(raw(metric)); }

    bool operator==(const Metrics&) const = default;
};

struct Check {
    Expectation expectation;
    double measured = 0;
    bool met = false;
};

/// A law's prediction beside what was measured.
struct Prediction {
    Message quantity; ///< "Loads per expiry"
    Message law;      ///< "1 + rate × load time"
    MetricUnit unit{};
    double predicted = 0;
    double measured = 0;
};

/// One variant at one moment, for the flow view.
struct Snapshot {
    struct Node {
        NodeSample load;
        std::optional<Action> fault; ///< Pause, Crash or Partition.
        bool breakerOpen = false;
    };
    struct CachedValue {
        std::uint32_t version = 0; ///< 0: a marker.
        Time expires = never;      ///< May lie in the past under `logical`.
    };

    std::vector<Node> nodes;
    std::optional<CachedValue> value; ///< The hot key's.
    std::uint32_t rowVersion = 1;
    std::vector<LockSpan> holders; ///< Those who hold the hot key's lock, or believe it.
    std::optional<Time> lockDeadline;
};

/// Everything derived from one variant's history. Cheap enough to ask on every frame.
class Analysis {
public:
    /// The history must outlive it.
    Analysis(Variant variant, const History& history);
    ~Analysis();
    Analysis(Analysis&&) noexcept;

    /// Takes in what the history gained since the last call.
    void update();

    [[nodiscard]] const Variant& variant() const;
    [[nodiscard]] const History& history() const;
    /// With the `set` events so far applied.
    [[nodiscard]] Settings settingsAt(Time at) const;

    [[nodiscard]] Metrics metrics(TimeRange range = {}) const;
    /// Latency of every outcome.
    [[nodiscard]] Distribution latency(TimeRange range) const;
    /// By time.
    [[nodiscard]] const std::vector<Finding>& findings() const;
    [[nodiscard]] std::vector<Check> checks() const;
    [[nodiscard]] bool passed() const;
    [[nodiscard]] bool disturbed() const;
    /// Only the laws that apply to the settings.
    [[nodiscard]] std::vector<Prediction> predictions() const;

    /// The lock that guards `key`, which may be the global one; empty if it was never taken.
    [[nodiscard]] const LockTrack& lockTrack(KeyId key) const;
    /// Keys whose lock was taken, the most troubled first.
    [[nodiscard]] std::vector<KeyId> troubledKeys(std::size_t most) const;
    [[nodiscard]] const StaleTrack& staleTrack() const;
    [[nodiscard]] const std::vector<FaultSpan>& faults() const;
    /// By ServerId.
    [[nodiscard]] const std::vector<ServerTrack>& serverTracks() const;
    /// By node, from the first; empty with no breaker.
    [[nodiscard]] const std::vector<std::vector<StateSpan>>& breakerTracks() const;

    [[nodiscard]] Snapshot snapshot(Time at) const;
    /// Indices of the traces under way in the range: holders, then waiters, then the rest.
    [[nodiscard]] std::vector<std::size_t> tracesIn(TimeRange range, KeyId key,
                                                    std::size_t most) const;
    /// A request's own trace, and that of the rebuild that it started.
    [[nodiscard]] std::vector<std::size_t> tracesOf(RequestId request) const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace cachestorm
