#include "core/strategies/fill_stage.h"

#include "core/node/known_script.h"

namespace cachestorm {
namespace {

// Replies 0 to a refusal, and otherwise as SET ... GET does.
const KnownScript guardedFillScript("fill-guarded", R"(
if tonumber(ARGV[3]) < tonumber(redis.call('GET', KEYS[2]) or 0) then return 0 end
redis.call('SET', KEYS[2], ARGV[3])
if ARGV[2] == '0' then return redis.call('SET', KEYS[1], ARGV[1], 'GET') end
return redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2], 'GET'))");

/// GET makes Redis say what the fill replaced, which proves a stale overwrite.
Command fillCommand(const Job& job, const Cached& value, Duration ttl, std::int64_t fence) {
    const Keys& keys = job.environment().keys;
    const Guard guard = job.settings().cache.guard;
    const std::int64_t rank = guard == Guard::Version ? value.version : fence;
    const std::string name = keys.value(job.key);
    const std::string bytes = encodeValue(job.key, value);
    if (guard != Guard::None && rank > 0) {
        return Command::script(guardedFillScript, 2, name, guardKeyOf(keys, job.key), bytes,
                               ttl == never ? "0" : millisecondsWord(ttl), std::to_string(rank));
    }
    return ttl == never ? Command::of("SET", name, bytes, "GET")
                        : Command::of("SET", name, bytes, "PX", millisecondsWord(ttl), "GET");
}

Tap fillTap(const Job& job, ValueDecoder& decoder, const Cached& value, Duration ttl) {
    const Environment& environment = job.environment();
    const DataEvent filled{.expires =
                               std::chrono::milliseconds(value.expireAt - environment.startUnixMs),
                           .key = job.key,
                           .request = job.request,
                           .version = value.version,
                           .node = job.node->id(),
                           .kind = DataEventKind::Filled};
    return {{},
            [&recorder = environment.recorder, &decoder, filled, ttl](const Reply& reply, Time) {
                DataEvent event = filled;
                if (ttl != never) {
                    event.expires = recorder.now() + ttl;
                }
                if (reply.kind == Reply::Kind::Integer) {
                    event.kind = DataEventKind::FillRefused;
                } else if (reply.kind == Reply::Kind::Text) {
                    event.replaced = decoder.decode(event.key, reply.text).version;
                }
                if (!reply.failed()) {
                    recorder.note(event);
                }
            }};
}

} // namespace

Cached valueToStore(const Settings& settings, std::uint32_t version, std::int64_t now,
                    Duration life, Duration loadTime) {
    Cached value{Cached::State::Row, version};
    if (settings.strategy == StrategyKind::Logical || settings.strategy == StrategyKind::XFetch) {
        value.expireAt = now + std::chrono::floor<std::chrono::milliseconds>(life).count();
    }
    if (settings.strategy == StrategyKind::XFetch) {
        value.loadMs = toMilliseconds(loadTime);
    }
    return value;
}

Duration drawLife(Environment& environment) {
    const Settings::Cache& cache = environment.settings.cache;
    return std::chrono::round<std::chrono::milliseconds>(
        cache.ttl + (cache.jitter * environment.random.share()));
}

std::string guardKeyOf(const Keys& keys, KeyId key) {
    return keys.beside("fence", keys.value(key));
}

Task<> fill(Job& job, Commons& commons, Loaded loaded, std::int64_t fence) {
    const Settings& settings = job.settings();
    Cached value{Cached::State::NoRow};
    Duration ttl = settings.cache.nullTtl;
    if (loaded.answer.outcome == Outcome::Served) {
        const Duration life = drawLife(job.environment());
        value = valueToStore(settings, loaded.answer.version, job.node->clock(), life, loaded.took);
        ttl = settings.strategy == StrategyKind::Logical ? never : life;
    } else if (!loaded.succeeded() || ttl == Duration::zero()) {
        co_return;
    }
    const Command command = fillCommand(job, value, ttl, fence);
    co_await job.ask(Step::Fill, command, fillTap(job, commons.decoder, value, ttl));
    co_await job.reach(Step::Filled);
}

} // namespace cachestorm
