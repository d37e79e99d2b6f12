#include "core/servers/run_table.h"

#include "core/servers/private/server_process.h"
#include "core/servers/run_name.h"
#include "core/servers/system.h"
#include "core/text/words.h"

#include <fmt/format.h>

namespace cachestorm {
namespace {

constexpr std::string_view tablePrefix = "cachestorm_";
constexpr std::int64_t rowsPerInsert = 10'000;
constexpr Duration setUpStatementLimit = std::chrono::seconds(30);

} // namespace

RunTable::RunTable(const MysqlAddress& address, std::int64_t rows, std::shared_ptr<CommandCap> cap,
                   const std::stop_token& stop)
    : m_session(address), m_cap(std::move(cap)),
      m_name(std::string(tablePrefix) + randomHex(runNameDigits)), m_version(m_session.version()) {
    m_connectionLimit = numberIn<std::int64_t>(
        runPaced("SELECT IF(@@max_user_connections > 0, LEAST(@@max_user_connections, "
                 "@@max_connections), @@max_connections)")
            .at(0));
    runPaced(fmt::format("DO GET_LOCK('{}', 0)", m_name));
    dropAbandoned();
    // Tried first, so that a user who may not drop a table never makes one.
    runPaced("DROP TABLE IF EXISTS " + m_name);
    runPaced(fmt::format("CREATE TABLE {} (id BIGINT UNSIGNED PRIMARY KEY, "
                         "version INT UNSIGNED NOT NULL DEFAULT 1)",
                         m_name));
    try {
        fill(rows, stop);
    } catch (const Error&) {
        drop(m_name);
        throw;
    }
    // Idle, the connection that holds the lock could be closed by the server or a firewall.
    m_heartbeat.emplace(std::chrono::milliseconds(500), [this] {
        if (m_cap) {
            m_cap->charge();
        }
        m_session.run("DO 0");
    });
}

RunTable::~RunTable() {
    m_heartbeat.reset();
    drop(m_name);
}

std::vector<std::string> RunTable::runPaced(std::string statement) {
    if (m_cap) {
        m_cap->awaitPaced();
    }
    // Connecting has the usual, short limit.
    m_session.run("");
    return m_session.run(std::move(statement), setUpStatementLimit);
}

void RunTable::dropAbandoned() {
    for (const std::string& table : runPaced(fmt::format("SHOW TABLES LIKE '{}%'", tablePrefix))) {
        if (table.starts_with(tablePrefix) && isRunName(table.substr(tablePrefix.size())) &&
            runPaced(fmt::format("SELECT IS_FREE_LOCK('{}')", table)).at(0) == "1") {
            drop(table);
        }
    }
}

void RunTable::fill(std::int64_t rows, const std::stop_token& stop) {
    for (std::int64_t first = 1; first <= rows; first += rowsPerInsert) {
        checkNotStopped(stop);
        std::string insert = fmt::format("INSERT INTO {} (id) VALUES ({})", m_name, first);
        for (std::int64_t id = first + 1; id < first + rowsPerInsert && id <= rows; ++id) {
            fmt::format_to(std::back_inserter(insert), ",({})", id);
        }
        runPaced(std::move(insert));
    }
}

void RunTable::drop(const std::string& table) {
    try {
        runPaced("DROP TABLE IF EXISTS " + table);
    } catch (const Error&) {
        return; // A later run tries again.
    }
}

} // namespace cachestorm
