#include "core/database/sqlite_database.h"

#include "core/runtime/lifetime.h"
#include "core/sqlite/sqlite.h"
#include "core/text/message.h"

#include <fmt/format.h>

namespace cachestorm {
namespace {

Sqlite withProducts(std::int64_t rows) {
    Sqlite database = Sqlite::inMemory();
    database.execute("PRAGMA journal_mode = OFF;"
                     "CREATE TABLE product (id INTEGER PRIMARY KEY, version INTEGER NOT NULL);"
                     "INSERT INTO product VALUES (1, 1)");
    // Doubling is several times faster than a recursive query.
    for (std::int64_t filled = 1; filled < rows; filled *= 2) {
        database.execute(fmt::format("INSERT INTO product (version) SELECT 1 FROM product LIMIT {}",
                                     std::min(filled, rows - filled)));
    }
    return database;
}

class SqliteDatabase final : public Database {
public:
    SqliteDatabase(Loop& loop, std::int64_t rows)
        : m_loop(loop), m_database(withProducts(rows)),
          m_select(m_database.prepare("SELECT version FROM product WHERE id = ?1")),
          m_update(m_database.prepare("UPDATE product SET version = ?2 WHERE id = ?1")) {}

    void read(KeyId key, Duration takes, Callback done) override {
        answer(m_select.run(key), takes, std::move(done));
    }

    void bump(KeyId key, Callback done) override {
        std::optional<std::int64_t> version = m_select.run(key);
        if (version) {
            m_update.run(key, ++*version);
        }
        answer(version, {}, std::move(done));
    }

    void store(KeyId key, std::uint32_t version, Callback done) override {
        const std::optional<std::int64_t> replaced = m_select.run(key);
        m_update.run(key, version);
        answer(replaced, {}, std::move(done));
    }

    [[nodiscard]] std::string readStatement(KeyId key) const override {
        return fmt::format("SELECT version FROM product WHERE id = {}", raw(key));
    }

private:
    void answer(std::optional<std::int64_t> version, Duration delay, Callback done) {
        QueryResult result{version ? QueryResult::Kind::Row : QueryResult::Kind::NoRow,
                           static_cast<std::uint32_t>(version.value_or(0))};
        m_loop.after(delay, m_lifetime.guard([result = std::move(result), done = std::move(done)] {
            done(result);
        }));
    }

    Loop& m_loop;
    Sqlite m_database;
    Statement m_select;
    Statement m_update;
    Lifetime m_lifetime;
};

} // namespace

std::unique_ptr<Database> openSqlite(Loop& loop, std::int64_t rows) {
    try {
        return std::make_unique<SqliteDatabase>(loop, rows);
    } catch (const SqliteFailure& failure) {
        throw serverError(Message::tr("SQLite could not set up the table (%1). Try fewer keys.")
                              .arg(failure.what()));
    }
}

} // namespace cachestorm
