#pragma once

#include "core/strategies/fill_stage.h"
#include "core/strategies/read_stage.h"
#include "core/strategies/single_flight.h"

namespace cachestorm {

/// Cache-aside with no protection, which is `none`: on a miss, query and fill. The other strategies
/// replace parts of it.
class Strategy : public Application {
public:
    Strategy(Node& node, SharedByNodes& shared)
        : m_node(node), m_shared(shared), m_read(shared), m_load(node) {}

    Task<Answer> serve(Job& job) override;

protected:
    /// All that follows a first read that gave no answer.
    Task<Answer> onMiss(Job& job, Cached cached);
    /// One attempt to get the value after a miss, or before the value expires.
    virtual Task<Answer> recover(Job& job, QueryReason reason);
    /// Keeps what was loaded.
    virtual Task<> store(Job& job, Loaded loaded, std::int64_t fence);
    /// What `app.on_redis_error` says.
    virtual Task<Answer> withoutRedis(Job& job);

    Task<Answer> loadAndStore(Job& job, QueryReason reason);

    Node& m_node;
    SharedByNodes& m_shared;
    ReadStage m_read;
    LoadStage m_load;

private:
    SingleFlight m_flights;
};

/// The strategy that the node's settings name.
std::unique_ptr<Application> makeStrategy(Node& node, SharedByNodes& shared);

std::unique_ptr<Application> makeMutex(Node& node, SharedByNodes& shared);
std::unique_ptr<Application> makeLogical(Node& node, SharedByNodes& shared);
std::unique_ptr<Application> makeRefresh(Node& node, SharedByNodes& shared);
std::unique_ptr<Application> makeXFetch(Node& node, SharedByNodes& shared);
std::unique_ptr<Application> makeCounter(Node& node, SharedByNodes& shared);

} // namespace cachestorm
