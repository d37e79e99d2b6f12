#include "core/redis/subscriber.h"

#include <utility>

namespace cachestorm {
namespace {

constexpr Duration resubscribeAfter = std::chrono::milliseconds(100);

} // namespace

void Subscriber::subscribe(const std::string& name, std::function<void()> onReady,
                           std::function<void(std::string_view)> onMessage) {
    request(name, m_channels[name] = {std::move(onReady), std::move(onMessage)});
}

void Subscriber::unsubscribe(const std::string& name) {
    if (const auto removed = m_channels.extract(name)) {
        leave(removed.key(), removed.mapped());
    }
}

void Subscriber::onNewLayout() {
    for (auto& [name, channel] : m_channels) {
        if (channel.server != m_routes.ownerOf(slotOf(name))) {
            leave(name, channel);
            request(name, channel);
        }
    }
}

void Subscriber::request(const std::string& name, Channel& channel) {
    channel.server = m_routes.ownerOf(slotOf(name));
    channel.confirmed = false;
    if (channel.server == RoutingTable::nobody) {
        return;
    }
    const Connector& connector = m_routes.connector();
    Source& source = sourceAt(channel.server);
    if (source.link->isOpen() && connector.admit()) {
        source.link->usable()->write(
            Command::of(connector.clustered() ? "SSUBSCRIBE" : "SUBSCRIBE", name));
        ++source.unanswered[name];
        if (m_counted) {
            m_routes.count(channel.server);
        }
    }
}

void Subscriber::leave(const std::string& name, const Channel& channel) {
    const Connector& connector = m_routes.connector();
    const auto source = m_sources.find(channel.server);
    if (source != m_sources.end() && source->second.link->isOpen() && connector.admit()) {
        source->second.link->usable()->write(
            Command::of(connector.clustered() ? "SUNSUBSCRIBE" : "UNSUBSCRIBE", name));
        if (m_counted) {
            m_routes.count(channel.server);
        }
    }
}

Subscriber::Source& Subscriber::sourceAt(ServerId server) {
    Source& source = m_sources[server];
    if (!source.link) {
        source.link = std::make_unique<Link>(
            m_routes.connector(), m_routes.endpointOf(server),
            Connection::Hooks{
                .onOpen = [this, server] { onOpen(server); },
                .onPush = [this, server](const Reply& reply) { onPush(server, reply); }});
    }
    return source;
}

void Subscriber::onOpen(ServerId server) {
    m_sources[server].unanswered.clear();
    for (auto& [name, channel] : m_channels) {
        if (channel.server == server) {
            request(name, channel);
        }
    }
}

void Subscriber::onPush(ServerId server, const Reply& reply) {
    auto& unanswered = m_sources[server].unanswered;
    if (reply.failed()) {
        const bool sharded = m_routes.connector().clustered();
        m_routes.checkForRefusal(
            unanswered.empty()
                ? Command::of(sharded ? "SUNSUBSCRIBE" : "UNSUBSCRIBE")
                : Command::of(sharded ? "SSUBSCRIBE" : "SUBSCRIBE", unanswered.begin()->first),
            reply);
    }
    if (reply.failed() && !reply.isError("NOPERM")) {
        // MOVED or CLUSTERDOWN, which do not name the channel.
        unanswered.clear();
        repairSoon();
    }
    if (reply.elements.size() != 3) {
        return;
    }
    const std::string& kind = reply.elements[0].text;
    const std::string& name = reply.elements[1].text;
    const bool confirms = kind == "subscribe" || kind == "ssubscribe";
    if (confirms && --unanswered[name] <= 0) {
        unanswered.erase(name);
    }
    const auto found = m_channels.find(name);
    if (found == m_channels.end() || found->second.server != server || unanswered.contains(name)) {
        return;
    }
    // The callbacks are copied, as they may unsubscribe.
    Channel& channel = found->second;
    if (confirms) {
        channel.confirmed = true;
        if (const auto onReady = channel.onReady) {
            onReady();
        }
    } else if (kind.ends_with("message")) {
        const auto onMessage = channel.onMessage;
        onMessage(reply.elements[2].text);
    } else {
        // The server ended it: the slot has moved.
        channel.confirmed = false;
        repairSoon();
    }
}

void Subscriber::repairSoon() {
    m_routes.doubt();
    if (std::exchange(m_repairDue, true)) {
        return;
    }
    m_routes.connector().loop.after(resubscribeAfter, m_lifetime.guard([this] {
        m_repairDue = false;
        for (auto& [name, channel] : m_channels) {
            if (!channel.confirmed) {
                request(name, channel);
            }
        }
    }));
}

} // namespace cachestorm
