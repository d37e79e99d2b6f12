#include "core/analysis/findings/advice.h"

namespace cachestorm {
namespace {

struct Advice {
    std::string setting;
    Message words;
};

/// No lease is safe against a holder that stops; only the store can turn the late holder away.
Advice adviseFencing(FindingKind kind, const Settings& settings) {
    if (kind == FindingKind::Stampede) {
        return {"lock.lease",
                Message::tr("A longer lock.lease makes this rarer, but keeps everyone waiting "
                            "longer for a holder that has stopped.")};
    }
    if (!settings.strategyTraits().usesCache) {
        return {"lock.lease",
                Message::tr("A longer lock.lease outlasts a short stop. Only a version check in "
                            "the database makes the write safe against any stop.")};
    }
    if (settings.cache.guard != Guard::None) {
        return {"lock.lease",
                Message::tr("No lease is safe against this, but cache.guard already refuses an "
                            "outdated fill. A longer lock.lease makes it rarer.")};
    }
    return {"cache.guard", Message::tr("No lease is safe against this. Set cache.guard = "
                                       "\"token\", so that the late holder's fill is refused.")};
}

Advice adviseWithoutRedis(const Settings& settings) {
    if (!settings.strategyTraits().usesCache) {
        return {"app.on_redis_error",
                Message::tr(
                    "Set app.on_redis_error = \"fail\", so that nobody writes without the lock.")};
    }
    return {
        "limiter.rate",
        settings.limiter.rate > 0 && settings.limiter.kind == LimiterKind::Local
            ? Message::tr(
                  "The local limiter capped them; lower limiter.rate if that is still too many.")
            : Message::tr("Set limiter.rate with limiter.kind = \"local\", which needs no Redis, "
                          "or app.on_redis_error = \"fail\".")};
}

Advice adviceFor(const Finding& finding, const Settings& settings) {
    const bool counts = finding.kind == FindingKind::LostUpdate;
    switch (finding.cause) {
    case Cause::ShortLease:
        return {
            "lock.watchdog",
            Message::tr(
                "Set lock.watchdog = true, or raise lock.lease above the longest piece of work.")};
    case Cause::HolderHung:
        return finding.kind == FindingKind::Stampede
                   ? adviseFencing(finding.kind, settings)
                   : Advice{
                         "cache.guard",
                         Message::tr("This is what frees the lock for the others. Set cache.guard "
                                     "= \"token\" in case a hung holder ever wakes.")};
    case Cause::HolderPaused:
    case Cause::HolderPartitioned:
    case Cause::LockEvicted:
    case Cause::LockVanished:
    case Cause::QuorumLost:
        return adviseFencing(finding.kind, settings);
    case Cause::RenewalFailed:
        return {
            "lock.lease",
            Message::tr("Raise lock.lease above the longest outage that a holder should survive.")};
    case Cause::RenewalLate:
        return {"lock.lease", Message::tr("Raise lock.lease, so that a third of it is far longer "
                                          "than a round trip to Redis.")};
    case Cause::UncheckedDelete:
        return {"lock.release",
                Message::tr(
                    "Set lock.release = \"lua\", which checks the owner and deletes in one step.")};
    case Cause::RedisDied:
        return {
            "lock.kind",
            Message::tr(
                "Set lock.kind = \"redlock\", which survives the loss of two servers in five.")};
    case Cause::LostInFailover:
        return settings.lock.replicaAck
                   ? adviseFencing(finding.kind, settings)
                   : Advice{"lock.replica_ack",
                            Message::tr("Set lock.replica_ack = true, so that a grant counts only "
                                        "once a replica has it.")};
    case Cause::NoLockTtl:
        return {"lock.acquire", Message::tr("Set lock.acquire = \"atomic\": SET with NX and PX "
                                            "takes the lock and sets its TTL in one command.")};
    case Cause::NotReentrant:
        return {"lock.kind",
                Message::tr("Set lock.kind = \"redisson\", whose lock is re-entrant.")};
    case Cause::MissingUnlock:
        return {"lock.release_on_error",
                Message::tr("Set lock.release_on_error = true: unlock in a finally block.")};
    case Cause::WrongThreadUnlock:
        return {"lock.handoff", Message::tr("Set lock.handoff = true, so that the rebuild thread "
                                            "unlocks with the id of the thread that locked.")};
    case Cause::HungInLocalLock:
        return {
            "lock.kind",
            Message::tr(
                "Put a timeout on the work, or choose a lock.kind with a lease and no watchdog.")};
    case Cause::HungUnderWatchdog:
        return {
            "lock.watchdog",
            Message::tr(
                "Put a timeout on the work, or set lock.watchdog = false so that the lease ends.")};
    case Cause::NoLimiterTtl:
        return {
            "limiter.kind",
            Message::tr("Set limiter.kind = \"lua\", which counts and sets the TTL in one step.")};
    case Cause::NoLock:
        return settings.strategyTraits().reloadsEarly
                   ? Advice{"cache.beta",
                            Message::tr("Raise cache.beta to reload earlier. Only a lock protects "
                                        "a key that is cold or has been deleted.")}
                   : Advice{
                         "strategy",
                         Message::tr("Set strategy = \"mutex\" so that one loads while the others "
                                     "wait, or \"logical\" so that they get the old value.")};
    case Cause::LocalLock:
        return {
            "lock.kind",
            Message::tr(
                "Set lock.kind = \"string\" or \"redisson\", so that the nodes share one lock.")};
    case Cause::NoDoubleCheck:
        return {"lock.double_check", Message::tr("Set lock.double_check = true.")};
    case Cause::StoreAfterUnlock:
        return {"lock.covers_fill",
                counts ? Message::tr("Set lock.covers_fill = true: write first, then unlock.")
                       : Message::tr("Set lock.covers_fill = true: fill first, then unlock.")};
    case Cause::LockWaitEnded:
        return {
            "lock.on_timeout",
            counts
                ? Message::tr(
                      "Set lock.on_timeout = \"degrade\", so that nobody writes without the lock.")
                : Message::tr("Set lock.on_timeout = \"degrade\", or raise lock.wait above the "
                              "load time.")};
    case Cause::RedisUnavailable:
        return adviseWithoutRedis(settings);
    case Cause::LoadFailing:
        return settings.breaker.enabled
                   ? Advice{"cache.error_ttl",
                            Message::tr("The breaker opens only after a window of failures. Set "
                                        "cache.error_ttl to remember the first.")}
                   : Advice{"breaker.enabled",
                            Message::tr("Give the database room to recover: set breaker.enabled = "
                                        "true, limiter.rate or cache.error_ttl.")};
    case Cause::NoNullMarker:
        return {
            "cache.null_ttl",
            settings.usesLock()
                ? Message::tr("Set cache.null_ttl to remember that there is no row.")
                : Message::tr("Set cache.null_ttl to remember that there is no row, and strategy = "
                              "\"mutex\" so that the first misses share one query.")};
    case Cause::EndlessAbsentIds:
        return {"cache.bloom",
                Message::tr("Set cache.bloom = 0.01, so that a Bloom filter turns such ids away.")};
    case Cause::AllExpired:
        return {"limiter.rate", Message::tr("A lock for each key cannot help here. Set "
                                            "limiter.rate to what the database can take.")};
    case Cause::SameTtl:
        return {"cache.jitter", Message::tr("Set cache.jitter to spread their expiry.")};
    case Cause::UnlockedWriter:
        return {"", Message::tr(
                        "A lock protects only against those who take it, and the writers do not.")};
    case Cause::ThreadsWaiting:
        return {"lock.wait", Message::tr("Lower lock.wait so that waiters give their threads back, "
                                         "or set strategy = \"logical\" so that nobody waits.")};
    case Cause::ThreadsLoading:
        return {
            "limiter.rate",
            Message::tr("Let fewer requests reach the database: use a lock, or set limiter.rate.")};
    case Cause::ThreadsBusy:
        return {"app.threads", Message::tr("Raise app.threads or app.nodes, or lower "
                                           "app.redis_timeout if threads are stuck on Redis.")};
    case Cause::NotInvalidated:
        return {"cache.on_write",
                Message::tr("Set cache.on_write = \"invalidate\", or shorten cache.ttl.")};
    case Cause::LateFill:
        return {"cache.guard", Message::tr("Set cache.guard = \"version\", so that the cache "
                                           "refuses a version older than the last write.")};
    case Cause::Rebuilding:
        return {"strategy", Message::tr("This is the price of never waiting. Set strategy = "
                                        "\"mutex\" where an old answer is worse than a late one.")};
    case Cause::LateInvalidation:
        return settings.app.merge
                   ? Advice{"app.merge", Message::tr("Set app.merge = false, so that no request "
                                                     "shares a load that began before it arrived.")}
                   : Advice{
                         "cache.ttl",
                         Message::tr(
                             "A shorter cache.ttl bounds how long a missed invalidation lasts.")};
    case Cause::MachineLagged:
        return {"traffic.rate",
                Message::tr("Close other programs, or lower traffic.rate, and run it again.")};
    case Cause::StepNotReached:
        return {
            "",
            Message::tr(
                "Make a request get there: start with an empty cache, or expire the key first.")};
    case Cause::AfterTheEnd:
        break;
    }
    return {"duration", Message::tr("Move the event earlier, or raise the duration.")};
}

} // namespace

void advise(Finding& finding, const Settings& settings) {
    Advice advice = adviceFor(finding, settings);
    finding.setting = std::move(advice.setting);
    finding.fix = std::move(advice.words);
}

} // namespace cachestorm
