#include "core/locks/lock.h"

#include "core/locks/watchdog.h"

#include <cassert>
#include <fmt/format.h>

namespace cachestorm {

namespace {

std::string drawUuid(Random& random) {
    const auto digits = [&random](int count) { return random.uniform(1ULL << (4 * count)) - 1; };
    const std::array parts{digits(8), digits(4), digits(3), digits(3), digits(12)};
    return fmt::format("{:08x}-{:04x}-4{:03x}-8{:03x}-{:012x}", parts[0], parts[1], parts[2],
                       parts[3], parts[4]);
}

} // namespace

std::unique_ptr<Lock> makeLock(Node& node) {
    switch (node.app().settings.lock.kind) {
    case LockKind::Local:
        return makeLocalLock(node);
    case LockKind::String:
        return makeStringLock(node);
    case LockKind::Redisson:
        return makeRedissonLock(node);
    case LockKind::Redlock:
        break;
    }
    return makeRedlock(node);
}

Lock::Lock(Node& node) : m_node(node), m_client(std::make_shared<LockClient>()) {
    m_client->id = drawUuid(node.app().random(Draws::ClientIds));
}

LockHandle Lock::handleFor(Job& job) {
    const ThreadId thread = job.settings().lockTraits().reentrant ? job.thread : ThreadId::None;
    return LockHandle(std::make_shared<LockState>(job, m_client, thread));
}

LockHandle Lock::handleForRebuild(Job& job) {
    return job.settings().lock.handoff
               ? LockHandle(std::make_shared<LockState>(job, m_client, ThreadId::None))
               : handleFor(job);
}

Task<Attempt> Lock::tryLock(Job& job, LockState& state, LockWait& wait) {
    Attempt attempt = co_await tryOnce(job, state);
    attempt = co_await settle(job, state, wait, attempt);
    if (attempt != Attempt::Granted) {
        state.refusals += attempt == Attempt::Refused ? 1 : 0;
        co_return attempt;
    }
    co_return co_await takeUp(job, state);
}

Task<Attempt> Lock::acquire(Job& job, LockState& state, Duration limit) {
    LockWait wait(job, limit);
    Attempt attempt = co_await tryLock(job, state, wait);
    while (attempt == Attempt::Refused) {
        const bool retries = co_await wait.sleep();
        if (!retries) {
            break;
        }
        attempt = co_await tryLock(job, state, wait);
    }
    co_return attempt;
}

Task<Attempt> Lock::settle(Job& job, LockState& state, LockWait& wait, Attempt attempt) {
    if (attempt == Attempt::Refused && !job.settings().lockTraits().polls() && wait.begin()) {
        attempt = co_await block(job, state, wait.deadline());
    }
    if (attempt != Attempt::Refused) {
        wait.end();
    }
    co_return attempt;
}

Task<Attempt> Lock::block(Job& /*job*/, LockState& /*state*/, Time /*deadline*/) {
    assert(false && "a kind that does not poll must say how it blocks");
    co_return Attempt::Refused;
}

Task<Attempt> Lock::takeUp(Job& job, LockState& state) {
    assert(state.believed);
    if (state.renewable) {
        startWatchdog(*this, state);
    }
    // A lock that lives outside the cache's Redis cannot issue the token with the grant itself.
    if (job.settings().cache.guard == Guard::Token && state.fence == 0) {
        const Command next = Command::of("INCR", job.app().keys.beside("token", state.name));
        const Reply& reply = co_await job.ask(Step::TakeToken, next);
        if (reply.failed()) {
            co_await unlock(job, state);
            co_return Attempt::Error;
        }
        state.fence = reply.integer;
    }
    co_await job.reach(Step::Locked);
    co_return Attempt::Granted;
}

Task<> Lock::release(Job& job, LockState& state) {
    co_await unlock(job, state);
    co_await job.reach(Step::Unlocked);
}

Task<> Lock::unlockForRefusals(Job& job, const LockState& state) {
    for (std::int64_t left = state.refusals; left > 0 && job.settings().lock.losersUnlock; --left) {
        const LockHandle loser = handleFor(job);
        co_await unlock(job, loser.state());
    }
}

Task<Attempt> Lock::reenter(Job& job, LockState& state, LockState& again) {
    job.trace.add(Step::Reenter, job.now(), job.now());
    LockWait wait(job, job.settings().lock.wait);
    Attempt attempt = co_await tryOnce(job, again);
    if (attempt == Attempt::Refused) {
        state.note(LockEventKind::BlockedSelf);
    }
    attempt = co_await settle(job, again, wait, attempt);
    while (attempt == Attempt::Refused) {
        const bool retries = co_await wait.sleep();
        if (!retries) {
            break;
        }
        attempt = co_await tryOnce(job, again);
    }
    co_return attempt;
}

Task<> Lock::leave(Job& job, LockState& /*state*/, LockState& again) {
    return unlock(job, again);
}

} // namespace cachestorm
