#include "core/database/sqlite_database.h"

#include "core/runtime/lifetime.h"
#include "core/text/message.h"

#include <fmt/format.h>
#include <sqlite3.h>

namespace cachestorm {
namespace {

class SqliteDatabase final : public Database {
public:
    SqliteDatabase(Loop& loop, std::int64_t rows) : m_loop(loop) {
        sqlite3* handle = nullptr;
        const int opened = sqlite3_open_v2(":memory:", &handle,
                                           SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
        m_handle.reset(handle);
        check(opened);
        execute("PRAGMA journal_mode = OFF;"
                "CREATE TABLE product (id INTEGER PRIMARY KEY, version INTEGER NOT NULL);"
                "INSERT INTO product VALUES (1, 1)");
        // Doubling is several times faster than a recursive query.
        for (std::int64_t filled = 1; filled < rows; filled *= 2) {
            execute(fmt::format("INSERT INTO product (version) SELECT 1 FROM product LIMIT {}",
                                std::min(filled, rows - filled)));
        }
        m_select = prepare("SELECT version FROM product WHERE id = ?1");
        m_update = prepare("UPDATE product SET version = ?2 WHERE id = ?1");
    }

    void read(KeyId key, Duration takes, Callback done) override {
        answer(run(m_select, key), takes, std::move(done));
    }

    void bump(KeyId key, Callback done) override {
        QueryResult result = run(m_select, key);
        if (result.kind == QueryResult::Kind::Row) {
            update(key, ++result.version, result);
        }
        answer(std::move(result), {}, std::move(done));
    }

    void store(KeyId key, std::uint32_t version, Callback done) override {
        QueryResult result = run(m_select, key);
        if (result.kind == QueryResult::Kind::Row) {
            update(key, version, result);
        }
        answer(std::move(result), {}, std::move(done));
    }

    [[nodiscard]] std::string readStatement(KeyId key) const override {
        return fmt::format("SELECT version FROM product WHERE id = {}", raw(key));
    }

private:
    struct Closer {
        void operator()(sqlite3* handle) const { sqlite3_close(handle); }
        void operator()(sqlite3_stmt* statement) const { sqlite3_finalize(statement); }
    };
    using Statement = std::unique_ptr<sqlite3_stmt, Closer>;

    void check(int status) const {
        if (status != SQLITE_OK) {
            throw serverError(Message::tr("SQLite could not set up the table (%1). Try fewer keys.")
                                  .arg(sqlite3_errmsg(m_handle.get())));
        }
    }

    void execute(const std::string& sql) {
        check(sqlite3_exec(m_handle.get(), sql.c_str(), nullptr, nullptr, nullptr));
    }

    Statement prepare(const char* sql) {
        sqlite3_stmt* statement = nullptr;
        check(sqlite3_prepare_v2(m_handle.get(), sql, -1, &statement, nullptr));
        return Statement(statement);
    }

    QueryResult run(const Statement& statement, KeyId key) {
        sqlite3_bind_int64(statement.get(), 1, static_cast<sqlite3_int64>(raw(key)));
        QueryResult result;
        const int status = sqlite3_step(statement.get());
        if (status == SQLITE_ROW) {
            result.kind = QueryResult::Kind::Row;
            result.version = static_cast<std::uint32_t>(sqlite3_column_int64(statement.get(), 0));
        } else if (status == SQLITE_DONE) {
            result.kind = QueryResult::Kind::NoRow;
        } else {
            result.error = sqlite3_errmsg(m_handle.get());
        }
        sqlite3_reset(statement.get());
        return result;
    }

    /// Replaces `result` if it fails.
    void update(KeyId key, std::uint32_t version, QueryResult& result) {
        sqlite3_bind_int64(m_update.get(), 2, version);
        if (QueryResult written = run(m_update, key); written.kind == QueryResult::Kind::Error) {
            result = std::move(written);
        }
    }

    void answer(QueryResult result, Duration delay, Callback done) {
        m_loop.after(delay, m_lifetime.guard([result = std::move(result), done = std::move(done)] {
            done(result);
        }));
    }

    Loop& m_loop;
    std::unique_ptr<sqlite3, Closer> m_handle;
    Statement m_select;
    Statement m_update;
    Lifetime m_lifetime;
};

} // namespace

std::string sqliteVersion() {
    return fmt::format("SQLite {}", sqlite3_libversion());
}

std::unique_ptr<Database> openSqlite(Loop& loop, std::int64_t rows) {
    return std::make_unique<SqliteDatabase>(loop, rows);
}

} // namespace cachestorm
