#include "core/redis/routed_client.h"

#include <algorithm>
#include <utility>

namespace cachestorm {
namespace {

constexpr Duration heldCommandsTick = std::chrono::milliseconds(2);

} // namespace

RoutedClient::RoutedClient(RoutingTable& routes, Use use)
    : Follower(routes), m_connector(routes.connector()), m_counted(use == Use::Counted),
      m_paced(use == Use::Paced && m_connector.cap), m_subscriber(routes, m_counted),
      m_replicaWaits(routes, m_counted) {
    for (const ServerId server : m_routes.primaries()) {
        openLink(server);
    }
}

void RoutedClient::send(const Command& command, ReplySink& sink, std::uint64_t tag) {
    if (!m_paced && m_held.empty() && !m_routes.searching()) [[likely]] {
        route(command, sink, tag);
        return;
    }
    if (m_held.empty()) {
        m_connector.loop.after({}, m_lifetime.guard([this] { releaseHeld(); }));
    }
    m_held.push_back({&sink, tag, command});
}

void RoutedClient::send(const Command& command, ReplyCallback callback) {
    send(command, m_callbacks, m_callbacks.add(std::move(callback)).tag);
}

void RoutedClient::sendAndAwaitReplica(const Command& command, Duration limit, ReplyTest onReply,
                                       ReplyCallback onWait) {
    m_replicaWaits.send(command, limit, std::move(onReply), std::move(onWait));
}

void RoutedClient::subscribe(const std::string& channel, std::function<void()> onReady,
                             std::function<void(std::string_view)> onMessage) {
    m_subscriber.subscribe(channel, std::move(onReady), std::move(onMessage));
}

void RoutedClient::unsubscribe(const std::string& channel) {
    m_subscriber.unsubscribe(channel);
}

bool RoutedClient::ready() const {
    const std::vector<ServerId>& primaries = m_routes.primaries();
    return !primaries.empty() && std::ranges::all_of(primaries, [this](ServerId server) {
        return m_links[raw(server)] && m_links[raw(server)]->isOpen();
    });
}

void RoutedClient::onNewLayout() {
    for (const ServerId server : m_routes.primaries()) {
        // A new primary gets a new connection, for which commands queue, rather than a back-off.
        if (connectionTo(server) == nullptr && !m_routes.isDown(server)) {
            openLink(server);
        }
    }
    m_connector.loop.after(deposedGrace, m_lifetime.guard([this] {
        for (std::size_t id = 0; id < m_links.size(); ++id) {
            if (m_links[id] && !m_routes.leads(static_cast<ServerId>(id))) {
                std::exchange(m_links[id], nullptr)->drop();
            }
        }
    }));
}

Connection* RoutedClient::connectionTo(ServerId server) {
    if (server == RoutingTable::nobody) {
        return nullptr;
    }
    if (!m_links[raw(server)]) [[unlikely]] {
        openLink(server);
    }
    return m_links[raw(server)]->usable();
}

void RoutedClient::openLink(ServerId server) {
    m_links[raw(server)] = std::make_unique<Link>(
        m_connector, m_routes.endpointOf(server),
        Connection::Hooks{.onError = [this, server](Pending& pending, const Reply& error) {
            return onError(server, pending, error);
        }});
}

void RoutedClient::route(const Command& command, ReplySink& sink, std::uint64_t tag) {
    const ServerId server = m_routes.ownerOf(command.slot());
    Connection* connection = connectionTo(server);
    if (connection == nullptr || (!m_paced && !m_connector.admit())) [[unlikely]] {
        refuse({&sink, tag});
        return;
    }
    if (m_counted) {
        m_routes.count(server);
    }
    const bool mayReturn =
        command.runsScript() || m_connector.clustered() || m_routes.reportsRefusals();
    connection->send(command, {&sink, tag, mayReturn ? command : Command()});
}

bool RoutedClient::onError(ServerId from, Pending& pending, const Reply& error) {
    const auto redirect = m_routes.redirectFor(pending, error, from);
    if (!redirect) {
        m_routes.checkForRefusal(pending.command, error);
        return false;
    }
    if (redirect->delay == Duration::zero()) {
        resend(redirect->server, std::move(pending));
    } else {
        m_connector.loop.after(
            redirect->delay,
            m_lifetime.guard([this, to = redirect->server, pending] { resend(to, pending); }));
    }
    return true;
}

void RoutedClient::resend(ServerId server, Pending pending) {
    Connection* connection = connectionTo(server);
    if (connection == nullptr || !m_connector.admit()) {
        refuse(std::move(pending));
        return;
    }
    if (pending.asking) {
        connection->ask(Command::of("ASKING"));
    }
    const Command command = pending.command;
    connection->send(command, std::move(pending));
}

void RoutedClient::refuse(Pending pending) {
    if (m_refused.empty()) {
        m_connector.loop.after({}, m_lifetime.guard([this] {
            const Reply unreachable{.kind = Reply::Kind::Unreachable};
            for (const Pending& refused : std::exchange(m_refused, {})) {
                refused.sink->onReply(refused.tag, unreachable);
            }
        }));
    }
    m_refused.push_back(std::move(pending));
}

void RoutedClient::releaseHeld() {
    while (!m_held.empty() && !m_routes.searching() &&
           (!m_paced || m_connector.cap->admitPaced())) {
        const Pending& first = m_held.front();
        route(first.command, *first.sink, first.tag);
        m_held.pop_front();
    }
    if (!m_held.empty()) {
        m_connector.loop.after(heldCommandsTick, m_lifetime.guard([this] { releaseHeld(); }));
    }
}

} // namespace cachestorm
