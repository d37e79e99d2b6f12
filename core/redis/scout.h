#pragma once

#include "core/redis/connection.h"

namespace cachestorm {

/// Who serves a range of slots. Without a Cluster there is one range, of them all.
struct SlotRange {
    std::uint16_t first = 0;
    std::uint16_t last = slotCount - 1;
    Endpoint primary;
    std::vector<Endpoint> replicas;
};

/// Finds out from the sentinels or the Cluster which servers there are, and which lead.
class Scout {
public:
    struct Reports {
        std::function<void(const std::vector<SlotRange>&)> onLayout;
        /// Every server that it could ask has failed it.
        std::function<void(const Message&)> onFailure;
    };

    virtual ~Scout() = default;

    /// Does nothing while an earlier question is open.
    virtual void ask() = 0;
    /// That server is known to have the news.
    virtual void prefer(const Endpoint& /*server*/) {}
};

std::unique_ptr<Scout> makeSentinelScout(const Dialer& dialer, Scout::Reports reports);
std::unique_ptr<Scout> makeClusterScout(const Dialer& dialer, Scout::Reports reports);

} // namespace cachestorm
