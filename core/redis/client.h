#pragma once

#include "core/redis/address.h"
#include "core/redis/command.h"
#include "core/redis/command_cap.h"
#include "core/runtime/loop.h"
#include "core/text/message.h"

#include <optional>

namespace cachestorm {

/// Takes replies without an allocation for each.
class ReplySink {
public:
    /// Called once for each command, never from inside `send`. The reply is reused afterwards.
    virtual void onReply(std::uint64_t tag, const Reply& reply) = 0;

protected:
    ~ReplySink() = default;
};

using ReplyCallback = std::function<void(const Reply&)>;
using ReplyTest = std::function<bool(const Reply&)>;

/// One application's view of a Redis: a pipelined connection to each primary, flushed once a turn.
/// It follows failovers, MOVED and ASK, answers NOSCRIPT with the script, and reconnects at least
/// every 100 ms. While a first connection is being made commands queue; with none they fail.
/// Destroying it, never from inside one of its callbacks, closes the sockets and calls nothing.
class Client {
public:
    virtual ~Client() = default;

    virtual void send(const Command& command, ReplySink& sink, std::uint64_t tag) = 0;
    virtual void send(const Command& command, ReplyCallback callback) = 0;
    /// Sends the command and, if `onReply` returns true, WAIT 1, on one borrowed connection.
    virtual void sendAndAwaitReplica(const Command& command, Duration limit, ReplyTest onReply,
                                     ReplyCallback onWait) = 0;

    /// On a connection of its own, sharded in a Cluster, and renewed after a reconnection.
    /// `onReady` runs each time the server confirms it. A second call replaces the first.
    virtual void subscribe(const std::string& channel, std::function<void()> onReady,
                           std::function<void(std::string_view message)> onMessage) = 0;
    virtual void unsubscribe(const std::string& channel) = 0;

    /// Whether every primary is connected.
    [[nodiscard]] virtual bool ready() const = 0;
};

enum class ServerRole : std::uint8_t { Primary, Replica, Down };

/// One Redis, of one server or many, as seen from one loop: who leads, and what was sent where.
/// It outlives its clients.
class Fleet {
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
    };

    struct Member {
        Endpoint endpoint;
        int shard = 0;
        bool leads = false;
    };

    /// Throws Error if the CA file cannot be read.
    Fleet(Loop& loop, Options options);
    ~Fleet();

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

    /// Keyspace notifications ("del", "evicted") for keys that match, from every primary.
    /// Only private servers send them. `ready` waits for the subscription.
    void watchKeys(const std::string& pattern,
                   std::function<void(std::string_view key, std::string_view event)> onEvent);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace cachestorm
