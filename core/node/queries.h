#pragma once

#include "core/database/database.h"
#include "core/node/job.h"

#include <deque>

namespace cachestorm {

/// The database as the nodes meet it: with its query time, its capacity and its outages.
class Queries {
public:
    explicit Queries(Lab& lab) : m_lab(lab) {}

    /// Reads the job's row. It is an error after `database.timeout`, though the work goes on.
    Task<Answer> read(Job& job, QueryReason reason);
    Task<> writeBack(Job& job, std::uint32_t version);

    void beginOutage() { ++m_outages; }
    void endOutage() { --m_outages; }
    /// Starts what the capacity now allows.
    void startWaiting();

private:
    struct Query {
        QueryEvent event;
        Waker asker;
        QueryResult result;
        bool timedOut = false;
    };

    void conclude(Query& query, QueryResult result);

    Lab& m_lab;
    std::deque<std::shared_ptr<Query>> m_waiting;
    std::int64_t m_executing = 0;
    std::uint32_t m_sent = 0;
    int m_outages = 0;
};

} // namespace cachestorm
