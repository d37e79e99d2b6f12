#pragma once

#include "core/analysis/finding.h"
#include "core/analysis/spans.h"
#include "core/scenario/scenario.h"

#include <bitset>

namespace cachestorm {

struct Metrics {
    std::array<double, metricCount> values{};
    std::bitset<metricCount> unobserved; ///< Their values mean nothing.

    /// The kinds of finding. Filled in only for a whole run with expectations about them.
    std::bitset<countOf<FindingKind>> found;

    [[nodiscard]] bool observed(Metric metric) const { return !unobserved[raw(metric)]; }
    /// False also for a percentile of no requests.
    [[nodiscard]] bool has(Metric metric) const;
    [[nodiscard]] bool has(const Expectation& expectation) const {
        return expectation.finding || has(expectation.metric);
    }
    [[nodiscard]] double valueFor(const Expectation& expectation) const {
        return expectation.finding ? static_cast<double>(found[raw(*expectation.finding)])
                                   : (*this)[expectation.metric];
    }
    [[nodiscard]] bool meets(const Expectation& expectation) const {
        return has(expectation) && expectation.isMetBy(valueFor(expectation));
    }
    /// For people; a dash if it was not observed.
    [[nodiscard]] std::string text(Metric metric) const;

    double operator[](Metric metric) const { return values.at(raw(metric)); }
    double& operator[](Metric metric) { return values.at(raw(metric)); }

    bool operator==(const Metrics&) const = default;
};

struct Check {
    Expectation expectation;
    double measured = 0;
    bool met = false;
    bool hasValue = true; ///< See Metrics::has.
};

/// For a check on a kind of finding: "✓ found, as expected".
Message describeFindingCheck(const Check& check);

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
        std::optional<EventKind> fault; ///< Pause, Crash or Partition.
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
    /// The history must outlive it. Without a variant it gives no advice and no predictions.
    explicit Analysis(const History& history, std::optional<Variant> variant = {});
    ~Analysis();
    Analysis(Analysis&&) noexcept;

    /// Takes in what the history gained since the last call.
    void update();

    /// Whether a storm is still adding to the history.
    void setLive(bool live);
    /// Reports each of these events as `not_tested`.
    void setUnfired(std::vector<Event> events);

    /// For a history with no scenario: its name, with default settings.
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
    [[nodiscard]] bool missed() const;
    [[nodiscard]] bool untested() const;
    /// Its expectations, if it has any, were met in a run that tested all that it was meant to.
    [[nodiscard]] bool passed() const;
    [[nodiscard]] bool disturbed() const;
    /// Only the laws that apply to the settings.
    [[nodiscard]] std::vector<Prediction> predictions() const;

    /// The lock that guards `key`, which may be the global one; empty if it was never taken.
    [[nodiscard]] const LockTrack& lockTrack(KeyId key) const;
    /// Keys whose lock was taken, the most troubled first.
    [[nodiscard]] std::vector<KeyId> troubledKeys(std::size_t most) const;
    [[nodiscard]] const StaleTrack& staleTrack() const;
    [[nodiscard]] const std::vector<EventSpan>& eventSpans() const;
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
