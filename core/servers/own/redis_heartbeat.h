#pragma once

#include "core/servers/own/own_redis_session.h"

namespace cachestorm {

/// Renews a run's heartbeat on the user's Redis, and notices when that has been away for too long.
class RedisHeartbeat {
public:
    /// The pause between beats, and also the wait for an answer, so a missed beat takes a second.
    static constexpr Duration period = std::chrono::milliseconds(500);

    RedisHeartbeat(const RedisAddress& address, Command beat, std::shared_ptr<CommandCap> cap);

    /// Throws Error.
    void beat();

private:
    RedisAddress m_address;
    Command m_beat;
    std::shared_ptr<CommandCap> m_cap;
    Loop m_loop;
    ClientFactory m_factory;
    std::unique_ptr<Client> m_client;
    Reply m_last;
    bool m_inFlight = false;
    int m_missed = 0;
};

} // namespace cachestorm
