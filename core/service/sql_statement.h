#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cachestorm {

/// A statement split into what stays the same from row to row, and what differs.
struct SqlStatement {
    /// In lower case, without comments, and with "?" for each value.
    std::string shape;
    /// The values in order. A prepared statement's are empty until it is executed.
    std::vector<std::string> values;
    /// Which of the values are a prepared statement's parameters.
    std::vector<std::size_t> parameters;

    /// False for a driver's own "SELECT 1" or "SELECT @@version".
    [[nodiscard]] bool readsTable() const;
};

/// Takes any bytes.
SqlStatement parseSql(std::string_view sql);

} // namespace cachestorm
