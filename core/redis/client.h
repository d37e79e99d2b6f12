#pragma once

#include "core/redis/address.h"
#include "core/redis/command.h"
#include "core/redis/command_cap.h"
#include "core/redis/reply.h"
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

} // namespace cachestorm
