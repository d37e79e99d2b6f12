#pragma once

#include "core/strategies/commons.h"
#include "core/strategies/load_stage.h"

namespace cachestorm {

/// A row as the strategy stores it, living `life` from `now` on the filler's clock.
Cached valueToStore(const Settings& settings, std::uint32_t version, std::int64_t now,
                    Duration life, Duration loadTime);
/// The TTL and one draw of the jitter, in whole milliseconds.
Duration drawLife(Environment& environment);
/// The key in which a guard keeps the highest token or version that it has seen.
std::string guardKeyOf(const Keys& keys, KeyId key);

/// Stores what was loaded, or a null marker, unless the guard refuses it. `fence` is the lock's
/// token, or 0 with no lock. A failure is not the request's.
Task<> fill(Job& job, Commons& commons, Loaded loaded, std::int64_t fence);

} // namespace cachestorm
