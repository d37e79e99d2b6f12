#include "core/servers/private/redis_pool.h"

#include <algorithm>

namespace cachestorm {

std::shared_ptr<PrivateRedis> RedisPool::lease(PrivateRedis::Shape shape,
                                               std::optional<std::size_t> position,
                                               const Progress& progress,
                                               const std::stop_token& stop) {
    std::shared_ptr<PrivateRedis> redis = takeIdle(shape, position);
    while (redis && !redis->reset()) {
        giveBack(redis, false);
        redis = takeIdle(shape, position);
    }
    const bool isNew = !redis;
    if (isNew) {
        redis = std::make_shared<PrivateRedis>(shape, m_program, progress, stop);
    }
    const std::scoped_lock lock(m_mutex);
    if (isNew) {
        m_entries.push_back({redis});
    }
    for (Entry& entry : m_entries) {
        if (entry.redis == redis) {
            entry.position = position;
        } else if (entry.position == position) {
            entry.position.reset();
        }
    }
    return {redis.get(), [this, redis](PrivateRedis*) {
                giveBack(redis, redis->faults().leftNoTrace() && redis->isRunning());
            }};
}

RedisAddress RedisPool::consoleAddress(std::size_t position) {
    std::shared_ptr<PrivateRedis> redis;
    {
        const std::scoped_lock lock(m_mutex);
        const auto entry = std::ranges::find(m_entries, position, &Entry::position);
        if (entry != m_entries.end() && (entry->leased || entry->redis->isRunning())) {
            redis = entry->redis;
        }
    }
    if (!redis) {
        redis = lease(PrivateRedis::Shape::Single, position, [](const Message&) {}, {});
    }
    return redis->consoleAddress();
}

std::shared_ptr<PrivateRedis> RedisPool::takeIdle(PrivateRedis::Shape shape,
                                                  std::optional<std::size_t> position) {
    const std::scoped_lock lock(m_mutex);
    for (const auto& wanted : {position, std::optional<std::size_t>()}) {
        for (Entry& entry : m_entries) {
            if (!entry.leased && entry.position == wanted && entry.redis->shape() == shape) {
                entry.leased = true;
                return entry.redis;
            }
        }
    }
    return nullptr;
}

// The caller holds the last pointer, so the servers are stopped outside the mutex.
void RedisPool::giveBack(const std::shared_ptr<PrivateRedis>& redis, bool keep) {
    const std::scoped_lock lock(m_mutex);
    const auto entry = std::ranges::find(m_entries, redis, &Entry::redis);
    entry->leased = false;
    if (!keep) {
        m_entries.erase(entry);
    }
}

} // namespace cachestorm
