#include "core/redis/key_watch.h"

#include <fmt/format.h>

#include <algorithm>

namespace cachestorm {

KeyWatch::KeyWatch(RoutingTable& routes, const std::string& pattern, Callback onEvent)
    : Follower(routes),
      m_channelPrefix(fmt::format("__keyspace@{}__:", routes.connector().address.database)),
      m_request(Command::of("PSUBSCRIBE", m_channelPrefix + pattern)),
      m_onEvent(std::move(onEvent)) {
    onNewLayout();
}

bool KeyWatch::ready() const {
    return std::ranges::all_of(m_sources, [](const auto& entry) { return entry.second.confirmed; });
}

void KeyWatch::onNewLayout() {
    std::erase_if(m_sources, [this](const auto& entry) { return !m_routes.leads(entry.first); });
    for (const ServerId server : m_routes.primaries()) {
        Source& source = m_sources[server];
        if (!source.link) {
            source.link = std::make_unique<Link>(
                m_routes.connector(), m_routes.endpointOf(server),
                Connection::Hooks{
                    .onOpen = [this, &source] { source.link->usable()->write(m_request); },
                    .onPush = [this, &source](const Reply& reply) { onPush(source, reply); }});
        }
    }
}

void KeyWatch::onPush(Source& source, const Reply& reply) {
    source.confirmed = true;
    if (reply.elements.size() != 4 || !reply.elements[2].text.starts_with(m_channelPrefix)) {
        return;
    }
    const std::string& event = reply.elements[3].text;
    if (event == "del" || event == "evicted") {
        m_onEvent(std::string_view(reply.elements[2].text).substr(m_channelPrefix.size()), event);
    }
}

} // namespace cachestorm
