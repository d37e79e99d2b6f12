#include "core/locks/lock.h"

#include <unordered_map>

namespace cachestorm {
namespace {

/// A re-entrant lock in the node's memory, which other nodes cannot see.
class LocalLock final : public Lock {
public:
    using Lock::Lock;

    Task<Attempt> reenter(Job& job, LockState& /*state*/, LockState& /*again*/) override {
        job.trace.add(Step::Reenter, job.now(), job.now());
        co_return Attempt::Granted;
    }

    Task<> leave(Job& /*job*/, LockState& /*state*/, LockState& /*again*/) override { co_return; }

    Task<LockEventKind> renew(Job& /*job*/, LockState& /*state*/) override {
        co_return LockEventKind::Renewed;
    }

private:
    Task<Attempt> tryOnce(Job& job, LockState& state) override {
        const bool granted = m_taken.try_emplace(state.key, 1).first->second.tryAcquire();
        job.trace.add(Step::TryLock, job.now(), job.now(), {}, granted ? "true" : "false");
        if (!granted) {
            job.app().recorder.count(Counter::LockRefused);
            co_return Attempt::Refused;
        }
        state.believe();
        co_return Attempt::Granted;
    }

    Task<Attempt> block(Job& job, LockState& state, Time deadline) override {
        job.trace.begin(Step::AwaitLock, job.now());
        const bool granted = co_await m_taken.at(state.key).acquire(job, job.app().loop, deadline);
        job.trace.end(job.now(), granted ? "true" : "false");
        if (!granted) {
            co_return Attempt::Refused;
        }
        state.believe();
        co_return Attempt::Granted;
    }

    Task<> unlock(Job& job, LockState& state) override {
        job.trace.add(Step::Unlock, job.now(), job.now());
        state.stopBelieving(LockEventKind::Unlocking);
        Semaphore& lock = m_taken.at(state.key);
        lock.release();
        if (lock.available() > 0) {
            m_taken.erase(state.key);
        }
        co_return;
    }

    std::unordered_map<KeyId, Semaphore> m_taken;
};

} // namespace

std::unique_ptr<Lock> makeLocalLock(Node& node) {
    return std::make_unique<LocalLock>(node);
}

} // namespace cachestorm
