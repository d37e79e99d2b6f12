#pragma once

#include "core/scenario/scenario.h"

namespace cachestorm {

/// What a run will ask of the servers that are named, for the user to agree to. An empty name
/// leaves that server out.
Message describeLoad(const std::vector<Variant>& variants, const std::string& redis,
                     const std::string& database, std::int64_t maxCommands);

} // namespace cachestorm
