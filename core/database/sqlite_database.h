#pragma once

#include "core/database/database.h"

namespace cachestorm {

/// A table of that many rows, in memory. Throws Error.
std::unique_ptr<Database> openSqlite(Loop& loop, std::int64_t rows);

} // namespace cachestorm
