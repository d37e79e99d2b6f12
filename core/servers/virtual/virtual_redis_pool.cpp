#include "core/servers/virtual/virtual_redis_pool.h"

namespace cachestorm {

std::optional<Message> VirtualRedisPool::obstacle(const std::stop_token& stop) {
    const std::scoped_lock lock(m_trialMutex);
    if (m_tried) {
        return m_obstacle;
    }
    m_library = findClockLibrary();
    if (!m_library) {
        return Message::tr("The virtual clock needs the library %1, which is missing from this "
                           "installation of CacheStorm.")
            .arg(CLOCK_LIBRARY_NAME);
    }
    auto redis = std::make_unique<VirtualRedis>(m_site.emplace(m_program, stop), *m_library, stop);
    if (redis->followsClock()) {
        keep(std::move(redis));
    } else {
        m_obstacle = refusalOf(*redis);
    }
    m_tried = true;
    return m_obstacle;
}

std::shared_ptr<VirtualRedis> VirtualRedisPool::lease(const std::stop_token& stop) {
    if (const std::optional<Message> reason = obstacle(stop)) {
        throw serverError(*reason);
    }
    std::unique_ptr<VirtualRedis> redis = takeIdle();
    if (!redis) {
        redis = std::make_unique<VirtualRedis>(*m_site, *m_library, stop);
        if (!redis->followsClock()) {
            throw serverError(refusalOf(*redis));
        }
    }
    return {redis.release(),
            [this](VirtualRedis* used) { keep(std::unique_ptr<VirtualRedis>(used)); }};
}

std::unique_ptr<VirtualRedis> VirtualRedisPool::takeIdle() {
    while (true) {
        std::unique_lock lock(m_idleMutex);
        if (m_idle.empty()) {
            return nullptr;
        }
        std::unique_ptr<VirtualRedis> redis = std::move(m_idle.back());
        m_idle.pop_back();
        lock.unlock();
        redis->removeKeys();
        if (!redis->trouble()) {
            return redis;
        }
    }
}

void VirtualRedisPool::keep(std::unique_ptr<VirtualRedis> redis) {
    if (!redis->trouble()) {
        const std::scoped_lock lock(m_idleMutex);
        m_idle.push_back(std::move(redis));
    }
}

Message VirtualRedisPool::refusalOf(const VirtualRedis& redis) {
    return Message::tr("%1 does not follow the virtual clock, as it keeps time in its own way. "
                       "Redis 7 and 8 do follow it.")
        .arg(redis.version());
}

} // namespace cachestorm
