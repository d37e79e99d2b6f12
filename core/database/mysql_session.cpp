#include "core/database/mysql_session.h"

#include <errmsg.h>
#include <mysqld_error.h>

#include <optional>

namespace cachestorm {

namespace {

/// MySQL's ER_SECURE_TRANSPORT_REQUIRED, which not every version of MariaDB's headers has.
constexpr unsigned secureTransportRequired = 3159;

// A server answers a missing TLS or client certificate exactly as it answers a wrong password.
// Its own words name the user, which may be a misplaced password.
Message refusedLogin(const MysqlAddress& address) {
    return (address.tls
                ? Message::tr("The database at %1 refused the login. Either the user name or "
                              "password is wrong, or this user needs a client certificate (REQUIRE "
                              "X509), which CacheStorm cannot send.")
                : Message::tr("The database at %1 refused the login. Either this user must connect "
                              "over TLS (REQUIRE SSL), so that the address must start with "
                              "mysqls://, or the user name or password is wrong."))
        .arg(address.endpoint.text());
}

} // namespace

bool isServerFull(const SqlResult& result) {
    return result.errorCode == ER_CON_COUNT_ERROR ||
           result.errorCode == ER_TOO_MANY_USER_CONNECTIONS ||
           result.errorCode == ER_USER_LIMIT_REACHED;
}

Error explainSqlFailure(const MysqlAddress& address, const SqlResult& result) {
    const auto about = [&](const Message& message) {
        return serverError(message.arg(address.endpoint.text()).arg(result.error));
    };
    if (isServerFull(result)) {
        return about(Message::tr("The database at %1 allows too few connections (%2). Lower "
                                 "database.pool or app.nodes, or run fewer variants."));
    }
    switch (result.errorCode) {
    case ER_ACCESS_DENIED_ERROR:
    case ER_ACCESS_DENIED_NO_PASSWORD_ERROR:
        return serverError(refusedLogin(address));
    case secureTransportRequired:
        return about(Message::tr(
            "The database at %1 accepts only TLS (%2). Start the address with mysqls://."));
    case CR_CONNECTION_ERROR:
    case CR_CONN_HOST_ERROR:
    case CR_UNKNOWN_HOST:
        return about(Message::tr("Could not connect to the database at %1 (%2). Check the host "
                                 "and port, and that the server is running."));
    case CR_SSL_CONNECTION_ERROR:
        return about(Message::tr("TLS with the database at %1 failed (%2). Check the host name "
                                 "and the CA file."));
    case ER_BAD_DB_ERROR:
    case ER_DBACCESS_DENIED_ERROR:
    case ER_TABLEACCESS_DENIED_ERROR:
        return about(Message::tr("The database at %1 refused: %2. The address must name a "
                                 "database in which this user may create and drop a table."));
    default:
        return about(Message::tr("The database at %1 failed: %2"));
    }
}

Error mysqlSilence(const MysqlAddress& address) {
    return serverError(Message::tr("The database at %1 did not answer in time. Check the address, "
                                   "and any firewall on the way.")
                           .arg(address.endpoint.text()));
}

std::vector<std::string> MysqlSession::run(std::string statement, Duration limit) {
    if (!m_connection) {
        m_connection = std::make_unique<MysqlConnection>(m_loop, m_address);
    }
    std::optional<SqlResult> answer;
    m_connection->run(std::move(statement), [&](const SqlResult& result) { answer = result; });
    if (!m_loop.runUntil([&] { return answer.has_value(); }, limit)) {
        m_connection.reset();
        throw mysqlSilence(m_address);
    }
    if (answer->failed()) {
        throw explainSqlFailure(m_address, *answer);
    }
    return std::move(answer->values);
}

std::string MysqlSession::version() {
    const std::string full = run("SELECT VERSION()").at(0);
    return (full.find("MariaDB") != std::string::npos ? "MariaDB " : "MySQL ") +
           full.substr(0, full.find('-'));
}

} // namespace cachestorm
