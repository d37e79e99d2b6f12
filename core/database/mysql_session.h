#pragma once

#include "core/database/mysql_connection.h"

namespace cachestorm {

/// Whether the server, or this user's account, has no connection left.
bool isServerFull(const SqlResult& result);
/// The cause and the next step.
Error explainSqlFailure(const MysqlAddress& address, const SqlResult& result);
Error mysqlSilence(const MysqlAddress& address);

/// Blocking statements, for setting up.
class MysqlSession {
public:
    static constexpr Duration usualLimit = std::chrono::seconds(4);

    explicit MysqlSession(MysqlAddress address) : m_address(std::move(address)) {}

    /// Gives SqlResult::values. Throws Error.
    std::vector<std::string> run(std::string statement, Duration limit = usualLimit);
    /// "MariaDB 10.11.6"
    std::string version();

private:
    MysqlAddress m_address;
    Loop m_loop;
    std::unique_ptr<MysqlConnection> m_connection;
};

} // namespace cachestorm
