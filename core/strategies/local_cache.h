#pragma once

#include "core/node/node.h"

#include <memory>

namespace cachestorm {

/// Puts a cache in the node's own memory in front of a strategy. A copy lives for
/// `cache.local_ttl`, or until the node hears a broadcast about its key.
std::unique_ptr<Application> withLocalCache(Node& node, std::unique_ptr<Application> strategy);

} // namespace cachestorm
