#include "core/service/sql_statement.h"

#include "core/text/words.h"

#include <algorithm>
#include <cctype>

namespace cachestorm {

namespace {

bool isSqlWordLetter(unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '$' || letter >= 0x80;
}

std::size_t lengthThrough(std::string_view sql, std::string_view closing) {
    const std::size_t found = sql.find(closing, 1);
    return found == std::string_view::npos ? sql.size() : found + closing.size();
}

/// The length of the token that `sql` starts with.
std::size_t sqlTokenLength(std::string_view sql) {
    if (sql.starts_with("/*")) {
        return lengthThrough(sql, "*/");
    }
    if (sql.starts_with("-- ") || sql.starts_with('#')) {
        return lengthThrough(sql, "\n");
    }
    std::size_t length = 1;
    if (sql[0] == '\'' || sql[0] == '"' || sql[0] == '`') {
        while (length < sql.size() && sql[length] != sql[0]) {
            length += sql[length] == '\\' ? 2 : 1;
        }
        return std::min(length + 1, sql.size());
    }
    while (isSqlWordLetter(sql[0]) && length < sql.size() && isSqlWordLetter(sql[length])) {
        ++length;
    }
    return length;
}

} // namespace

bool SqlStatement::readsTable() const {
    const bool selects = shape.starts_with("select ") || shape.starts_with("with ") ||
                         shape.starts_with("( select ");
    return selects && shape.find(" from ") != std::string::npos &&
           shape.find(" from dual ") == std::string::npos &&
           shape.find(" information_schema ") == std::string::npos;
}

SqlStatement parseSql(std::string_view sql) {
    SqlStatement statement;
    while (!sql.empty()) {
        const std::string_view token = sql.substr(0, sqlTokenLength(sql));
        sql.remove_prefix(token.size());
        const unsigned char first = token[0];
        if (std::isspace(first) != 0 || first == '#' || token.starts_with("/*") ||
            token.starts_with("-- ")) {
            continue;
        }
        if (first == '?') {
            statement.parameters.push_back(statement.values.size());
            statement.values.emplace_back();
        } else if (first == '\'' || first == '"') {
            statement.values.emplace_back(token.substr(1, token.size() - 2));
        } else if (std::isdigit(first) != 0) {
            statement.values.emplace_back(token);
        } else {
            statement.shape += folded(token) + ' ';
            continue;
        }
        statement.shape += "? ";
    }
    return statement;
}

} // namespace cachestorm
