#pragma once

#include "core/servers/private/private_redis.h"

namespace cachestorm {

/// Keeps private servers between runs. Safe from any thread.
class RedisPool {
public:
    explicit RedisPool(std::string program) : m_program(std::move(program)) {}

    /// Empty servers, which return to the pool when the last copy of the pointer goes. A position
    /// gets the same ones again if it can. Throws Error.
    std::shared_ptr<PrivateRedis> lease(PrivateRedis::Shape shape,
                                        std::optional<std::size_t> position,
                                        const Progress& progress, const std::stop_token& stop);
    RedisAddress consoleAddress(std::size_t position);

private:
    struct Entry {
        std::shared_ptr<PrivateRedis> redis;
        std::optional<std::size_t> position;
        bool leased = true;
    };

    std::shared_ptr<PrivateRedis> takeIdle(PrivateRedis::Shape shape,
                                           std::optional<std::size_t> position);
    void giveBack(const std::shared_ptr<PrivateRedis>& redis, bool keep);

    std::string m_program;
    std::mutex m_mutex;
    std::vector<Entry> m_entries;
};

} // namespace cachestorm
