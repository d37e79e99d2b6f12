#pragma once

#include "core/servers/virtual/virtual_redis.h"

#include <mutex>

namespace cachestorm {

/// Keeps servers on the virtual clock between runs. Safe from any thread.
class VirtualRedisPool {
public:
    explicit VirtualRedisPool(std::string program) : m_program(std::move(program)) {}

    /// Why no server here can follow the clock. The first call starts one to find out. Throws
    /// Error.
    std::optional<Message> obstacle(const std::stop_token& stop);
    /// An empty server that follows the clock. It returns to the pool when the last copy of the
    /// pointer goes. Throws Error.
    std::shared_ptr<VirtualRedis> lease(const std::stop_token& stop);

private:
    std::unique_ptr<VirtualRedis> takeIdle();
    void keep(std::unique_ptr<VirtualRedis> redis);
    [[nodiscard]] static Message refusalOf(const VirtualRedis& redis);

    std::string m_program;
    std::mutex m_trialMutex;
    bool m_tried = false;
    std::optional<Message> m_obstacle;
    std::optional<std::filesystem::path> m_library;
    std::optional<RedisSite> m_site;
    std::mutex m_idleMutex;
    std::vector<std::unique_ptr<VirtualRedis>> m_idle;
};

} // namespace cachestorm
