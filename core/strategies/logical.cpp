#include "core/strategies/mutex.h"

namespace cachestorm {
namespace {

/// The value never leaves Redis. Past its stamp, readers get the old one while one of them has it
/// rebuilt in the background.
class Logical final : public Mutex {
public:
    using Mutex::Mutex;

    Task<Answer> serve(Job& job) override {
        const Cached cached = co_await m_read.first(job);
        if (!cached.answers()) {
            co_return co_await onMiss(job, cached);
        }
        if (isDue(cached)) {
            ReadStage::goOn(job);
            co_await job.reach(Step::Missed);
            co_await offerRebuild(job);
        }
        co_return ReadStage::answerFrom(job, cached, true);
    }

private:
    [[nodiscard]] bool isDue(const Cached& cached) const {
        return cached.state == Cached::State::Row && m_node.clock() >= cached.expireAt;
    }

    Task<> offerRebuild(Job& job) {
        const bool failedLately = co_await ReadStage::isFailing(job);
        if (failedLately) {
            co_return;
        }
        LockHandle handle = m_lock->handleForRebuild(job);
        const Attempt attempt = co_await m_lock->acquire(job, handle.state(), Duration::zero());
        if (attempt != Attempt::Granted) {
            co_await m_lock->unlockForRefusals(job, handle.state());
            co_return;
        }
        const bool accepted = m_node.canRebuild();
        job.trace.add(Step::HandOff, job.now(), job.now(), {}, accepted ? "" : "rejected");
        if (accepted) {
            handle.state().note(LockEventKind::Queued);
            m_node.rebuild(job.key, job.request, [&](Job& next) {
                next.lastRead = job.lastRead;
                handle.state().entrustTo(next);
                return rebuild(next, std::move(handle));
            });
        } else {
            job.app().recorder.count(Counter::RebuildsRejected);
            co_await m_lock->release(job, handle.state());
        }
    }

    /// On a rebuild thread, which has nobody to answer.
    Task<Answer> rebuild(Job& job, LockHandle handle) {
        handle.state().note(LockEventKind::Dequeued);
        const Cached cached = co_await doubleCheck(job);
        if (cached.state == Cached::State::Miss) {
            const Loaded loaded = co_await loadUnderLock(job, handle.state());
            co_await storeAndUnlock(job, handle.state(), loaded);
        } else {
            co_await m_lock->release(job, handle.state());
        }
        co_return Answer{};
    }

    /// There is no value at all: never warmed, or evicted.
    Task<Answer> recover(Job& job, QueryReason reason) override {
        const OnCold onCold = job.settings().cache.onCold;
        if (onCold == OnCold::Load) {
            co_return co_await Mutex::recover(job, reason);
        }
        if (onCold == OnCold::NotFound) {
            co_return Answer{Outcome::NotFound};
        }
        co_await offerRebuild(job);
        co_return unanswered(UnansweredReason::NoOldValue);
    }

    Task<Cached> doubleCheck(Job& job) override {
        Cached cached = co_await Mutex::doubleCheck(job);
        if (isDue(cached)) {
            cached.state = Cached::State::Miss;
        }
        co_return cached;
    }
};

} // namespace

std::unique_ptr<Application> makeLogical(Node& node, SharedByNodes& shared) {
    return std::make_unique<Logical>(node, shared);
}

} // namespace cachestorm
