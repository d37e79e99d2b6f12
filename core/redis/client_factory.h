#pragma once

#include "core/redis/client.h"

namespace cachestorm {

enum class ServerRole : std::uint8_t { Primary, Replica, Down };

/// One Redis, of one server or many, as seen from one loop: who leads, and what was sent where.
/// It outlives its clients.
class ClientFactory {
public:
    struct Options {
        RedisAddress address;
        /// The data servers in the order of their ids; others get the next ids as they are met.
        std::vector<Endpoint> servers;
        std::shared_ptr<CommandCap> cap;
        /// Loaded on each primary before `ready`, so that the first use is one command too.
        std::vector<const Script*> scripts;
        /// Called with each server's first role, before `ready`, and on each change.
        std::function<void(ServerId, ServerRole)> onRole;
        /// Called for a command that the server does not allow or know, and so never will run.
        std::function<void(const Message&)> onRefusal;
    };

    struct Member {
        Endpoint endpoint;
        int shard = 0;
        bool leads = false;
    };

    using PrimaryCallback = std::function<void(const Endpoint&, const Reply&)>;

    /// Throws Error if the CA file cannot be read.
    ClientFactory(Loop& loop, Options options);
    ~ClientFactory();

    [[nodiscard]] bool ready() const;
    /// What went wrong last in reaching the servers, while it is not ready.
    [[nodiscard]] std::optional<Message> failure() const;
    /// By ServerId.
    [[nodiscard]] std::vector<Member> members() const;

    /// What `counted` clients send goes into commandsSent.
    std::unique_ptr<Client> connect(bool counted);
    /// For setting up: not counted, and `send` waits for room under the cap, keeping the order.
    std::unique_ptr<Client> connectPaced();
    /// Since the start, by ServerId: every command a caller sent, and each SUBSCRIBE and WAIT.
    [[nodiscard]] std::span<const std::uint64_t> commandsSent() const;
    [[nodiscard]] ServerId primaryOf(std::string_view key) const;

    /// Sends it to each primary that is connected. The cap counts it, but never refuses it.
    void askPrimaries(const Command& command, const PrimaryCallback& onReply);

    /// Keyspace notifications ("del", "evicted") for keys that match, from every primary.
    /// Only private servers send them. `ready` waits for the subscription.
    void watchKeys(const std::string& pattern,
                   std::function<void(std::string_view key, std::string_view event)> onEvent);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace cachestorm
