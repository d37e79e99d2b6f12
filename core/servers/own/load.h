#pragma once

#include "core/scenario/scenario.h"

namespace cachestorm {

/// The most connections that a variant's reads may have to the user's database: twice its pools at
/// their largest, since a query that a node has given up keeps its connection.
std::size_t mostDatabaseReaders(const Variant& variant);

/// What a run will ask of the servers that are named, for the user to agree to. An empty name
/// leaves that server out.
Message describeLoad(const std::vector<Variant>& variants, const std::string& redis,
                     const std::string& database, std::int64_t maxCommands);

} // namespace cachestorm
