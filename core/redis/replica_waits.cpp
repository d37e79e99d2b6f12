#include "core/redis/replica_waits.h"

#include <algorithm>
#include <utility>

namespace cachestorm {

void ReplicaWaits::send(const Command& command, Duration limit, ReplyTest onReply,
                        ReplyCallback onWait) {
    // To Redis a limit of zero means for ever.
    const auto milliseconds =
        std::max<std::int64_t>(1, std::chrono::ceil<std::chrono::milliseconds>(limit).count());
    enqueue(m_routes.ownerOf(command.slot()),
            std::make_shared<Pair>(Pair{{.command = command},
                                        Command::of("WAIT", "1", std::to_string(milliseconds)),
                                        std::move(onReply),
                                        std::move(onWait)}));
}

void ReplicaWaits::onNewLayout() {
    // Connections to a former primary that hangs would otherwise stay borrowed for ever.
    m_routes.connector().loop.after(deposedGrace, m_lifetime.guard([this] {
        for (auto& [server, pool] : m_pools) {
            if (!m_routes.leads(server)) {
                std::ranges::for_each(std::exchange(pool.queue, {}),
                                      [this](const SharedPair& pair) { refuse(pair); });
                std::ranges::for_each(std::vector(pool.all),
                                      [](const auto& connection) { connection->onBroken({}); });
            }
        }
    }));
}

void ReplicaWaits::enqueue(ServerId server, SharedPair pair) {
    m_pools[server].queue.push_back(std::move(pair));
    serve(server);
}

void ReplicaWaits::serve(ServerId server) {
    const Connector& connector = m_routes.connector();
    Pool& pool = m_pools[server];
    const auto isClosed = [](const auto& connection) { return connection->isClosed(); };
    std::erase_if(pool.all, isClosed);
    std::erase_if(pool.idle, isClosed);
    while (!pool.queue.empty() && (!pool.idle.empty() || pool.all.size() < poolSize)) {
        const SharedPair pair = std::move(pool.queue.front());
        pool.queue.pop_front();
        if (m_routes.isDown(server) || !connector.admit()) {
            refuse(pair);
            continue;
        }
        if (pool.idle.empty()) {
            pool.all.push_back(Connection::open(connector, m_routes.endpointOf(server), {}));
            pool.idle.push_back(pool.all.back());
        }
        start({server, pool.idle.back()}, pair);
        pool.idle.pop_back();
    }
}

void ReplicaWaits::start(const Loan& loan, const SharedPair& pair) {
    if (m_counted && pair->pending.tries == 0) {
        m_routes.count(loan.server);
    }
    if (pair->pending.asking) {
        loan.connection->ask(Command::of("ASKING"));
    }
    loan.connection->send(
        pair->pending.command,
        m_callbacks.add([this, loan, pair](const Reply& reply) { onReply(loan, pair, reply); }));
}

void ReplicaWaits::onReply(const Loan& loan, const SharedPair& pair, const Reply& reply) {
    const Connector& connector = m_routes.connector();
    m_routes.checkForRefusal(pair->pending.command, reply);
    if (const auto redirect = m_routes.redirectFor(pair->pending, reply, loan.server)) {
        connector.loop.after(redirect->delay, m_lifetime.guard([this, to = redirect->server, pair] {
            enqueue(to, pair);
        }));
        giveBack(loan);
    } else if (!pair->onReply(reply)) {
        giveBack(loan);
    } else if (loan.connection->isClosed() || !connector.admit()) {
        giveBack(loan);
        pair->onWait({.kind = Reply::Kind::Unreachable});
    } else {
        if (m_counted) {
            m_routes.count(loan.server);
        }
        loan.connection->send(pair->wait, m_callbacks.add([this, loan, pair](const Reply& acks) {
            giveBack(loan);
            m_routes.checkForRefusal(pair->wait, acks);
            pair->onWait(acks);
        }));
    }
}

void ReplicaWaits::giveBack(const Loan& loan) {
    m_pools[loan.server].idle.push_back(loan.connection);
    serve(loan.server);
}

void ReplicaWaits::refuse(SharedPair pair) {
    m_routes.connector().loop.after({}, m_lifetime.guard([pair = std::move(pair)] {
        const Reply unreachable{.kind = Reply::Kind::Unreachable};
        if (pair->onReply(unreachable)) {
            pair->onWait(unreachable);
        }
    }));
}

} // namespace cachestorm
