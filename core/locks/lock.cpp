#include "core/locks/lock.h"

#include "core/locks/watchdog.h"

#include <boost/uuid/random_generator.hpp>
#include <boost/uuid/uuid_io.hpp>

namespace cachestorm {

std::unique_ptr<Lock> makeLock(Node& node, Ledger& ledger) {
    // In the order of LockKind.
    static constexpr std::array makers{makeLocalLock, makeStringLock, makeRedissonLock,
                                       makeRedlock};
    return makers.at(raw(node.environment().settings.lock.kind))(node, ledger);
}

Lock::Lock(Node& node, Ledger& ledger)
    : m_node(node), m_client(to_string(boost::uuids::random_generator()())), m_ledger(ledger) {}

Hold Lock::claim(Job& job) {
    return Hold(std::make_shared<LockClaim>(m_ledger, job, m_client));
}

Task<Attempt> Lock::acquire(Job& job, LockClaim& claim, Duration wait, BetweenTries betweenTries) {
    const Time deadline = job.now() + wait;
    Attempt attempt = co_await tryOnce(job, claim);
    if (attempt == Attempt::Refused && job.now() < deadline) {
        const Waiting waiting(job, claim.key);
        attempt = co_await await(job, claim, deadline, betweenTries);
    }
    if (attempt != Attempt::Granted) {
        co_return attempt;
    }
    co_return co_await takeUp(job, claim);
}

Task<Attempt> Lock::await(Job& job, LockClaim& claim, Time deadline,
                          const BetweenTries& betweenTries) {
    const Settings::Lock& settings = job.settings().lock;
    Attempt attempt = Attempt::Refused;
    for (std::int64_t retries = 0; attempt == Attempt::Refused && job.now() < deadline &&
                                   (settings.retries == 0 || retries < settings.retries);
         ++retries) {
        co_await job.sleep(std::min(job.environment().draw(settings.retry), deadline - job.now()));
        if (betweenTries) {
            const bool unwanted = co_await betweenTries();
            if (unwanted) {
                break;
            }
        }
        attempt = co_await tryOnce(job, claim);
    }
    co_return attempt;
}

Task<Attempt> Lock::takeUp(Job& job, LockClaim& claim) {
    if (job.settings().lock.watchdog && expires()) {
        startWatchdog(*this, claim);
    }
    // A lock that lives outside the cache's Redis cannot issue the token with the grant itself.
    if (job.settings().cache.guard == Guard::Token && claim.fence == 0) {
        const Command next =
            Command::of("INCR", job.environment().keys.beside("token", claim.name));
        const Reply& reply = co_await job.ask(Step::TryLock, next);
        if (reply.failed()) {
            co_await unlock(job, claim);
            co_return Attempt::Error;
        }
        claim.fence = reply.integer;
    }
    co_await job.reach(Step::Locked);
    co_return Attempt::Granted;
}

Task<> Lock::release(Job& job, LockClaim& claim) {
    co_await unlock(job, claim);
    co_await job.reach(Step::Unlocked);
}

Task<Attempt> Lock::reenter(Job& job, LockClaim& claim, LockClaim& again) {
    job.trail.add(Step::Reenter, job.now(), job.now());
    const Time deadline = job.now() + job.settings().lock.wait;
    const Attempt attempt = co_await tryOnce(job, again);
    if (attempt != Attempt::Refused) {
        co_return attempt;
    }
    claim.note(LockEventKind::BlockedSelf);
    if (job.now() >= deadline) {
        co_return attempt;
    }
    const Waiting waiting(job, claim.key);
    const BetweenTries nothing;
    co_return co_await await(job, again, deadline, nothing);
}

Task<> Lock::leave(Job& job, LockClaim& /*claim*/, LockClaim& again) {
    return unlock(job, again);
}

} // namespace cachestorm
