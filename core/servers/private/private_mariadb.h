#pragma once

#include "core/database/mysql_connection.h"
#include "core/servers/private/server_process.h"
#include "core/servers/system.h"

namespace cachestorm {

/// A MariaDB that the app started. Variants share it, each with a table of its own.
class PrivateMariadb {
public:
    /// Each is a thread of the server's.
    static constexpr std::size_t mostConnectionsPerRun = 2000;

    /// Blocks until it is ready. Throws Error.
    explicit PrivateMariadb(const std::stop_token& stop, std::string_view extraConfiguration = {});

    [[nodiscard]] const MysqlAddress& address() const { return m_address; }
    [[nodiscard]] ServerProcess& process() { return m_process; }

private:
    [[nodiscard]] Process::Launch launchWith(std::vector<std::string> options) const;
    void createSystemTables(const std::stop_token& stop);

    std::filesystem::path m_program;
    Sandbox m_sandbox;
    ReservedPort m_port;
    MysqlAddress m_address;
    ServerProcess m_process;
};

} // namespace cachestorm
