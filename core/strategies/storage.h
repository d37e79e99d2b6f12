#pragma once

#include "core/node/app_context.h"
#include "core/strategies/value.h"

// How a value is stored, expires and is invalidated. The fill, the warm-up and the writer all ask
// here.
namespace cachestorm {

struct StoredValue {
    Cached value;
    Duration ttl = never; ///< In Redis.
};

/// The TTL and one draw of the jitter, in whole milliseconds.
Duration drawLife(AppContext& app);

/// A row that lives for `life` from `now`, which is in Unix milliseconds on the filler's clock.
StoredValue storedRow(const Settings& settings, std::uint32_t version, std::int64_t now,
                      Duration life, Duration loadTime);

/// Whether Redis removes a value when its time is up.
bool expiresInRedis(const Settings& settings);

struct Invalidation {
    Command command; ///< It replies 1 if there was a value.
    DataEventKind effect{};
};

/// Ends a value's time at `now`, in Unix milliseconds.
Invalidation invalidationOf(const Settings& settings, const std::string& name, std::int64_t now);

/// The key in which a guard keeps the highest token or version that it has seen.
std::string guardKeyOf(const Keys& keys, KeyId key);

} // namespace cachestorm
