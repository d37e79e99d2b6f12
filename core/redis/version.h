#pragma once

#include "core/text/message.h"

namespace cachestorm {

/// The oldest major version that a run works with. Sharded pub/sub, INFO with several sections and
/// the set-up of a private Sentinel or Cluster all came with it.
inline constexpr int leastRedisVersion = 7;

/// Throws Error if `version`, such as "6.2.6", is too old. `server` is its address or its program.
void checkRedisVersion(std::string_view version, const std::string& server);

} // namespace cachestorm
