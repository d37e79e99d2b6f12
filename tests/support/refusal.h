#pragma once

#include "core/text/message.h"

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

} // namespace cachestorm
