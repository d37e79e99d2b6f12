#include "core/database/mysql_database.h"

#include "core/database/mysql_session.h"
#include "core/runtime/lifetime.h"
#include "core/text/words.h"

#include <fmt/format.h>

#include <deque>
#include <optional>

namespace cachestorm {
namespace {

/// A burst of connections would overflow the server's backlog, and then wait a second.
constexpr std::size_t connectsAtOnce = 16;

class MysqlDatabase final : public Database {
public:
    MysqlDatabase(Loop& loop, MysqlOptions options)
        : m_loop(loop), m_options(std::move(options)), m_writer(loop, m_options.address) {}

    void connectAll() {
        std::size_t opening = 0;
        std::optional<SqlResult> failure;
        const auto open = [&](MysqlConnection& connection) {
            ++opening;
            connection.run("", [&](const SqlResult& result) {
                --opening;
                if (result.failed()) {
                    failure = result;
                }
            });
        };
        open(m_writer);
        do {
            while (opening < connectsAtOnce && m_readers.size() < m_options.readersAtFirst) {
                m_idle.push_back(&m_readers.emplace_back(m_loop, m_options.address));
                open(m_readers.back());
            }
            if (!m_loop.runUntil([&] { return opening == 0 || failure; },
                                 MysqlSession::usualLimit)) {
                throw mysqlSilence(m_options.address);
            }
            if (failure) {
                throw explainSqlFailure(m_options.address, *failure);
            }
        } while (m_readers.size() < m_options.readersAtFirst);
    }

    void read(KeyId key, Duration takes, Callback done) override {
        if (m_idle.empty() && m_readers.size() < m_options.mostReaders) {
            m_idle.push_back(&m_readers.emplace_back(m_loop, m_options.address));
        }
        if (m_idle.empty()) {
            m_loop.after({}, m_lifetime.guard([done = std::move(done)] {
                done({.error = "Too many connections"});
            }));
            return;
        }
        MysqlConnection* reader = m_idle.back();
        m_idle.pop_back();
        const Time due = m_loop.now() + takes;
        run(*reader, readStatement(key),
            [this, reader, due, done = std::move(done)](const SqlResult& selected) {
                if (isServerFull(selected)) {
                    m_options.onServerFull(explainSqlFailure(m_options.address, selected));
                }
                sleepUntil(*reader, due, rowIn(selected), done);
            });
    }

    // LAST_INSERT_ID(x) hands x back with the answer, which makes each write one statement.
    void bump(KeyId key, Callback done) override {
        write(key, "LAST_INSERT_ID(version + 1)", std::move(done));
    }

    void store(KeyId key, std::uint32_t version, Callback done) override {
        write(key, fmt::format("LAST_INSERT_ID(version) * 0 + {}", version), std::move(done));
    }

    [[nodiscard]] std::string readStatement(KeyId key) const override {
        return fmt::format("SELECT version FROM {} WHERE id = {}", m_options.table, raw(key));
    }

private:
    struct Write {
        std::string statement;
        Callback done;
    };

    static QueryResult outcomeOf(const SqlResult& result, bool found, std::uint64_t version) {
        if (result.failed()) {
            return {.error = result.error};
        }
        return {found ? QueryResult::Kind::Row : QueryResult::Kind::NoRow,
                static_cast<std::uint32_t>(version)};
    }

    static QueryResult rowIn(const SqlResult& result) {
        const bool found = !result.values.empty();
        return outcomeOf(result, found, found ? numberIn<std::uint32_t>(result.values[0]) : 0);
    }

    void run(MysqlConnection& connection, std::string statement, MysqlConnection::Callback done) {
        if (m_options.cap && !m_options.cap->admit()) {
            m_loop.after({}, m_lifetime.guard([done = std::move(done)] {
                done({.errorCode = 1, .error = "Not sent: over --max-commands"});
            }));
        } else {
            connection.run(std::move(statement), std::move(done));
        }
    }

    // A statement of its own: inside the SELECT it would hold a lock that DROP TABLE waits for.
    void sleepUntil(MysqlConnection& reader, Time due, const QueryResult& row,
                    const Callback& done) {
        const auto finish = [this, &reader, row, done](const SqlResult& slept) {
            m_idle.push_back(&reader);
            done(slept.failed() ? rowIn(slept) : row);
        };
        const Duration left = due - m_loop.now();
        if (left <= Duration::zero() || row.kind == QueryResult::Kind::Error) {
            finish({});
        } else {
            run(reader, fmt::format("DO SLEEP({:.6f})", toSeconds(left)), finish);
        }
    }

    void write(KeyId key, std::string_view value, Callback done) {
        m_writes.push_back({fmt::format("UPDATE {} SET version = {} WHERE id = {}", m_options.table,
                                        value, raw(key)),
                            std::move(done)});
        if (m_writes.size() == 1) {
            writeNext();
        }
    }

    void writeNext() {
        run(m_writer, m_writes.front().statement, [this](const SqlResult& result) {
            const Callback done = std::move(m_writes.front().done);
            m_writes.pop_front();
            if (!m_writes.empty()) {
                writeNext();
            }
            done(outcomeOf(result, result.matchedRows > 0, result.lastInsertId));
        });
    }

    Loop& m_loop;
    MysqlOptions m_options;
    MysqlConnection m_writer;
    std::deque<Write> m_writes;
    std::deque<MysqlConnection> m_readers;
    std::vector<MysqlConnection*> m_idle;
    Lifetime m_lifetime;
};

} // namespace

std::unique_ptr<Database> openMysql(Loop& loop, MysqlOptions options) {
    auto database = std::make_unique<MysqlDatabase>(loop, std::move(options));
    database->connectAll();
    return database;
}

} // namespace cachestorm
