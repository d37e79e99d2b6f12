#include "core/history/header.h"

namespace cachestorm {

HistoryHeader headerOf(const Variant& variant) {
    const Settings& settings = variant.settings;
    return {.name = variant.name,
            .arrivalsEnd = settings.duration,
            .rows = settings.traffic.keys,
            .nodes = static_cast<std::uint16_t>(settings.app.nodes),
            .lockQuorum = static_cast<std::uint8_t>(settings.lockTraits().quorum()),
            .globalLock = settings.lock.scope == LockScope::Global,
            .hasCache = settings.strategyTraits().usesCache};
}

} // namespace cachestorm
