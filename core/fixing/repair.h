#pragma once

#include "core/fixing/proof.h"

namespace cachestorm {

/// What came of fixing one variant, finding by finding.
struct Repair {
    struct Attempt {
        Finding finding;
        Proof proof;
    };

    std::string name;
    std::vector<Attempt> attempts; ///< In order; those that work were kept.
    Fix changes;                   ///< All that were kept, each setting once.
    Observed before;
    Observed after;
    bool stopped = false;

    /// The harms that are left.
    [[nodiscard]] std::vector<Finding> remaining() const;
};

/// Keeps each fix that removes its finding without a worse harm, until none is left that a setting
/// can mend. After a stop it has what was proved until then, or nothing if that was before the
/// first run ended.
std::optional<Repair> repair(const Variant& variant, const VariantRunner& run);

/// The scenario with the changes of each variant's repair.
Scenario withRepairs(Scenario scenario, const std::vector<Repair>& repairs);
/// What `fix --json` prints.
std::string toJson(const std::vector<Repair>& repairs, ClockKind clock);

} // namespace cachestorm
