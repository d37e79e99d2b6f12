#pragma once

#include "core/database/database.h"
#include "core/node/job.h"
#include "core/node/shared_processor.h"

#include <deque>
#include <optional>
#include <unordered_map>
#include <vector>

namespace cachestorm {

/// The database as the nodes meet it: with its query time, its capacity and its outages.
class Queries {
public:
    explicit Queries(Lab& lab);

    /// Reads the job's row. It is an error after `database.timeout`, though the work goes on.
    Task<Answer> read(Job& job, QueryReason reason);
    Task<> writeBack(Job& job, std::uint32_t version);

    /// One draw of `database.commit_time`.
    Duration drawCommitTime();
    /// Lets a lagging replica go on seeing the version that a commit replaced.
    void noteCommit(KeyId key, std::uint32_t replaced);

    void beginOutage() { ++m_outages; }
    void endOutage() { --m_outages; }
    /// Starts what the capacity now allows.
    void startWaiting();

private:
    struct Query {
        QueryEvent event;
        Job* job = nullptr;
        Waker asker;
        QueryResult result;
        bool timedOut = false;
    };

    struct Commit {
        Time at;
        std::uint32_t replaced;
    };

    void noteThrashing();
    void execute(const std::shared_ptr<Query>& query);
    /// The version that the replica still has, if the row has changed within its lag.
    std::optional<std::uint32_t> readLaggingReplica(const QueryEvent& query);
    void conclude(Query& query, QueryResult result);

    Lab& m_lab;
    SharedProcessor m_processor;
    std::unordered_map<KeyId, std::vector<Commit>> m_commits;
    std::deque<std::shared_ptr<Query>> m_waiting;
    std::int64_t m_executing = 0;
    std::uint32_t m_sent = 0;
    int m_outages = 0;
    bool m_thrashing = false;
};

} // namespace cachestorm
