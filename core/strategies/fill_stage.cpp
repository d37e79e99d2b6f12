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

CommandObserver fillObserver(const Job& job, ValueDecoder& decoder, const StoredValue& stored) {
    const DataEvent whose{.key = job.key, .request = job.request, .node = job.node->id()};
    return {
        {},
        [&recorder = job.app().recorder, &decoder, whose, stored](const Reply& reply, Time sent) {
            DataEvent event = whose;
            event.sent = sent;
            noteFill(recorder, decoder, event, stored, reply);
        }};
}

} // namespace

// GET makes Redis say what the fill replaced, which proves a stale overwrite.
Command fillCommand(const AppContext& app, KeyId key, const StoredValue& stored,
                    std::int64_t fence) {
    const auto& [value, ttl] = stored;
    const Keys& keys = app.keys;
    const Guard guard = app.settings.cache.guard;
    const std::int64_t rank = guard == Guard::Version ? value.version : fence;
    const std::string name = keys.value(key);
    const std::string bytes = encodeValue(key, value);
    if (guard != Guard::None && rank > 0) {
        return Command::script(guardedFillScript, 2, name, guardKeyOf(keys, key), bytes,
                               ttl == never ? "0" : millisecondsWord(ttl), std::to_string(rank));
    }
    return ttl == never ? Command::of("SET", name, bytes, "GET")
                        : Command::of("SET", name, bytes, "PX", millisecondsWord(ttl), "GET");
}

void noteFill(Recorder& recorder, ValueDecoder& decoder, DataEvent fill, const StoredValue& stored,
              const Reply& reply) {
    if (reply.failed()) {
        return;
    }
    fill.expires =
        stored.ttl == never ? recorder.timeOf(stored.value.expireAt) : recorder.now() + stored.ttl;
    fill.version = stored.value.version;
    fill.kind =
        reply.kind == Reply::Kind::Integer ? DataEventKind::FillRefused : DataEventKind::Filled;
    if (reply.kind == Reply::Kind::Text) {
        fill.replaced = decoder.decode(fill.key, reply.text).version;
    }
    recorder.note(fill);
}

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
    const Command command = fillCommand(job.app(), job.key, stored, fence);
    co_await job.ask(hasRow ? Step::Fill : Step::SetNullMarker, command,
                     fillObserver(job, shared.decoder, stored));
    co_await job.reach(Step::Filled);
}

} // namespace cachestorm
