#pragma once

#include "core/scenario/ids.h"
#include "core/text/units.h"

#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>

struct sqlite3;
struct sqlite3_stmt;

namespace cachestorm {

/// SQLite refused; `what()` is its reason. Anything here may throw it.
class SqliteFailure : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Blob {
    std::string bytes;
};

class Statement {
public:
    Statement(sqlite3* database, const std::string& sql);

    /// Runs it with these values, and gives the number in its first row, if it has one.
    /// `never` is stored as NULL.
    template <typename... Values> std::optional<std::int64_t> run(const Values&... values) {
        m_column = 0;
        (bind(values), ...);
        const std::optional<std::int64_t> first = nextRow() ? integer() : std::nullopt;
        reset();
        return first;
    }

    bool nextRow();
    // These read a row's columns from left to right.
    /// None if the column holds anything else.
    std::optional<std::int64_t> integer();
    /// Valid until the next row.
    std::string_view bytes();

private:
    void bind(std::int64_t value);
    void bind(Time value);
    void bind(std::string_view text);
    void bind(const Blob& blob);
    template <typename Id>
        requires std::is_enum_v<Id>
    void bind(Id id) {
        bind(static_cast<std::int64_t>(raw(id)));
    }
    void reset();

    std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> m_statement;
    int m_column = 0;
};

/// A connection, for one thread.
class Sqlite {
public:
    static Sqlite inMemory();
    static Sqlite creating(const std::filesystem::path& file);
    /// For a stranger's file, which may hold data but nothing that runs.
    static Sqlite reading(const std::filesystem::path& file, std::size_t longestValue);

    void execute(const std::string& sql);
    [[nodiscard]] Statement prepare(const std::string& sql) { return {m_database.get(), sql}; }

private:
    Sqlite(const std::string& name, int access);

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> m_database;
};

/// "SQLite 3.40.1"
std::string sqliteVersion();

} // namespace cachestorm
