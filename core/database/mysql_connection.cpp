#include "core/database/mysql_connection.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <errmsg.h>
#include <mysql.h>

#include <utility>

namespace cachestorm {

/// Drives the library's start and continue calls from the loop.
class MysqlConnection::Driver : public std::enable_shared_from_this<Driver> {
public:
    Driver(Loop& loop, const MysqlAddress& address)
        : m_loop(loop), m_address(address), m_socket(loop.io()) {}
    ~Driver() { disconnect(); }

    void run(std::string statement, Callback done) {
        m_statement = std::move(statement);
        m_done = std::move(done);
        m_mysql != nullptr ? query() : connect();
    }

private:
    using Socket = boost::asio::ip::tcp::socket;
    enum class Stage : std::uint8_t { Connecting, Querying, Fetching };

    void connect() {
        m_mysql = mysql_init(nullptr);
        const unsigned protocol = MYSQL_PROTOCOL_TCP;
        const unsigned localFiles = 0;
        const my_bool tls = m_address.tls ? 1 : 0;
        mysql_options(m_mysql, MYSQL_OPT_NONBLOCK, nullptr);
        mysql_options(m_mysql, MYSQL_OPT_PROTOCOL, &protocol);
        mysql_options(m_mysql, MYSQL_OPT_LOCAL_INFILE, &localFiles);
        mysql_options(m_mysql, MYSQL_OPT_SSL_ENFORCE, &tls);
        mysql_options(m_mysql, MYSQL_OPT_SSL_VERIFY_SERVER_CERT, &tls);
        mysql_options(m_mysql, MYSQL_SET_CHARSET_NAME, "utf8mb4");
        mysql_options(m_mysql, MYSQL_INIT_COMMAND, "SET autocommit = 1");
        if (m_address.tls && !m_address.caFile.empty()) {
            mysql_options(m_mysql, MYSQL_OPT_SSL_CA, m_address.caFile.c_str());
        }
        m_stage = Stage::Connecting;
        proceed(mysql_real_connect_start(&m_connected, m_mysql, m_address.endpoint.host.c_str(),
                                         m_address.user.c_str(), m_address.password.c_str(),
                                         m_address.database.c_str(), m_address.endpoint.port,
                                         nullptr, CLIENT_FOUND_ROWS));
    }

    // The library's TLS handshake leaves the socket blocking, and a slow query would stop the loop.
    void onConnected() {
        borrowSocket();
        m_socket.native_non_blocking(true, m_ignored);
        m_socket.release(m_ignored);
        query();
    }

    void query() {
        if (m_statement.empty()) {
            finish({});
            return;
        }
        m_stage = Stage::Querying;
        proceed(mysql_real_query_start(&m_status, m_mysql, m_statement.data(), m_statement.size()));
    }

    int resume(int ready) {
        switch (m_stage) {
        case Stage::Connecting:
            return mysql_real_connect_cont(&m_connected, m_mysql, ready);
        case Stage::Querying:
            return mysql_real_query_cont(&m_status, m_mysql, ready);
        default:
            return mysql_store_result_cont(&m_rows, m_mysql, ready);
        }
    }

    void proceed(int waitsFor) {
        if (waitsFor != 0) {
            await((waitsFor & MYSQL_WAIT_WRITE) != 0 ? MYSQL_WAIT_WRITE : MYSQL_WAIT_READ);
        } else if (m_stage == Stage::Connecting) {
            m_connected != nullptr ? onConnected() : fail();
        } else if (mysql_errno(m_mysql) != 0) {
            fail();
        } else if (m_stage == Stage::Querying) {
            m_stage = Stage::Fetching;
            proceed(mysql_store_result_start(&m_rows, m_mysql));
        } else {
            collect();
        }
    }

    // The socket is the library's, which may close or replace it, so it is held only for a wait.
    void borrowSocket() {
        m_socket.assign(boost::asio::ip::tcp::v4(), mysql_get_socket(m_mysql), m_ignored);
    }

    void await(int event) {
        borrowSocket();
        m_socket.async_wait(event == MYSQL_WAIT_WRITE ? Socket::wait_write : Socket::wait_read,
                            [weak = weak_from_this(), event](const boost::system::error_code&) {
                                if (const auto self = weak.lock()) {
                                    self->m_socket.release(self->m_ignored);
                                    self->proceed(self->resume(event));
                                }
                            });
    }

    void collect() {
        SqlResult result{.matchedRows = mysql_affected_rows(m_mysql),
                         .lastInsertId = mysql_insert_id(m_mysql)};
        if (m_rows != nullptr) {
            while (MYSQL_ROW row = mysql_fetch_row(m_rows)) {
                result.values.emplace_back(row[0] != nullptr ? row[0] : "");
            }
            mysql_free_result(std::exchange(m_rows, nullptr));
        }
        finish(std::move(result));
    }

    void fail() {
        const unsigned code = mysql_errno(m_mysql);
        SqlResult result{.errorCode = code != 0 ? code : CR_UNKNOWN_ERROR,
                         .error = mysql_error(m_mysql)};
        disconnect();
        finish(std::move(result));
    }

    void finish(SqlResult result) {
        m_loop.after({}, [weak = weak_from_this(), result = std::move(result)] {
            if (const auto self = weak.lock()) {
                std::exchange(self->m_done, nullptr)(result);
            }
        });
    }

    void disconnect() {
        m_socket.release(m_ignored);
        mysql_close(std::exchange(m_mysql, nullptr));
    }

    Loop& m_loop;
    const MysqlAddress& m_address;
    Socket m_socket;
    boost::system::error_code m_ignored;
    MYSQL* m_mysql = nullptr;
    Stage m_stage = Stage::Connecting;
    MYSQL* m_connected = nullptr;
    int m_status = 0;
    MYSQL_RES* m_rows = nullptr;
    std::string m_statement;
    Callback m_done;
};

MysqlConnection::MysqlConnection(Loop& loop, const MysqlAddress& address)
    : m_driver(std::make_shared<Driver>(loop, address)) {}

MysqlConnection::~MysqlConnection() = default;

void MysqlConnection::run(std::string statement, Callback done) {
    m_driver->run(std::move(statement), std::move(done));
}

} // namespace cachestorm
