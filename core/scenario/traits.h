#pragma once

#include "core/text/enums.h"
#include "core/text/message.h"

#include <span>

// What each strategy and each kind of lock is. Other code asks these rows and names no kind.
namespace cachestorm {

NAMED_ENUM(StrategyKind, None, Mutex, Logical, Refresh, Xfetch, Counter);
NAMED_ENUM(LockKind, Local, String, Redisson, Redlock);

/// What ends the life of a cached value.
enum class Expiry : std::uint8_t {
    Ttl,   ///< Redis removes it.
    Stamp, ///< It stays in Redis, and a time inside it says that it is old.
};

/// The textbook law that says how many loads one expiry causes.
enum class LoadLaw : std::uint8_t { None, EveryMiss, OneHolder, EarlyReload };

struct StrategyTraits {
    StrategyKind kind;
    Message label;
    bool usesCache = true;
    bool takesLock = false;
    Expiry expiry = Expiry::Ttl;
    bool usesRebuildPool = false;
    bool refreshesOnSchedule = false;
    /// Readers reload before the expiry, so the value also holds its stamp and its load time.
    bool reloadsEarly = false;
    LoadLaw law = LoadLaw::None;

    /// Whether readers get the old value while it is rebuilt.
    [[nodiscard]] bool servesExpired() const { return expiry == Expiry::Stamp; }
};

/// How a request waits for a lock that is taken.
enum class LockWaiting : std::uint8_t { Poll, Block, Subscribe };

inline constexpr int redlockServers = 5;
inline constexpr int redlockQuorum = (redlockServers / 2) + 1;

struct LockTraits {
    LockKind kind;
    Message label;
    int sites = 1; ///< The Redis servers that store it. With none it lives in the node.
    LockWaiting waiting = LockWaiting::Poll;
    /// It belongs to a thread, which may take it again while it holds it.
    bool reentrant = false;
    /// The application writes the commands itself, as `lock.acquire` and `lock.release` say.
    bool handWritten = false;

    [[nodiscard]] bool inRedis() const { return sites > 0; }
    [[nodiscard]] bool inCacheRedis() const { return sites == 1; }
    [[nodiscard]] bool hasOwnServers() const { return sites > 1; }
    [[nodiscard]] int quorum() const { return inRedis() ? (sites / 2) + 1 : 0; }
    [[nodiscard]] bool polls() const { return waiting == LockWaiting::Poll; }
    [[nodiscard]] bool subscribes() const { return waiting == LockWaiting::Subscribe; }
};

std::span<const StrategyTraits> strategyTable();
std::span<const LockTraits> lockTable();

} // namespace cachestorm
