#include "core/servers/reservation.h"

#include "core/servers/own/memory_watch.h"
#include "core/servers/own/own_redis_run.h"

#include <algorithm>
#include <utility>

namespace cachestorm {
namespace {

std::vector<MemoryReading> readMemory(OwnRedisSession& redis) {
    std::vector<MemoryReading> primaries;
    redis.forEachPrimary([&](RedisSession& session) {
        const Reply info = session.call(MemoryReading::request());
        if (info.failed() && info.kind != Reply::Kind::Error) {
            throw serverError(session.failure());
        }
        primaries.emplace_back(session.server(), info, redis.address().database);
    });
    return primaries;
}

} // namespace

Reservation::~Reservation() {
    if (m_host != nullptr) {
        const std::scoped_lock lock(m_host->reservedMutex);
        m_host->reserved.bytes -= m_taken.bytes;
        m_host->reserved.keys -= m_taken.keys;
    }
}

void Reservation::claim() {
    const std::scoped_lock lock(m_mutex);
    if (m_host != nullptr && !std::exchange(m_claimed, true)) {
        m_refusal = failureOf([this] { takeRoom(); });
    }
    if (m_refusal) {
        throw Error(*m_refusal);
    }
}

std::optional<Error> Reservation::trouble() const {
    return m_watch ? m_watch->failure() : std::nullopt;
}

void Reservation::takeRoom() {
    OwnRedisSession redis(m_host->address, m_host->cap);
    // A server that is too old would not understand the question about its memory.
    redis.version();
    const std::vector<MemoryReading> primaries = readMemory(redis);
    const bool known = std::ranges::all_of(primaries, &MemoryReading::known);
    std::optional<Message> lack = tryToTake(primaries);
    if (lack && known) {
        removeLeftovers(redis);
        lack = tryToTake(readMemory(redis));
    }
    if (lack) {
        throw serverError(*lack);
    }
    if (known) {
        const auto watch = std::make_shared<MemoryWatch>(redis.address(), m_host->cap);
        m_watch.emplace(Duration::zero(), [watch] { watch->listen(); });
    }
}

std::optional<Message> Reservation::tryToTake(const std::vector<MemoryReading>& primaries) {
    const Footprint run(m_variants, std::ssize(primaries),
                        m_host->cap ? m_host->cap->perSecond() : 0);
    const std::scoped_lock lock(m_host->reservedMutex);
    for (const MemoryReading& memory : primaries) {
        if (auto lack = lackOfRoom(run, m_host->reserved, memory)) {
            return lack;
        }
    }
    m_taken = {run.bytes(), run.keys()};
    m_host->reserved.bytes += m_taken.bytes;
    m_host->reserved.keys += m_taken.keys;
    return std::nullopt;
}

} // namespace cachestorm
