#pragma once

#include "core/redis/routing_table.h"

#include <map>

namespace cachestorm {

/// Commands followed by WAIT. That blocks its connection, so each pair borrows one from a pool.
class ReplicaWaits final : public RoutingTable::Follower {
public:
    /// For each server, as in Redisson. Further pairs queue.
    static constexpr std::size_t poolSize = 64;

    ReplicaWaits(RoutingTable& routes, bool counted) : Follower(routes), m_counted(counted) {}

    void send(const Command& command, Duration limit, ReplyTest onReply, ReplyCallback onWait);

private:
    struct Pair {
        Pending pending;
        Command wait;
        ReplyTest onReply;
        ReplyCallback onWait;
    };
    using SharedPair = std::shared_ptr<Pair>;

    struct Loan {
        ServerId server;
        std::shared_ptr<Connection> connection;
    };
    struct Pool {
        std::vector<std::shared_ptr<Connection>> all;
        std::vector<std::shared_ptr<Connection>> idle;
        std::deque<SharedPair> queue;
    };

    void onNewLayout() override;
    void enqueue(ServerId server, SharedPair pair);
    void serve(ServerId server);
    void start(const Loan& loan, const SharedPair& pair);
    void onReply(const Loan& loan, const SharedPair& pair, const Reply& reply);
    void giveBack(const Loan& loan);
    void refuse(SharedPair pair);

    bool m_counted;
    CallbackSink m_callbacks;
    std::map<ServerId, Pool> m_pools;
    Lifetime m_lifetime;
};

} // namespace cachestorm
