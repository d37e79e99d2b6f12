#include "core/locks/lock.h"

#include <unordered_map>

namespace cachestorm {
namespace {

/// A re-entrant lock in the node's memory, which other nodes cannot see.
class LocalLock final : public Lock {
public:
    using Lock::Lock;

    Task<Attempt> reenter(Job& job, LockClaim& /*claim*/, LockClaim& /*again*/) override {
        job.trail.add(Step::Reenter, job.now(), job.now());
        co_return Attempt::Granted;
    }

    Task<> leave(Job& /*job*/, LockClaim& /*claim*/, LockClaim& /*again*/) override { co_return; }

    Task<LockEventKind> renew(Job& /*job*/, LockClaim& /*claim*/) override {
        co_return LockEventKind::Renewed;
    }

private:
    Task<Attempt> tryOnce(Job& job, LockClaim& claim) override {
        const bool granted = m_taken.try_emplace(claim.key, 1).first->second.tryAcquire();
        job.trail.add(Step::TryLock, job.now(), job.now(), {}, granted ? "true" : "false");
        if (!granted) {
            job.app().recorder.count(Counter::LockRefused);
            co_return Attempt::Refused;
        }
        claim.believe();
        co_return Attempt::Granted;
    }

    Task<Attempt> block(Job& job, LockClaim& claim, Time deadline) override {
        job.trail.begin(Step::AwaitLock, job.now());
        const bool granted = co_await m_taken.at(claim.key).acquire(job, job.app().loop, deadline);
        job.trail.end(job.now(), granted ? "true" : "false");
        if (!granted) {
            co_return Attempt::Refused;
        }
        claim.believe();
        co_return Attempt::Granted;
    }

    Task<> unlock(Job& job, LockClaim& claim) override {
        job.trail.add(Step::Unlock, job.now(), job.now());
        claim.stopBelieving(LockEventKind::Unlocking);
        Semaphore& lock = m_taken.at(claim.key);
        lock.release();
        if (lock.available() > 0) {
            m_taken.erase(claim.key);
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
