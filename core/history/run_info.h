#pragma once

#include "core/text/clock_kind.h"
#include "core/text/message.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace cachestorm {

/// A Redis data server, by what it is for. It holds no address.
struct ServerLabel {
    bool redlock = false;
    int shard = 0; ///< Servers of one shard replicate each other.

    bool operator==(const ServerLabel&) const = default;
};

/// What one variant ran on.
struct ServerInfo {
    std::string redis;    ///< "Redis 7.0.15"
    std::string database; ///< "SQLite 3.40.1"
    /// False on the user's own Redis: variants share it, and lock ownership is inferred.
    bool privateRedis = true;
    bool privateDatabase = true;
    std::vector<ServerLabel> servers; ///< By ServerId.

    bool operator==(const ServerInfo&) const = default;
};

struct RunInfo {
    std::int64_t startedUnixMs = 0;
    bool interrupted = false;
    std::vector<ServerInfo> serverInfos; ///< By variant.
    bool historyFull = false; ///< It was interrupted because its history reached the size limit.
    bool live = false;        ///< A storm is still adding to it. This is not saved.

    ClockKind clock = ClockKind::Real;
    /// Why it is real, where the default was virtual. This is not saved.
    std::optional<Message> clockFallback;
    /// For a real program or a log: which keys were followed, and what could not be seen.
    std::vector<Message> notices;

    bool operator==(const RunInfo&) const = default;
};

} // namespace cachestorm
