#include "core/strategies/storage.h"

#include "core/node/known_script.h"

namespace cachestorm {
namespace {

const KnownScript markExpiredScript("mark-expired", R"(
local value = redis.call('GET', KEYS[1])
local stamp = value and string.match(value, '"expireAt":(%d+)')
if not stamp then return 0 end
if tonumber(stamp) > tonumber(ARGV[1]) then
    redis.call('SET', KEYS[1], (string.gsub(value, '"expireAt":%d+', '"expireAt":' .. ARGV[1])))
end
return 1)");

} // namespace

Duration drawLife(AppContext& app) {
    const Settings::Cache& cache = app.settings.cache;
    return std::chrono::round<std::chrono::milliseconds>(
        cache.ttl + (cache.jitter * app.random(Draws::Lives).share()));
}

bool expiresInRedis(const Settings& settings) {
    return settings.strategyTraits().expiry == Expiry::Ttl;
}

StoredValue storedRow(const Settings& settings, std::uint32_t version, std::int64_t now,
                      Duration life, Duration loadTime) {
    const bool reloadsEarly = settings.strategyTraits().reloadsEarly;
    StoredValue stored{{Cached::State::Row, version}, expiresInRedis(settings) ? life : never};
    if (reloadsEarly || !expiresInRedis(settings)) {
        stored.value.expireAt = now + std::chrono::floor<std::chrono::milliseconds>(life).count();
    }
    if (reloadsEarly) {
        stored.value.loadMs = toMilliseconds(loadTime);
    }
    return stored;
}

Invalidation invalidationOf(const Settings& settings, const std::string& name, std::int64_t now) {
    if (expiresInRedis(settings)) {
        return {Command::of("DEL", name), DataEventKind::Invalidated};
    }
    return {Command::script(markExpiredScript, 1, name, std::to_string(now)),
            DataEventKind::MarkedExpired};
}

std::string guardKeyOf(const Keys& keys, KeyId key) {
    return keys.beside("fence", keys.value(key));
}

} // namespace cachestorm
