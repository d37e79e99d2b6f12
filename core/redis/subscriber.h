#pragma once

#include "core/redis/routing_table.h"

#include <map>

namespace cachestorm {

/// One client's channels, each kept subscribed on the primary of its slot.
class Subscriber final : public RoutingTable::Follower {
public:
    Subscriber(RoutingTable& routes, bool counted) : Follower(routes), m_counted(counted) {}

    void subscribe(const std::string& name, std::function<void()> onReady,
                   std::function<void(std::string_view)> onMessage);
    void unsubscribe(const std::string& name);

private:
    struct Channel {
        std::function<void()> onReady;
        std::function<void(std::string_view)> onMessage;
        ServerId server = RoutingTable::nobody;
        bool confirmed = false;
    };
    struct Source {
        std::unique_ptr<Link> link;
        /// Requests in flight by channel. Only the answer to the last says that it is subscribed.
        std::map<std::string, int> unanswered;
    };

    void onNewLayout() override;
    void request(const std::string& name, Channel& channel);
    void leave(const std::string& name, const Channel& channel);
    Source& sourceAt(ServerId server);
    void onOpen(ServerId server);
    void onPush(ServerId server, const Reply& reply);
    void repairSoon();

    bool m_counted;
    bool m_repairDue = false;
    std::map<std::string, Channel> m_channels;
    std::map<ServerId, Source> m_sources;
    Lifetime m_lifetime;
};

} // namespace cachestorm
