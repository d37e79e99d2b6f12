#include "core/servers/private/private_mariadb.h"

#include "core/database/mysql_session.h"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include <unistd.h>

namespace cachestorm {
namespace {

// The data is thrown away, so nothing waits for the disk.
constexpr const char* mariadbConfiguration = R"([mariadbd]
socket = socket
tmpdir = .
skip-name-resolve
local-infile = 0
max-connections = 10000
max-connect-errors = 1000000
back-log = 1000
debug-no-sync
innodb-log-file-size = 16M
innodb-flush-log-at-trx-commit = 0
innodb-doublewrite = 0
innodb-use-native-aio = 0
)";

Error mariadbMissing() {
    return serverError(Message::tr("database.engine = \"mysql\" needs MariaDB, which was not "
                                   "found. Install it (on Debian or Ubuntu: sudo apt install "
                                   "mariadb-server-core), or use a server of your own with "
                                   "--database."));
}

std::filesystem::path findMariadb() {
    // An ordinary user's PATH leaves out sbin.
    if (const auto program = findProgram({"mariadbd"}, {"/usr/sbin", "/usr/local/sbin"})) {
        return std::filesystem::canonical(*program);
    }
    throw mariadbMissing();
}

/// mariadb-install-db would run this, but needs a tool that comes only with the client.
std::string systemTablesScript(const std::filesystem::path& program) {
    const auto share = program.parent_path().parent_path() / "share";
    for (const char* folder : {"mysql", "mariadb", "."}) {
        for (const char* name : {"mysql_system_tables.sql", "mariadb_system_tables.sql"}) {
            if (const std::ifstream file(share / folder / name); file) {
                return (std::ostringstream() << file.rdbuf()).str();
            }
        }
    }
    throw mariadbMissing();
}

} // namespace

PrivateMariadb::PrivateMariadb(const std::stop_token& stop, std::string_view extraConfiguration)
    : m_program(findMariadb()), m_address{.endpoint = {loopbackHost, m_port.number()},
                                          .user = "cachestorm",
                                          .password = randomHex(32),
                                          .database = "cachestorm"},
      m_process(m_sandbox,
                launchWith({fmt::format("--bind-address={}", loopbackHost),
                            fmt::format("--port={}", m_port.number()),
                            "--init-file=" + (m_sandbox.folder() / "user.sql").string()}),
                m_address.password) {
    m_sandbox.write("my.cnf", std::string(mariadbConfiguration).append(extraConfiguration));
    createSystemTables(stop);
    m_sandbox.write("user.sql", fmt::format("CREATE DATABASE {0};\n"
                                            "CREATE USER '{1}'@'{2}' IDENTIFIED BY '{3}';\n"
                                            "GRANT ALL ON {0}.* TO '{1}'@'{2}';\n",
                                            m_address.database, m_address.user, loopbackHost,
                                            m_address.password));
    m_process.start();
    const auto answers = [this] {
        try {
            MysqlSession(m_address).run("", std::chrono::milliseconds(500));
            return true;
        } catch (const Error&) {
            return false;
        }
    };
    m_process.awaitReady(answers, stop);
}

Process::Launch PrivateMariadb::launchWith(std::vector<std::string> options) const {
    options.insert(options.begin(),
                   {"--defaults-file=./my.cnf", "--datadir=" + m_sandbox.folder().string()});
    if (geteuid() == 0) {
        options.emplace_back("--user=root");
    }
    return {.program = m_program, .arguments = std::move(options), .output = "mariadb.log"};
}

void PrivateMariadb::createSystemTables(const std::stop_token& stop) {
    m_sandbox.write("system.sql",
                    "CREATE DATABASE mysql;\nUSE mysql;\n" + systemTablesScript(m_program));
    Process::Launch launch = launchWith({"--bootstrap"});
    launch.input = "system.sql";
    const auto bootstrap = m_sandbox.start(launch);
    // If this fails, the server proper says why as it starts.
    awaitCondition([&] { return bootstrap->ending().has_value(); },
                   Message::tr("MariaDB did not create its system tables in time. Check that the "
                               "machine is not overloaded, and run again."),
                   stop);
}

} // namespace cachestorm
