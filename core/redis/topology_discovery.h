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
class TopologyDiscovery {
public:
    struct Reports {
        std::function<void(const std::vector<SlotRange>&)> onLayout;
        /// Every server that it could ask has failed it.
        std::function<void(const Message&)> onFailure;
    };

    virtual ~TopologyDiscovery() = default;

    /// Does nothing while an earlier question is open.
    virtual void ask() = 0;
    /// Asks that server first, because it is known to have the newest layout.
    virtual void prefer(const Endpoint& /*server*/) {}
};

std::unique_ptr<TopologyDiscovery> makeSentinelDiscovery(const Connector& connector,
                                                         TopologyDiscovery::Reports reports);
std::unique_ptr<TopologyDiscovery> makeClusterDiscovery(const Connector& connector,
                                                        TopologyDiscovery::Reports reports);

} // namespace cachestorm
