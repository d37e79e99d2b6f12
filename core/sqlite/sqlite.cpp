#include "core/sqlite/sqlite.h"

#include "core/text/paths.h"

#include <sqlite3.h>

namespace cachestorm {

Sqlite::Sqlite(const std::string& name, int access) : m_database(nullptr, sqlite3_close) {
    sqlite3* database = nullptr;
    const int status =
        sqlite3_open_v2(name.c_str(), &database, access | SQLITE_OPEN_NOMUTEX, nullptr);
    m_database.reset(database);
    if (status != SQLITE_OK) {
        throw SqliteFailure(sqlite3_errstr(status));
    }
}

Sqlite Sqlite::inMemory() {
    return {":memory:", SQLITE_OPEN_READWRITE};
}

// An absolute path cannot be mistaken for a "file:" URI.
Sqlite Sqlite::creating(const std::filesystem::path& file) {
    return {utf8Of(std::filesystem::absolute(file)), SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE};
}

Sqlite Sqlite::reading(const std::filesystem::path& file, std::size_t longestValue) {
    Sqlite opened(utf8Of(std::filesystem::absolute(file)), SQLITE_OPEN_READONLY);
    sqlite3* database = opened.m_database.get();
    sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
    sqlite3_db_config(database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
    sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
    sqlite3_drop_modules(database, nullptr);
    sqlite3_limit(database, SQLITE_LIMIT_LENGTH, static_cast<int>(longestValue));
    opened.execute("PRAGMA cell_size_check = ON");
    return opened;
}

void Sqlite::execute(const std::string& sql) {
    if (sqlite3_exec(m_database.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        throw SqliteFailure(sqlite3_errmsg(m_database.get()));
    }
}

Statement::Statement(sqlite3* database, const std::string& sql)
    : m_statement(nullptr, sqlite3_finalize) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(database, sql.c_str(), -1, &statement, nullptr) != SQLITE_OK) {
        throw SqliteFailure(sqlite3_errmsg(database));
    }
    m_statement.reset(statement);
}

bool Statement::nextRow() {
    m_column = 0;
    const int status = sqlite3_step(m_statement.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE) {
        throw SqliteFailure(sqlite3_errstr(status));
    }
    return status == SQLITE_ROW;
}

void Statement::reset() {
    sqlite3_reset(m_statement.get());
}

void Statement::bind(std::int64_t value) {
    sqlite3_bind_int64(m_statement.get(), ++m_column, value);
}

void Statement::bind(Time value) {
    if (value == never) {
        sqlite3_bind_null(m_statement.get(), ++m_column);
    } else {
        bind(value.count());
    }
}

// Values outlive the statement's run, so SQLite need not copy them.
void Statement::bind(std::string_view text) {
    sqlite3_bind_text64(m_statement.get(), ++m_column, text.empty() ? "" : text.data(), text.size(),
                        nullptr, SQLITE_UTF8);
}

void Statement::bind(const Blob& blob) {
    sqlite3_bind_blob64(m_statement.get(), ++m_column, blob.bytes.data(), blob.bytes.size(),
                        nullptr);
}

std::optional<std::int64_t> Statement::integer() {
    const bool whole = sqlite3_column_type(m_statement.get(), m_column) == SQLITE_INTEGER;
    const std::int64_t value = sqlite3_column_int64(m_statement.get(), m_column++);
    return whole ? std::optional(value) : std::nullopt;
}

std::string_view Statement::bytes() {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(m_statement.get(), m_column));
    const auto size = static_cast<std::size_t>(sqlite3_column_bytes(m_statement.get(), m_column++));
    return data == nullptr ? std::string_view() : std::string_view(data, size);
}

std::string sqliteVersion() {
    return std::string("SQLite ") + sqlite3_libversion();
}

} // namespace cachestorm
