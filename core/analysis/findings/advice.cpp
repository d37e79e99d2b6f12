#include "core/analysis/findings/advice.h"

#include "core/analysis/findings/wording.h"

#include <cassert>
#include <ranges>

namespace cachestorm {

namespace {

struct Remedy {
    std::vector<Cause> causes;
    Message words;
};

// A remedy names no setting, so that it also fits a program that is only watched.

const std::vector<Remedy>& remediesForLocks() {
    using enum Cause;
    static const std::vector<Remedy> remedies{
        {{ShortLease}, Message::tr("A lease must outlast the work: renew it, or make it longer.")},
        {{RebuildQueued},
         Message::tr("The lease runs while a rebuild waits in the queue, so shorten the queue or "
                     "renew the lease.")},
        {{HolderHung, HolderPaused, HolderPartitioned},
         Message::tr("No lease is safe against a long enough stop. Only the store can refuse the "
                     "late holder, by a fencing token or a row version.")},
        {{RenewalFailed},
         Message::tr(
             "A lease must outlast the longest outage of Redis that a holder should survive.")},
        {{RenewalLate},
         Message::tr("A third of the lease must be far longer than a round trip to Redis.")},
        {{UncheckedDelete}, Message::tr("Check the owner and delete in one step.")},
        {{LoserUnlocked},
         Message::tr(
             "Call tryLock before the try block, so that only the holder reaches finally.")},
        {{ThreadReentered},
         Message::tr("A lock that outlives its request needs an owner of its own, not the id of a "
                     "pooled thread.")},
        {{MissedUnlock},
         Message::tr("Pub/sub does not resend. A waiter that misses the message sleeps until the "
                     "lease that it saw has run out, so that should be shorter than its wait.")},
        {{LockEvicted, LockVanished},
         Message::tr("Keep locks on a Redis with maxmemory-policy noeviction, where nothing else "
                     "deletes them, and let the store check a version.")},
        {{RedisDied, QuorumLost},
         Message::tr("A lock dies with its servers. For a cache that costs one more load; where a "
                     "second holder does harm, let the database check a version.")},
        {{LostInFailover},
         Message::tr("Replication is asynchronous, so a grant should count only once a replica has "
                     "it. No lock is then granted while the replicas are cut off.")},
        {{NoLockTtl},
         Message::tr("Take the lock and set its TTL in one command: SET with NX and PX.")},
        {{NotReentrant}, Message::tr("Use a re-entrant lock, or do not lock a second time.")},
        {{MissingUnlock}, Message::tr("Unlock in a finally block.")},
        {{WrongThreadUnlock},
         Message::tr("The rebuild thread must unlock with the id under which the lock was taken.")},
        {{HungInLocalLock, HungUnderWatchdog},
         Message::tr("Put a timeout on the work, or give the lock a lease that nothing renews.")},
        {{NoLimiterTtl}, Message::tr("Count and set the TTL in one step.")},
        {{HolderCrashed, OwnerlessLock},
         Message::tr("Only the end of the lease frees such a lock, so the lease should be shorter "
                     "than the others will wait. A short lease is lost sooner in a pause.")},
        {{ShortWait},
         Message::tr(
             "Waiters must wait for as long as the holder works, or be given the old value.")},
        {{LockContended},
         Message::tr("A lock serves one request at a time. Shorten the work under it, or do "
                     "without it, as an atomic UPDATE does.")},
        {{GlobalLock}, Message::tr("Give each key its own lock.")},
        {{FillsRefused},
         Message::tr("A row that changes faster than it loads cannot be cached fresh. Accept old "
                     "values, make the load faster, or read it without the cache.")},
        {{NoReplica},
         Message::tr("This is the price of a lock that survives a failover. Restore the replicas, "
                     "or accept a second holder after a failover.")},
        {{NoQuorum},
         Message::tr("Redlock needs three servers. A cache can load without the lock; other work "
                     "must wait until they are back.")},
        {{LocalLock}, Message::tr("The nodes must share one lock.")},
        {{NoDoubleCheck}, Message::tr("Read the cache again once the lock is granted.")},
        {{StoreAfterUnlock},
         Message::tr(
             "Store first, then unlock: the lock must go outside @Cacheable or @Transactional.")},
        {{UnlockedWriter},
         Message::tr("A lock protects only against those who take it. Let every writer take it, or "
                     "let the database check a version.")},
    };
    return remedies;
}

const std::vector<Remedy>& remediesForTheRest() {
    using enum Cause;
    static const std::vector<Remedy> remedies{
        {{NoLock},
         Message::tr("Let one request load, while the others wait or get the old value.")},
        {{NoNullMarker}, Message::tr("Remember for a short time that there is no row.")},
        {{EndlessAbsentIds},
         Message::tr("Turn such ids away before the cache, by checking their form or with a Bloom "
                     "filter.")},
        {{AllExpired},
         Message::tr("A lock for each key cannot help here. Serve the old values while they are "
                     "rebuilt, or expire the keys in batches.")},
        {{SameTtl},
         Message::tr("Add a random time to each TTL, long enough to spread the reloads.")},
        {{RedisCameBackEmpty},
         Message::tr(
             "Keep the data on a replica or on disk, or warm the cache before it takes traffic.")},
        {{RedisUnavailable, NodePartitioned},
         Message::tr(
             "Without Redis a request can only query or fail. A replica shortens the outage, and a "
             "limiter in each node protects the database by turning the rest away.")},
        {{SlowRedis},
         Message::tr("The timeout for Redis must be well above its slowest round trip, and well "
                     "below the caller's.")},
        {{ReplyLost},
         Message::tr("A command that timed out may have been executed. Keep the timeout for Redis "
                     "short, and give every lock a lease.")},
        {{DatabaseThrashing},
         Message::tr("Let no more queries in than the database can run. A query that timed out "
                     "still runs, so timeouts and retries add load that the pools do not see.")},
        {{NodePaused},
         Message::tr("Shorten the pauses, or let the load balancer pass over a node that does not "
                     "answer.")},
        {{NodeCrashed},
         Message::tr("Requests die with their node, unless the caller tries again on another.")},
        {{ProgramRefused, ProgramFailed, ProgramTimedOut},
         Message::tr("Its own log should say why.")},
        {{NoLiveNode}, Message::tr("Run more nodes than can fail at once.")},
        {{RequestHung}, Message::tr("Put a timeout on every call that can block.")},
        {{LoadFailing},
         Message::tr("While loads fail, only an old value can answer. A circuit breaker or an "
                     "error marker spares the database, but answers nobody.")},
        {{BreakerOpen, ErrorRemembered},
         Message::tr("This spares a database that is failing. Until it recovers, only an old value "
                     "can answer.")},
        {{QueryTimedOut},
         Message::tr("The timeout must be above the time of a slow query, and the database must "
                     "get no more at once than it can run.")},
        {{SlowLoad},
         Message::tr(
             "Make the query faster, or keep it out of the request by serving the old value.")},
        {{PoolExhausted},
         Message::tr(
             "Send fewer loads. More connections help only if the database has room for them.")},
        {{LimiterRefused},
         Message::tr("Raise the limit only if the database can take more. Otherwise need fewer "
                     "loads, with longer TTLs or old values.")},
        {{NoOldValue},
         Message::tr("Warm the cache first, or load a missing key while the request waits.")},
        {{ThreadsWaiting},
         Message::tr("A waiter keeps its thread. Serve the old value so that nobody waits, or have "
                     "threads for all who arrive during a load.")},
        {{ThreadsLoading},
         Message::tr("A load keeps its thread. Let fewer requests load, or have threads for all "
                     "who arrive during a load.")},
        {{ThreadsBusy},
         Message::tr(
             "Add threads or nodes, or shorten the timeout for Redis if threads are stuck on it.")},
        {{NotInvalidated},
         Message::tr("Delete the cached value after each commit. Otherwise only its TTL ends an "
                     "old value.")},
        {{LateFill},
         Message::tr(
             "The cache must refuse a version older than the last write. That starves readers if "
             "the row changes faster than it loads; such a row needs a short TTL or no cache.")},
        {{Rebuilding},
         Message::tr("This is the price of never waiting. Where an old answer is worse than a late "
                     "one, readers must wait for the load.")},
        {{LateInvalidation},
         Message::tr("Invalidate at once, and share no load that began before the write. A shorter "
                     "TTL bounds how long a missed invalidation lasts.")},
        {{MachineLagged},
         Message::tr("Close other programs, or send fewer requests a second, and run it again.")},
        {{StepNotReached},
         Message::tr(
             "Make a request get there: start with an empty cache, or expire the key first.")},
        {{AfterTheEnd}, Message::tr("Move the event earlier, or raise the duration.")},
        {{NotRecorded},
         Message::tr("A run of a scenario by this version records the reason; a program's own log "
                     "has it otherwise.")},
    };
    return remedies;
}

const std::vector<Remedy>& remediesForWrites() {
    using enum Cause;
    static const std::vector<Remedy> remedies{
        {{DeletedFirst}, Message::tr("Commit first, and delete afterwards.")},
        {{WriterDied, WriterHung},
         Message::tr("A commit and a delete are two steps. Let a reader of the binlog delete, "
                     "which bounds the window by its delay; otherwise only the TTL does.")},
        {{BinlogDelay},
         Message::tr("This is the price of an invalidation that survives its writer. Keep the "
                     "reader's delay short, or let the writer delete as well.")},
        {{ReplicaLag},
         Message::tr("Load from the primary. A second delete, later than the replica's lag, only "
                     "shortens the window.")},
        {{LateUpdate},
         Message::tr(
             "Delete the value instead of storing it, or let the cache refuse an older version.")},
        {{LocalCopy},
         Message::tr("Publish each invalidation to the nodes, and keep the local TTL short.")},
        {{MissedBroadcast, LateLocalCopy},
         Message::tr("A broadcast can be lost or overtaken, so only the local TTL bounds how old a "
                     "copy gets. Keep no copies of rows that must be fresh.")},
    };
    return remedies;
}

} // namespace

Message remedyFor(const Finding& finding) {
    using enum Cause;
    const Cause cause = finding.cause;
    if (finding.atLock &&
        (cause == HolderHung || cause == HolderPaused || cause == HolderPartitioned)) {
        return Message::tr("While a holder is stopped, the others need the old value, or a lease "
                           "that ends before their wait does.");
    }
    if (finding.kind == FindingKind::LostUpdate &&
        (cause == ShortWait || cause == RedisUnavailable)) {
        return Message::tr("Nobody may write without the lock, even if that turns requests away. "
                           "An atomic UPDATE needs no lock.");
    }
    for (const auto* remedies :
         {&remediesForLocks(), &remediesForWrites(), &remediesForTheRest()}) {
        for (const auto& [causes, words] : *remedies) {
            if (std::ranges::count(causes, cause) > 0) {
                return words;
            }
        }
    }
    assert(false && "every cause has a remedy");
    return {};
}

Message adviceFor(const Finding& finding, const Settings* settings) {
    Message advice = remedyFor(finding);
    if (settings == nullptr || !isHarm(finding.kind) || finding.cause == Cause::NotRecorded) {
        return advice;
    }
    if (finding.fixes.empty()) {
        return inTurn(Message::tr("No setting is known to remove this without harm."), advice);
    }
    advice = inTurn(advice, Message::tr("Set %1.").arg(describe(finding.fixes.front())));
    if (const std::string java = javaOf(finding.fixes.front(), *settings); !java.empty()) {
        advice = inTurn(advice, Message::tr("In Java: `%1`.").arg(java));
    }
    for (const Fix& fix : finding.fixes | std::views::drop(1)) {
        advice = inTurn(advice, Message::tr("Or set %1.").arg(describe(fix)));
    }
    return advice;
}

} // namespace cachestorm
