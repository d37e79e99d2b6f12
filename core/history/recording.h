#pragma once

#include "core/history/history.h"
#include "core/history/run_info.h"
#include "core/scenario/scenario.h"

#include <optional>

namespace cachestorm {

/// The contents of a `.storm` file.
struct Recording {
    std::optional<Scenario> scenario; ///< None for a history from outside.
    RunInfo info;
    std::vector<History> histories; ///< By variant.
};

/// An existing file is replaced whole or not at all. Throws Error.
void saveRecording(const Recording& recording, const std::filesystem::path& file);
/// Throws Error, telling apart a damaged file, another program's and a newer format.
Recording openRecording(const std::filesystem::path& file);

} // namespace cachestorm
