#pragma once

#include "core/runtime/loop.h"
#include "core/wire/recogniser.h"
#include "core/wire/redis_proxy.h"

#include <functional>
#include <map>
#include <optional>
#include <vector>

namespace cachestorm {

/// Follows the steps that the program takes on the wire, and fires what waits for one.
class ServiceSteps {
public:
    /// The program hears the reply that made the step only after `done`.
    using Effect = std::function<void(const SeenStep&, const Loop::Callback& done)>;

    /// `load` is the step that shows a load: Loaded, or Filled if the database is not seen.
    ServiceSteps(Loop& loop, Recogniser& recogniser, RedisProxy& proxy, Step load);

    /// Fires once, at the first of these steps: on `node`, or with None on any.
    void arm(std::vector<Step> steps, NodeId node, Effect effect);
    void disarmAll();
    /// For a step that is seen elsewhere than at Redis.
    void reach(const SeenStep& seen, const Loop::Callback& done);

    /// When the node last found nothing in the cache for the key.
    [[nodiscard]] std::optional<Time> lastMiss(NodeId node, KeyId key) const;
    /// True once for each load of the key by the node.
    bool takeLoad(NodeId node, KeyId key);
    void forgetKeys() { m_keys.clear(); }

    /// Nothing passes between the node and Redis, until as many reconnections.
    void cutOff(NodeId node);
    void reconnect(NodeId node);

private:
    struct Armed {
        std::vector<Step> steps;
        NodeId node;
        Effect effect;
    };

    struct KeyOnNode {
        std::optional<Time> lastMiss;
        std::uint32_t loads = 0;
    };

    void take(const SeenStep& seen);

    Loop& m_loop;
    RedisProxy& m_proxy;
    Step m_load;
    std::vector<Armed> m_armed;
    std::map<NodeId, int> m_cuts;
    std::map<std::pair<NodeId, KeyId>, KeyOnNode> m_keys;
};

} // namespace cachestorm
