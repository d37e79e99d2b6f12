#pragma once

#include "core/redis/address.h"
#include "core/runtime/loop.h"
#include "core/text/message.h"

namespace cachestorm {

struct MysqlAddress {
    Endpoint endpoint;
    std::string user;
    std::string password;
    std::string database;
    bool tls = false;
    std::string caFile;
};

struct SqlResult {
    unsigned errorCode = 0;
    std::string error;
    /// The first column of each row; NULL is empty.
    std::vector<std::string> values;
    std::uint64_t matchedRows = 0;
    std::uint64_t lastInsertId = 0;

    [[nodiscard]] bool failed() const { return errorCode != 0; }
};

/// One connection to MySQL or MariaDB that never blocks its loop. Destroying it calls nothing.
class MysqlConnection {
public:
    using Callback = std::function<void(const SqlResult&)>;

    /// The address outlives it.
    MysqlConnection(Loop& loop, const MysqlAddress& address);
    ~MysqlConnection();

    /// One at a time. It connects first if it must; an empty statement does only that.
    void run(std::string statement, Callback done);

private:
    class Driver;
    std::shared_ptr<Driver> m_driver;
};

} // namespace cachestorm
