#pragma once

#include "core/redis/client_factory.h"
#include "core/redis/session.h"

namespace cachestorm {

Message redisFellSilent(const RedisAddress& address);

/// Blocking access to the whole of the user's Redis, paced under the cap.
class OwnRedisSession {
public:
    /// Detects a Cluster and finds the primaries. Throws Error within 5 s.
    OwnRedisSession(const RedisAddress& address, std::shared_ptr<CommandCap> cap);

    [[nodiscard]] const RedisAddress& address() const { return m_address; }
    [[nodiscard]] std::vector<ClientFactory::Member> members() const { return m_factory.members(); }
    /// Throws Error if any primary is too old for a run.
    std::string version();

    /// Each goes to the primary of its key. Throws Error if the server falls silent.
    std::vector<Reply> call(const std::vector<Command>& commands);
    void forEachPrimary(const std::function<void(RedisSession&)>& redis);

private:
    RedisAddress m_address;
    std::shared_ptr<CommandCap> m_cap;
    Loop m_loop;
    ClientFactory m_factory;
    std::unique_ptr<Client> m_client;
};

} // namespace cachestorm
