#pragma once

#include "core/analysis/analysis.h"
#include "core/servers/provider.h"

#include <functional>
#include <optional>
#include <span>
#include <stop_token>

namespace cachestorm {

/// What one run of a variant showed.
struct Observed {
    Metrics metrics;
    std::vector<Finding> findings;

    /// The one of the same kind and cause, if there is one.
    [[nodiscard]] const Finding* find(const Finding& like) const;
    [[nodiscard]] bool disturbed() const;
};

/// Runs a variant to its end. Gives nothing once it has been stopped. Throws Error.
using VariantRunner = std::function<std::optional<Observed>(const Variant&)>;

VariantRunner runnerOn(ServerProvider& servers, ClockKind clock, std::stop_token stop);

/// A fix that was run with the same seed.
struct Proof {
    enum class Verdict : std::uint8_t {
        Works,
        FindingRemains,
        MoreUnanswered,
        WorseFinding,
        BringsBack,   ///< A finding that an earlier fix had removed.
        FaultAvoided, ///< An event no longer fired, so nothing was proved.
    };

    Fix fix;
    Verdict verdict{};
    Metrics before;
    Observed after;
    std::optional<Finding> worse;

    [[nodiscard]] bool works() const { return verdict == Verdict::Works; }
    /// What it gained and at what price, or why it was rejected.
    [[nodiscard]] Message summary() const;
};

/// How bad a kind is: wrong data, then a broken lock or no answer, then load and old values.
int severityOf(FindingKind kind);

Proof judgeFix(const Finding& finding, const Fix& fix, const Observed& before, Observed after);

/// Tries a finding's fixes in order, up to the first that works. Fewer after a stop.
std::vector<Proof> proveFixes(const Variant& variant, const Finding& finding,
                              const Observed& before, const VariantRunner& run);

/// The figures that moved by much: "Stale reads: 120 → 0. The price is p99: 12 ms → 1.8 s."
Message describeChange(const Metrics& before, const Metrics& after);
/// Those by which a fix is judged.
std::span<const Metric> metricsOfProof();

} // namespace cachestorm
