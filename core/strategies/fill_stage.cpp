#include "core/strategies/fill_stage.h"

#include "core/node/known_script.h"
#include "core/strategies/storage.h"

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
    const Keys& keys = job.app().keys;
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

CommandObserver fillObserver(const Job& job, ValueDecoder& decoder, const Cached& value,
                             Duration ttl) {
    const AppContext& app = job.app();
    const DataEvent filled{.expires = app.recorder.timeOf(value.expireAt),
                           .key = job.key,
                           .request = job.request,
                           .version = value.version,
                           .node = job.node->id(),
                           .kind = DataEventKind::Filled};
    return {{}, [&recorder = app.recorder, &decoder, filled, ttl](const Reply& reply, Time sent) {
                DataEvent event = filled;
                event.sent = sent;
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

Task<> fill(Job& job, SharedByNodes& shared, Loaded loaded, std::int64_t fence) {
    const Settings& settings = job.settings();
    const bool hasRow = loaded.answer.outcome == Outcome::Served;
    if (!hasRow && (!loaded.succeeded() || settings.cache.nullTtl == Duration::zero())) {
        co_return;
    }
    StoredValue stored{{Cached::State::NoRow}, settings.cache.nullTtl};
    if (hasRow) {
        stored = storedRow(settings, loaded.answer.version, job.node->clock(), drawLife(job.app()),
                           loaded.took);
    }
    const Command command = fillCommand(job, stored.value, stored.ttl, fence);
    co_await job.ask(hasRow ? Step::Fill : Step::SetNullMarker, command,
                     fillObserver(job, shared.decoder, stored.value, stored.ttl));
    co_await job.reach(Step::Filled);
}

} // namespace cachestorm
