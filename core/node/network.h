#pragma once

#include "core/node/clients.h"

namespace cachestorm {

struct Lab;

/// Notes what a command did in Redis, whatever has become of the job that sent it.
struct CommandObserver {
    std::function<void()> onSend;
    std::function<void(const Reply&, Time sent)> onReply;
};

/// A node's network: its connections to the cache and to Redlock's servers, with the delay that a
/// scenario adds and the partitions that it causes.
class Network {
public:
    explicit Network(Lab& lab);

    [[nodiscard]] bool ready() const { return m_clients.ready(); }
    /// Whether a command would leave at once.
    [[nodiscard]] bool isClear() const;
    [[nodiscard]] Client& cache() const { return *m_clients.cache; }
    [[nodiscard]] Client& lockServer(int site) const { return *m_clients.lockServers.at(site); }

    /// Runs `transmit` after the added delay and any partition, unless the node dies first.
    void pass(Loop::Callback transmit);
    void send(Client& client, const Command& command, CommandObserver observer);
    void subscribe(const std::string& channel, Loop::Callback onReady, Loop::Callback onMessage);

    void cut() { ++m_cuts; }
    void mend();
    /// The node died: what had not left is lost. Replies still come, and are still evidence.
    void reset();

private:
    void passUnlessCut(std::uint32_t life, Loop::Callback transmit);

    Lab& m_lab;
    Clients m_clients;
    std::vector<Loop::Callback> m_heldUp;
    int m_cuts = 0;
    std::uint32_t m_life = 0;
};

} // namespace cachestorm
