#pragma once

#include "core/history/records.h"
#include "core/runtime/random.h"
#include "core/scenario/spread.h"
#include "core/service/mysql_proxy.h"

#include <memory>
#include <optional>
#include <string>

namespace cachestorm {

struct ServiceLab;

/// Notes what the program reads from its database, and slows or fails that on cue. Every read of a
/// table is counted, but only the statement that loads a row by its id can make a stampede.
class ServiceQueries {
public:
    explicit ServiceQueries(ServiceLab& lab);

    MysqlProxy::OnEnd onRead(NodeId node, const SqlStatement& statement,
                             const MysqlProxy::Proceed& proceed);

    /// The first statement with this value in it is taken for the load.
    void learnFrom(std::string id) { m_soughtId = std::move(id); }
    [[nodiscard]] bool knowsLoad() const { return !m_loadShape.empty(); }
    [[nodiscard]] bool sawRead() const { return m_sawRead; }

    /// Queries under way belong to the recording before.
    void beginRecording();

    /// Replies are held until the query has taken this long.
    Spread leastTime;
    /// While above zero, a query's connection is closed in place of its reply.
    int outages = 0;
    /// When Redis was last killed.
    std::optional<Time> redisKilled;

private:
    struct Query {
        QueryEvent event;
        std::uint64_t recording = 0;
        Time due{};
        bool loads = false;
        bool fails = false;
        bool noted = false;
    };

    [[nodiscard]] std::optional<KeyId> keyLoadedBy(const SqlStatement& statement);
    void noteSent(Query& query);
    [[nodiscard]] bool lacksRedis(const QueryEvent& event) const;
    [[nodiscard]] QueryReason reasonOf(const QueryEvent& event) const;
    void end(const std::shared_ptr<Query>& query, QueryEventKind kind,
             const MysqlProxy::Proceed& proceed);
    void noteEnd(Query& query, QueryEventKind kind);

    ServiceLab& m_lab;
    Random m_times;
    std::string m_soughtId;
    std::string m_loadShape;
    std::size_t m_idPosition = 0;
    bool m_sawRead = false;
    std::uint64_t m_recording = 0;
    std::uint32_t m_sent = 0;
    std::vector<RequestId> m_loadingHolders;
};

} // namespace cachestorm
