#pragma once

#include "core/redis/address.h"
#include "core/redis/command.h"
#include "core/redis/command_cap.h"
#include "core/redis/reply.h"
#include "core/text/message.h"

namespace cachestorm {

/// Blocking calls to one server, for setting up and looking in. It connects when it needs to.
class RedisSession {
public:
    static constexpr Duration usualLimit = std::chrono::seconds(3);

    /// The address gives the password, database and TLS. Under a cap, calls wait for room.
    /// Throws Error for a bad CA file.
    RedisSession(const RedisAddress& address, Endpoint server,
                 std::shared_ptr<CommandCap> cap = {});
    ~RedisSession();

    /// After Unreachable or TimedOut, failure() says why.
    Reply call(const Command& command, Duration limit = usualLimit);
    /// The same, but throws Error unless the command succeeds.
    Reply require(const Command& command, Duration limit = usualLimit);
    [[nodiscard]] const Message& failure() const;
    [[nodiscard]] const Endpoint& server() const;
    /// "Redis 7.0.15" or "Valkey 8.1.0", by a command that any user may send. Throws Error if the
    /// server is too old for a run.
    std::string version();

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// One value from the text of INFO or CLUSTER INFO; empty if it is not there.
std::string infoField(const Reply& info, std::string_view name);

} // namespace cachestorm
