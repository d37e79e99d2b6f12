#include "core/strategies/limiter.h"

#include "core/node/known_script.h"

namespace cachestorm {
namespace {

const KnownScript countScript("count", R"(
local count = redis.call('INCR', KEYS[1])
if count == 1 then redis.call('PEXPIRE', KEYS[1], 1000) end
return count)");

} // namespace

Task<Attempt> Limiter::admit(Job& job) {
    const Settings::Limiter& settings = job.settings().limiter;
    if (settings.kind == LimiterKind::Local) {
        const bool admitted = admitLocally(job);
        job.trace.add(Step::CountQuery, job.now(), job.now(), {}, admitted ? "true" : "false");
        co_return admitted ? Attempt::Granted : Attempt::Refused;
    }

    const std::string key = job.app().keys.limiter();
    const bool atomic = settings.kind == LimiterKind::Lua;
    const Command increment =
        atomic ? Command::script(countScript, 1, key) : Command::of("INCR", key);
    const Reply& reply = co_await job.ask(Step::CountQuery, increment);
    if (reply.failed()) {
        co_return Attempt::Error;
    }
    const std::int64_t count = reply.integer;
    if (count == 1) {
        co_await job.reach(Step::Counted);
        if (!atomic) {
            const Command expire = Command::of("EXPIRE", key, "1");
            co_await job.ask(Step::ExpireCount, expire);
        }
    }
    co_return count <= settings.rate ? Attempt::Granted : Attempt::Refused;
}

bool Limiter::admitLocally(const Job& job) {
    const std::int64_t window = job.now() / std::chrono::seconds(1);
    if (std::exchange(m_window, window) != window) {
        m_admitted = 0;
    }
    return m_admitted++ < job.settings().limiterShareOf(raw(job.node->id()));
}

} // namespace cachestorm
