#pragma once

#include "core/text/enums.h"

#include <cstdint>

namespace cachestorm {

/// A row's id, from 1. Ids above `traffic.keys` have no row. `Global` names the one lock of
/// `lock.scope = "global"`.
enum class KeyId : std::uint64_t { Global = 0, Hot = 1 };
/// From 1 in order of arrival. A background job has the id of the request that started it.
enum class RequestId : std::uint64_t { None = 0 };
/// From 1, as in a scenario's `node = N`.
enum class NodeId : std::uint16_t { None = 0 };
/// From 0: a variant's Redis data servers.
enum class ServerId : std::uint8_t {};
/// From 1: one request's claim on one lock, from its first try to its unlock.
enum class HolderId : std::uint32_t { None = 0 };

} // namespace cachestorm
