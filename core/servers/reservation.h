#pragma once

#include "core/servers/heartbeat.h"
#include "core/servers/own/own_redis_server.h"

namespace cachestorm {

/// The memory that one run, with all its variants, may use on the user's Redis. The variants share
/// it, each from its own thread. On private servers it reserves nothing.
class Reservation {
public:
    /// Contacts nothing. `host` is null for private servers.
    Reservation(OwnRedisServer* host, std::vector<Variant> variants)
        : m_host(host), m_variants(std::move(variants)) {}
    ~Reservation();

    /// The first call checks the server, takes the room and starts to watch the memory; the others
    /// wait for it. All throw Error if the run was refused.
    void claim();
    /// Set when the server is about to evict. Only for a thread whose `claim` has returned.
    [[nodiscard]] std::optional<Error> trouble() const;
    [[nodiscard]] std::int64_t variantCount() const { return std::ssize(m_variants); }

private:
    void takeRoom();
    std::optional<Message> tryToTake(const std::vector<MemoryReading>& primaries);

    OwnRedisServer* m_host;
    std::vector<Variant> m_variants;
    std::mutex m_mutex;
    bool m_claimed = false;
    std::optional<Error> m_refusal;
    ReservedRoom m_taken;
    std::optional<Heartbeat> m_watch;
};

} // namespace cachestorm
