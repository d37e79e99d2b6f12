#pragma once

#include "core/redis/address.h"
#include "core/runtime/loop.h"
#include "core/wire/recogniser.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>

namespace cachestorm {

/// Stands between a program and a private Redis, with one loopback port for each node. It passes
/// bytes on unchanged, except that any password logs in as a user that cannot administer. Redis's
/// own MONITOR feeds the recogniser, so the server must be one that CacheStorm started, and empty.
/// If that server is killed and comes back at its address, the proxy goes on by itself.
class RedisProxy {
public:
    /// Turns the loop until Redis is ready, so do not call it from a callback. `firstPort` is node
    /// 1's, or 0 for any. Throws Error if Redis refuses or the port is taken.
    RedisProxy(Loop& loop, const RedisAddress& privateRedis, Recogniser& recogniser,
               std::size_t nodes, std::uint16_t firstPort = 0);
    ~RedisProxy();
    RedisProxy(const RedisProxy&) = delete;
    RedisProxy& operator=(const RedisProxy&) = delete;

    [[nodiscard]] std::uint16_t port(NodeId node) const;
    /// How many connections the node has opened so far.
    [[nodiscard]] std::uint64_t connections(NodeId node) const;

    /// While on, no reply is passed on until the recogniser has taken its command, so a listener
    /// of Recogniser::onStep acts before the program hears. It costs a round trip to Redis, so
    /// turn it on only while an event waits for a step. The listener may call any method here.
    void setSynchronous(bool on);
    /// Calls `done` once the recogniser has taken all that Redis has executed by now.
    void catchUp(Loop::Callback done);
    /// Hears each error that Redis gives the program, but for NOSCRIPT and refused greetings.
    void onError(const std::function<void(std::string_view text)>& listener);

    // Faults. NodeId::None means every node.

    /// While held, no byte passes in either direction, and none is lost: a partition.
    void hold(NodeId node, bool held);
    /// Closes the node's connections. What it has not yet been sent is lost.
    void cut(NodeId node);
    /// Redis executes the next command of the node, whose connection then closes with no reply.
    void dropNextReply(NodeId node);
    /// While on, pub/sub messages are lost.
    void dropMessages(NodeId node, bool dropped);

private:
    class State;
    std::shared_ptr<State> m_state;
};

} // namespace cachestorm
