#pragma once

#include "core/database/mysql_session.h"
#include "core/redis/command_cap.h"
#include "core/servers/heartbeat.h"

namespace cachestorm {

/// One run's table on a MySQL server, dropped when this is destroyed. The run holds a named lock
/// for as long as it lives; a table whose lock is free was left by a crash, and is dropped too.
class RunTable {
public:
    /// Blocks until it has its rows. Throws Error.
    RunTable(const MysqlAddress& address, std::int64_t rows, std::shared_ptr<CommandCap> cap,
             const std::stop_token& stop);
    ~RunTable();

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] const std::string& serverVersion() const { return m_version; }
    /// How many connections the server allows this user.
    [[nodiscard]] std::int64_t connectionLimit() const { return m_connectionLimit; }
    [[nodiscard]] std::optional<Error> trouble() const { return m_heartbeat->failure(); }

private:
    std::vector<std::string> runPaced(std::string statement);
    void dropAbandoned();
    void fill(std::int64_t rows, const std::stop_token& stop);
    void drop(const std::string& table);

    MysqlSession m_session;
    std::shared_ptr<CommandCap> m_cap;
    std::string m_name;
    std::string m_version;
    std::int64_t m_connectionLimit = 0;
    std::optional<Heartbeat> m_heartbeat;
};

} // namespace cachestorm
