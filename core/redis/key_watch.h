#pragma once

#include "core/redis/routing_table.h"

#include <map>

namespace cachestorm {

/// Keyspace notifications from whichever servers lead. Replicas would repeat them.
class KeyWatch final : public RoutingTable::Follower {
public:
    using Callback = std::function<void(std::string_view key, std::string_view event)>;

    KeyWatch(RoutingTable& routes, const std::string& pattern, Callback onEvent);

    [[nodiscard]] bool ready() const;

private:
    struct Source {
        std::unique_ptr<Link> link;
        bool confirmed = false;
    };

    void onNewLayout() override;
    void onPush(Source& source, const Reply& reply);

    std::string m_channelPrefix;
    Command m_request;
    Callback m_onEvent;
    std::map<ServerId, Source> m_sources;
};

} // namespace cachestorm
