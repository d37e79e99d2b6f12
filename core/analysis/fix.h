#pragma once

#include "core/scenario/scenario.h"

#include <string>
#include <vector>

namespace cachestorm {

struct SettingChange {
    std::string name;
    Value value;

    bool operator==(const SettingChange&) const = default;
};

/// Changes that are to be made together, the main one first.
using Fix = std::vector<SettingChange>;

/// In the words of the form, with the names for a file: "Lock › Lease: 2 s (lock.lease)".
Message describe(const Fix& fix);
/// The code or configuration that the main change stands for; empty if there is none.
std::string javaOf(const Fix& fix, const Settings& settings);

/// A scenario that holds only this variant.
Scenario scenarioOf(const Variant& variant);
/// Throws Error if the changes make no sense with the variant's other settings or its events.
Variant withFix(const Variant& variant, const Fix& fix);
/// Changes one variant of a scenario. Where that makes two commands one, the variant's events
/// between the two move next to the one. Throws Error as Scenario::resolve does.
Scenario withFix(Scenario scenario, std::size_t variant, const Fix& fix);

} // namespace cachestorm
