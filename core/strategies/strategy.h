#pragma once

#include "core/strategies/fill_stage.h"
#include "core/strategies/flights.h"
#include "core/strategies/read_stage.h"

namespace cachestorm {

/// Cache-aside with no protection, which is `none`: on a miss, query and fill. The other strategies
/// replace parts of it.
class Strategy : public Program {
public:
    Strategy(Node& node, Commons& commons)
        : m_node(node), m_commons(commons), m_read(commons), m_load(node) {}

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
    Commons& m_commons;
    ReadStage m_read;
    LoadStage m_load;

private:
    Flights m_flights;
};

/// The strategy that the node's settings name.
std::unique_ptr<Program> makeStrategy(Node& node, Commons& commons);

std::unique_ptr<Program> makeMutex(Node& node, Commons& commons);
std::unique_ptr<Program> makeLogical(Node& node, Commons& commons);
std::unique_ptr<Program> makeRefresh(Node& node, Commons& commons);
std::unique_ptr<Program> makeXFetch(Node& node, Commons& commons);
std::unique_ptr<Program> makeCounter(Node& node, Commons& commons);

} // namespace cachestorm
