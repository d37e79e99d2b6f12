#include "core/analysis/fix.h"

#include <fmt/format.h>

#include <cassert>
#include <map>

namespace cachestorm {

namespace {

/// By "setting=value", or by the setting for any value. `{}` stands for the value, and a duration
/// is in milliseconds.
const std::map<std::string, std::string>& javaBySetting() {
    static const std::map<std::string, std::string> java{
        {"strategy=mutex", "if (tryLock(key)) { try { load(); } finally { unlock(key); } }"},
        {"strategy=logical", "if (value.expired() && tryLock(key)) pool.execute(rebuild);"},
        {"app.threads", "server.tomcat.threads.max={}"},
        {"app.rebuild_threads", "Executors.newFixedThreadPool({})"},
        {"app.redis_timeout", "spring.data.redis.timeout={}ms"},
        {"app.on_redis_error=database", "catch (DataAccessException e) { return load(id); }"},
        {"app.on_redis_error=fail", "catch (DataAccessException e) { throw e; }"},
        {"database.pool", "spring.datasource.hikari.maximum-pool-size={}"},
        {"database.timeout", "connection.setNetworkTimeout(executor, {})"},
        {"cache.jitter", "ttl.plusMillis(ThreadLocalRandom.current().nextLong({}))"},
        {"cache.null_ttl", "redis.opsForValue().set(key, \"null\", Duration.ofMillis({}))"},
        {"cache.bloom", "bloomFilter.tryInit(rows, {})"},
        {"cache.on_write=invalidate", "update(row); redis.delete(key);"},
        {"cache.guard=token", "redisson.getFencedLock(name).tryLockAndGetToken()"},
        {"lock.kind=redisson", "redisson.getLock(name)"},
        {"lock.acquire=atomic", "redis.opsForValue().setIfAbsent(name, token, lease)"},
        {"lock.release=lua", "redis.execute(DEL_IF_MINE, List.of(name), token)"},
        {"lock.double_check=true", "value = redis.opsForValue().get(key); // after locking"},
        {"lock.covers_fill=true", "try { store(value); } finally { unlock(); }"},
        {"lock.release_on_error=true", "try { load(); } finally { unlock(); }"},
        {"lock.losers_unlock=false",
         "if (tryLock(key)) { try { load(); } finally { unlock(key); } }"},
        {"cache.local_sync=broadcast", "redis.convertAndSend(channel, id)"},
        {"lock.handoff=true", "lock.unlockAsync(ownerId)"},
        {"lock.scope=key", "String name = \"lock:\" + id;"},
        {"lock.lease", "redis.opsForValue().setIfAbsent(name, token, Duration.ofMillis({}))"},
        {"lock.wait", "lock.tryLock({}, TimeUnit.MILLISECONDS)"},
        {"lock.watchdog=true", "timer.scheduleAtFixedRate(renew, lease / 3, lease / 3, unit)"},
    };
    return java;
}

/// Where Redisson has its own way.
std::string redissonJavaOf(const SettingChange& change, const Settings& settings) {
    const auto lease = static_cast<std::int64_t>(toMilliseconds(settings.lock.lease));
    if (change.name != "lock.lease" && change.name != "lock.watchdog") {
        return {};
    }
    if (!settings.lock.watchdog) {
        return fmt::format("lock.tryLock(wait, {}, TimeUnit.MILLISECONDS)", lease);
    }
    return change.name == "lock.lease" ? fmt::format("config.setLockWatchdogTimeout({})", lease)
                                       : "lock.tryLock(wait, unit) // no leaseTime";
}

} // namespace

Message describe(const Fix& fix) {
    Message all;
    for (const auto& [name, value] : fix) {
        const Setting& setting = settingNamed(name);
        const Message one = Message::tr("%1 › %2: %3 (%4)")
                                .arg(setting.group)
                                .arg(setting.label)
                                .arg(setting.display(value))
                                .arg(name);
        all = all.empty() ? one : Message::tr("%1, with %2").arg(all).arg(one);
    }
    return all;
}

std::string javaOf(const Fix& fix, const Settings& settings) {
    assert(!fix.empty());
    Settings changed = settings;
    for (const auto& [name, value] : fix) {
        settingNamed(name).set(changed, value);
    }
    const auto& [name, value] = fix.front();
    if (std::string java = redissonJavaOf(fix.front(), changed);
        changed.subscribesForLock() && !java.empty()) {
        return java;
    }
    auto found = javaBySetting().find(name + '=' + formatValue(value));
    found = found == javaBySetting().end() ? javaBySetting().find(name) : found;
    if (found == javaBySetting().end()) {
        return {};
    }
    std::string java = found->second;
    if (const std::size_t place = java.find("{}"); place != std::string::npos) {
        const auto* duration = std::get_if<Duration>(&value);
        java.replace(place, 2,
                     duration != nullptr ? fmt::format("{:.0f}", toMilliseconds(*duration))
                                         : formatValue(value));
    }
    return java;
}

Scenario scenarioOf(const Variant& variant) {
    Scenario scenario{.shared = {.name = variant.name,
                                 .events = variant.events,
                                 .expectations = variant.expectations}};
    for (const Setting& setting : settingTable()) {
        if (const Value value = setting.get(variant.settings); value != setting.get(Settings())) {
            scenario.shared.settings[setting.name] = value;
        }
    }
    return scenario;
}

Variant withFix(const Variant& variant, const Fix& fix) {
    Variant changed = withFix(scenarioOf(variant), 0, fix).resolve().front();
    changed.name = variant.name;
    return changed;
}

Scenario withFix(Scenario scenario, std::size_t variant, const Fix& fix) {
    Layer& layer = scenario.variants.empty() ? scenario.shared : scenario.variants.at(variant);
    const Settings before = scenario.settingsOf(layer);
    for (const auto& [name, value] : fix) {
        layer.settings[name] = value;
    }
    const Settings settings = scenario.settingsOf(layer);
    for (Event& event : layer.events) {
        for (const auto& [between, beside] : {std::pair(Step::LockSet, Step::Locked),
                                              std::pair(Step::UnlockChecked, Step::Filled)}) {
            if (event.step == between && !canReach(between, settings) &&
                canReach(between, before)) {
                event.step = beside;
            }
        }
    }
    static_cast<void>(scenario.resolve());
    return scenario;
}

} // namespace cachestorm
