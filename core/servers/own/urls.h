#pragma once

#include "core/database/mysql_connection.h"

namespace cachestorm {

// These take a user or password that the URL leaves out from the environment. They throw Error,
// which never quotes the URL, as it may hold a password.

/// redis[s]://[USER[:PASSWORD]@]HOST[:PORT][/DB], or
/// redis[s]+sentinel://[USER[:PASSWORD]@]HOST[:PORT][,HOST[:PORT]...]/PRIMARY[/DB]
RedisAddress parseRedisUrl(std::string_view url, const std::string& caFile = {});
/// mysql[s]://[USER[:PASSWORD]@]HOST[:PORT]/DATABASE
MysqlAddress parseMysqlUrl(std::string_view url, const std::string& caFile = {});

} // namespace cachestorm
