#pragma once

#include "core/database/database.h"
#include "core/database/mysql_connection.h"
#include "core/redis/command_cap.h"

namespace cachestorm {

struct MysqlOptions {
    MysqlAddress address;
    std::string table; ///< It exists, with its rows.
    std::size_t readersAtFirst = 0;
    /// More are opened as reads need them. Past this a read fails, as on a server that is full.
    std::size_t mostReaders = 0;
    std::shared_ptr<CommandCap> cap;
    /// Called when the server turns a further connection away. The scenario does not explain such a
    /// failure, so the run's results would mislead.
    std::function<void(const Error&)> onServerFull;
};

/// Turns the loop until the connections are open. Throws Error.
std::unique_ptr<Database> openMysql(Loop& loop, MysqlOptions options);

} // namespace cachestorm
