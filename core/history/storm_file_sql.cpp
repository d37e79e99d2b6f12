#include "core/history/storm_file/format.h"

#include <sqlite3.h>

namespace cachestorm::storm_file {

SqlFile::SqlFile(const std::filesystem::path& file, Mode mode)
    : m_database(nullptr, sqlite3_close) {
    // An absolute path cannot be mistaken for a "file:" URI.
    const std::u8string name = std::filesystem::absolute(file).u8string();
    const int access =
        mode == Mode::Read ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    sqlite3* database = nullptr;
    const int status = sqlite3_open_v2(reinterpret_cast<const char*>(name.c_str()), &database,
                                       access | SQLITE_OPEN_NOMUTEX, nullptr);
    m_database.reset(database);
    if (status != SQLITE_OK) {
        throw SqlFailure(sqlite3_errstr(status));
    }
    if (mode == Mode::Read) {
        // A stranger's file may hold data, but nothing that runs.
        sqlite3_db_config(database, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
        sqlite3_db_config(database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, nullptr);
        sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, nullptr);
        sqlite3_drop_modules(database, nullptr);
        sqlite3_limit(database, SQLITE_LIMIT_LENGTH, static_cast<int>(largestFrame));
        execute("PRAGMA cell_size_check = ON");
    }
}

void SqlFile::execute(const std::string& sql) {
    if (sqlite3_exec(m_database.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
        throw SqlFailure(sqlite3_errmsg(m_database.get()));
    }
}

Statement::Statement(sqlite3* database, const std::string& sql)
    : m_statement(nullptr, sqlite3_finalize) {
    sqlite3_stmt* statement = nullptr;
    if (sqlite3_prepare_v2(database, sql.c_str(), -1, &statement, nullptr) != SQLITE_OK) {
        throw SqlFailure(sqlite3_errmsg(database));
    }
    m_statement.reset(statement);
}

bool Statement::nextRow() {
    m_column = 0;
    const int status = sqlite3_step(m_statement.get());
    if (status != SQLITE_ROW && status != SQLITE_DONE) {
        throw SqlFailure(sqlite3_errstr(status));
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

std::uint64_t Statement::number(std::uint64_t most) {
    const bool whole = sqlite3_column_type(m_statement.get(), m_column) == SQLITE_INTEGER;
    const auto value =
        static_cast<std::uint64_t>(sqlite3_column_int64(m_statement.get(), m_column++));
    if (!whole || value > most) {
        throw Damaged();
    }
    return value;
}

Time Statement::time(Time latest) {
    return Time(number(static_cast<std::uint64_t>(latest.count())));
}

std::string_view Statement::bytes() {
    const auto* data = static_cast<const char*>(sqlite3_column_blob(m_statement.get(), m_column));
    const auto size = static_cast<std::size_t>(sqlite3_column_bytes(m_statement.get(), m_column++));
    return data == nullptr ? std::string_view() : std::string_view(data, size);
}

} // namespace cachestorm::storm_file
