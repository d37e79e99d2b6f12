#include "core/locks/lock.h"

#include <unordered_map>

namespace cachestorm {
namespace {

/// A re-entrant lock in the node's memory, which other nodes cannot see.
class LocalLock final : public Lock {
public:
    using Lock::Lock;

    Task<Attempt> reenter(Job& job, LockState& state, LockState& again) override {
        if (state.isStranger(job)) {
            co_return co_await Lock::reenter(job, state, again);
        }
        job.trace.add(Step::Reenter, job.now(), job.now());
        co_return Attempt::Granted;
    }

    Task<> leave(Job& /*job*/, LockState& /*state*/, LockState& /*again*/) override { co_return; }

    Task<LockEventKind> renew(Job& /*job*/, LockState& /*state*/) override {
        co_return LockEventKind::Renewed;
    }

private:
    struct Taken {
        Semaphore permit{1};
        LockStatePtr first; ///< The request that took it. Its thread may have entered again since.
    };

    Task<Attempt> tryOnce(Job& job, LockState& state) override {
        Taken& lock = m_taken[state.key];
        if (lock.first && lock.first->token == state.token) {
            state.earlier = lock.first;
        }
        const bool granted = state.earlier || lock.permit.tryAcquire();
        job.trace.add(Step::TryLock, job.now(), job.now(), {}, granted ? "true" : "false");
        if (!granted) {
            job.app().recorder.count(Counter::LockRefused);
            co_return Attempt::Refused;
        }
        if (!state.earlier) {
            lock.first = state.shared_from_this();
        }
        state.believe();
        co_return Attempt::Granted;
    }

    Task<Attempt> block(Job& job, LockState& state, Time deadline) override {
        job.trace.begin(Step::AwaitLock, job.now());
        const bool granted =
            co_await m_taken.at(state.key).permit.acquire(job, job.app().loop, deadline);
        job.trace.end(job.now(), granted ? "true" : "false");
        if (!granted) {
            co_return Attempt::Refused;
        }
        m_taken.at(state.key).first = state.shared_from_this();
        state.believe();
        co_return Attempt::Granted;
    }

    Task<> unlock(Job& job, LockState& state) override {
        const bool refused = !state.believed || state.isStranger(job);
        job.trace.add(Step::Unlock, job.now(), job.now(), {},
                      refused ? "IllegalMonitorStateException" : "");
        if (state.believed && refused) {
            state.note(LockEventKind::UnlockRefused);
            state.stopBelieving(LockEventKind::Abandoned);
        }
        state.letGo();
        // After a re-entry, the earlier request's hold on the lock remains.
        if (refused || state.earlier) {
            co_return;
        }
        Taken& lock = m_taken.at(state.key);
        lock.first.reset();
        lock.permit.release();
        if (lock.permit.available() > 0) {
            m_taken.erase(state.key);
        }
    }

    std::unordered_map<KeyId, Taken> m_taken;
};

} // namespace

std::unique_ptr<Lock> makeLocalLock(Node& node) {
    return std::make_unique<LocalLock>(node);
}

} // namespace cachestorm
