#pragma once

#include "core/text/enums.h"

#include <cstdint>
#include <string>

namespace cachestorm {

/// A row's id, from 1. Ids above `traffic.keys` have no row. `Global` names the one lock of
/// `lock.scope = "global"`.
enum class KeyId : std::uint64_t { Global = 0, Hot = 1 };
/// From 1 in order of arrival. A background job has the id of the request that started it.
enum class RequestId : std::uint64_t { None = 0 };
/// The holders of a real program's locks are numbered from here, as nothing ties them to requests.
inline constexpr std::uint64_t firstOwner = std::uint64_t{1} << 40U;
/// "17", or "H3" for such a holder.
inline std::string labelOf(RequestId request) {
    const auto number = static_cast<std::uint64_t>(request);
    return number > firstOwner ? 'H' + std::to_string(number - firstOwner) : std::to_string(number);
}
/// From 1, as in a scenario's `node = N`.
enum class NodeId : std::uint16_t { None = 0 };
/// From 0: a variant's Redis data servers.
enum class ServerId : std::uint8_t {};
/// From 1. Identifies one request's use of one lock, from its first try to its unlock.
enum class HolderId : std::uint32_t { None = 0 };

} // namespace cachestorm
