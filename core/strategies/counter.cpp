#include "core/strategies/mutex.h"

#include <fmt/format.h>

namespace cachestorm {
namespace {

/// No cache: lock, query the row, write it back plus one, unlock. A broken lock loses updates.
class LockedCounter final : public Mutex {
public:
    using Mutex::Mutex;

    Task<Answer> serve(Job& job) override {
        job.environment().jobs.sampleMiss(job);
        Answer answer = co_await recover(job);
        answer.version = 0; // It answers with its own write, which cannot be stale.
        co_return answer;
    }

private:
    Task<Cached> lookAgain(Job& /*job*/, Step /*step*/) override { co_return Cached{}; }

    Task<Answer> withoutRedis(Job& job) override {
        if (job.settings().app.onRedisError == OnRedisError::Fail) {
            co_return Answer{Outcome::Failed};
        }
        co_return co_await loadAndStore(job);
    }

    Task<> store(Job& job, Loaded loaded, std::int64_t /*fence*/) override {
        if (loaded.answer.outcome != Outcome::Served) {
            co_return;
        }
        const std::uint32_t version = loaded.answer.version + 1;
        job.trail.begin(Step::WriteBack, job.now());
        writeBack(job, version);
        co_await job.suspend();
        job.trail.end(job.now(), fmt::format("version = {}", version));
        co_await job.reach(Step::Filled);
    }

    static void writeBack(Job& job, std::uint32_t version) {
        Environment& environment = job.environment();
        DataEvent event{.key = job.key,
                        .request = job.request,
                        .version = version,
                        .node = job.node->id(),
                        .kind = DataEventKind::Incremented};
        environment.database.store(
            job.key, version,
            [&environment, event, writer = job.waker()](const QueryResult& result) mutable {
                if (result.kind == QueryResult::Kind::Row) {
                    event.replaced = result.version;
                    environment.recorder.note(event);
                }
                writer.wake();
            });
    }
};

} // namespace

std::unique_ptr<Program> makeCounter(Node& node, Commons& commons) {
    return std::make_unique<LockedCounter>(node, commons);
}

} // namespace cachestorm
