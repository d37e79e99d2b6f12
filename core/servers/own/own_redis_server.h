#pragma once

#include "core/redis/command_cap.h"
#include "core/servers/own/room_check.h"

#include <mutex>

namespace cachestorm {

/// A Redis of the user's own, as all the runs of one provider share it.
struct OwnRedisServer {
    OwnRedisServer(RedisAddress at, std::shared_ptr<CommandCap> under)
        : address(std::move(at)), cap(std::move(under)) {}

    RedisAddress address;
    std::shared_ptr<CommandCap> cap;
    std::mutex reservedMutex;
    ReservedRoom reserved;
};

} // namespace cachestorm
