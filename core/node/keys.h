#pragma once

#include "core/redis/command.h"

#include <optional>

namespace cachestorm {

/// The name of everything that a run keeps in Redis.
class Keys {
public:
    explicit Keys(std::string prefix) : m_prefix(std::move(prefix)) {}

    [[nodiscard]] std::string value(KeyId key) const;
    [[nodiscard]] std::string lock(KeyId key) const;
    [[nodiscard]] std::string limiter() const { return m_prefix + "limiter"; }
    /// The channel on which writers publish the ids of changed rows.
    [[nodiscard]] std::string invalidations() const { return m_prefix + "invalidate:product"; }
    /// "fence:{product:1}" for "product:1": in a Cluster the two share a slot, as a script needs.
    [[nodiscard]] std::string beside(std::string_view role, std::string_view name) const;

    [[nodiscard]] std::string lockPattern() const { return m_prefix + "lock:*"; }
    /// The inverse of `lock`.
    [[nodiscard]] std::optional<KeyId> lockNamed(std::string_view name) const;

    /// The value's GET, valid until the next call.
    const Command& get(KeyId key);

private:
    std::string m_prefix;
    std::vector<std::pair<KeyId, Command>> m_recentGets{4096};
};

} // namespace cachestorm
