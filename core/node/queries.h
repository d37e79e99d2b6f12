#pragma once

#include "core/database/database.h"
#include "core/node/job.h"

#include <deque>

namespace cachestorm {

/// The database as the nodes meet it: with its query time, its capacity and its outages.
class Queries {
public:
    explicit Queries(Environment& environment) : m_environment(environment) {}

    /// Reads the job's row. It is an error after `database.timeout`, though the work goes on.
    Task<QueryResult> read(Job& job);

    void beginOutage() { ++m_outages; }
    void endOutage() { --m_outages; }
    /// Starts what the capacity now allows.
    void startWaiting();

private:
    struct Query {
        QueryEvent event;
        Waker asker;
        QueryResult result;
    };

    void conclude(Query& query, QueryResult result);

    Environment& m_environment;
    std::deque<std::shared_ptr<Query>> m_waiting;
    std::int64_t m_executing = 0;
    std::uint32_t m_sent = 0;
    int m_outages = 0;
};

} // namespace cachestorm
