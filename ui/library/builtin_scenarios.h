#pragma once

#include "core/scenario/scenario.h"

namespace cachestorm {

struct BuiltinScenario {
    std::string name;  ///< "opening"
    std::string title; ///< The scenario's own name.
};

/// The examples by name, then the lessons' scenarios in the order of the course.
std::vector<BuiltinScenario> builtinScenarios();
/// Throws Error with the nearest valid name.
Scenario builtinScenario(const std::string& name);
/// The file at that path if there is one, otherwise the built-in of that name. Throws Error.
Scenario findScenario(const std::string& fileOrName);

} // namespace cachestorm
