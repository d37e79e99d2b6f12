#include "core/scenario/traits.h"

namespace cachestorm {

std::span<const StrategyTraits> strategyTable() {
    using enum StrategyKind;
    static const std::vector<StrategyTraits> table = checkedTable(
        std::vector<StrategyTraits>{
            {.kind = None, .label = Message::tr("No protection"), .law = LoadLaw::EveryMiss},
            {.kind = Mutex,
             .label = Message::tr("Mutex"),
             .takesLock = true,
             .law = LoadLaw::OneHolder},
            {.kind = Logical,
             .label = Message::tr("Logical expiry"),
             .takesLock = true,
             .expiry = Expiry::Stamp,
             .usesRebuildPool = true,
             .law = LoadLaw::OneHolder},
            {.kind = Refresh,
             .label = Message::tr("Timed refresh"),
             .takesLock = true,
             .usesRebuildPool = true,
             .refreshesOnSchedule = true},
            {.kind = Xfetch,
             .label = Message::tr("Early refresh (XFetch)"),
             .reloadsEarly = true,
             .law = LoadLaw::EarlyReload},
            {.kind = Counter,
             .label = Message::tr("Counter under a lock"),
             .usesCache = false,
             .takesLock = true},
        },
        &StrategyTraits::kind);
    return table;
}

std::span<const LockTraits> lockTable() {
    using enum LockKind;
    static const std::vector<LockTraits> table = checkedTable(
        std::vector<LockTraits>{
            {.kind = Local,
             .label = Message::tr("Local to a node"),
             .sites = 0,
             .waiting = LockWaiting::Block,
             .reentrant = true},
            {.kind = String, .label = Message::tr("SET NX"), .handWritten = true},
            {.kind = Redisson,
             .label = Message::tr("Redisson"),
             .waiting = LockWaiting::Subscribe,
             .reentrant = true},
            {.kind = Redlock, .label = Message::tr("Redlock"), .sites = redlockServers},
        },
        &LockTraits::kind);
    return table;
}

} // namespace cachestorm
