#pragma once

#include "core/scenario/scenario.h"

namespace cachestorm {

/// The message of the Error that `action` throws.
template <typename Action> std::string refusalOf(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "(accepted)";
}

inline std::string refusalOfFile(const std::string& text) {
    return refusalOf([&] { return parseScenario(text, "a.toml").resolve(); });
}

} // namespace cachestorm
