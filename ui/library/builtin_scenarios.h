#pragma once

#include "core/scenario/scenario.h"

namespace cachestorm {

struct BuiltinScenario {
    std::string name;  ///< "opening"
    std::string title; ///< The scenario's own name.
};

/// A lesson's own expectations are its self-test. They say what goes wrong in it, so a run that
/// showed them would be green while it is broken and red once it is fixed.
Scenario withoutExpectations(Scenario scenario);

/// The examples by name, then the lessons' scenarios in the order of the course.
std::vector<BuiltinScenario> builtinScenarios();
/// Throws Error with the nearest valid name.
Scenario builtinScenario(const std::string& name);
/// The file at that path if there is one, otherwise the built-in of that name. Throws Error.
Scenario findScenario(const std::string& fileOrName);

} // namespace cachestorm
