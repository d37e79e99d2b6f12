#pragma once

#include "core/node/clients.h"
#include "core/runtime/loop.h"

#include <map>

namespace cachestorm {

struct Lab;

/// Follows one command, whatever has become of the job that sent it. Each may be left empty.
struct CommandObserver {
    std::function<void()> onSend;
    /// Redis has answered. This is evidence for the history: the node knows nothing of it yet.
    std::function<void(const Reply&, Time sent)> onReply;
    /// The answer has reached the node: at once, or when a partition ends.
    ReplyCallback onArrival;
};

/// A node's network: its connections to the cache and to Redlock's servers, with the delay that a
/// scenario adds and the partitions that it causes. Like TCP, each connection keeps its order, and
/// a partition holds what travels either way.
class Network final : private ReplySink {
public:
    explicit Network(Lab& lab);

    [[nodiscard]] bool ready() const { return m_clients.ready(); }
    [[nodiscard]] Client& cache() const { return *m_clients.cache; }
    [[nodiscard]] Client& lockServer(int site) const { return *m_clients.lockServers.at(site); }

    /// Sends to the cache, and hands the reply to Jobs under `tag`.
    void ask(const Command& command, std::uint64_t tag);
    void send(Client& client, const Command& command, CommandObserver observer);
    void subscribe(const std::string& channel, Loop::Callback onReady,
                   std::function<void(const std::string&)> onMessage);

    /// Runs `transmit` after the added delay, after whatever went to that client before, and after
    /// any partition, unless the node dies first.
    void pass(const Client& client, Loop::Callback transmit);
    /// Hands a reply to the node, after any partition.
    void receive(const Reply& reply, const ReplyCallback& onArrival);

    void cut() { ++m_cuts; }
    void mend();
    /// The node died: what had not left is lost. Replies still come, and are still evidence.
    void reset() { ++m_life; }

private:
    /// What is being delayed on one connection.
    struct Transit {
        int count = 0;
        Time lastDue{};
        std::uint32_t life = 0;
    };

    void onReply(std::uint64_t tag, const Reply& reply) override;
    [[nodiscard]] Duration drawLatency();
    void delay(Transit& transit, Duration length, Loop::Callback transmit);
    void passUnlessCut(std::uint32_t life, Loop::Callback transmit);

    Lab& m_lab;
    Clients m_clients;
    std::map<const Client*, Transit> m_commands;
    Transit& m_cacheCommands = m_commands[m_clients.cache.get()];
    Transit m_subscriptions;
    std::vector<Loop::Callback> m_heldUp;
    int m_cuts = 0;
    std::uint32_t m_life = 0;
};

} // namespace cachestorm
