#include "core/tuning/spring_settings.h"

#include <fmt/format.h>

#include <algorithm>

namespace cachestorm {
namespace {

std::int64_t wholeMilliseconds(Duration duration) {
    return std::chrono::ceil<std::chrono::milliseconds>(duration).count();
}

std::string remark(const Message& message) {
    return "# " + message.text() + '\n';
}

std::string poolProperties(const Settings& settings) {
    std::string text =
        fmt::format("\n# Tomcat\nserver.tomcat.threads.max={}\nserver.tomcat.max-connections={}\n",
                    settings.app.threads, settings.app.threads + settings.app.queue);
    text += fmt::format("\n# HikariCP\nspring.datasource.hikari.maximum-pool-size={}\n",
                        settings.database.pool);
    constexpr std::int64_t shortestInHikari = 250;
    const std::int64_t poolTimeout = wholeMilliseconds(settings.database.poolTimeout);
    if (poolTimeout < shortestInHikari) {
        text += remark(Message::tr("The runs used %1, which is less than HikariCP accepts.")
                           .arg(formatDuration(settings.database.poolTimeout)));
    }
    return text + fmt::format("spring.datasource.hikari.connection-timeout={}\n"
                              "\n# Redis\nspring.data.redis.timeout={}ms\n",
                              std::max(poolTimeout, shortestInHikari),
                              wholeMilliseconds(settings.app.redisTimeout));
}

std::string redissonCalls(const Settings& settings) {
    const bool once = settings.strategy == StrategyKind::Logical;
    const std::int64_t wait = once ? 0 : wholeMilliseconds(settings.lock.wait);
    const std::int64_t lease = wholeMilliseconds(settings.lock.lease);
    if (settings.lock.watchdog) {
        return remark(Message::tr("Pass no lease to tryLock: that would turn the watchdog off.")) +
               fmt::format("#   config.setLockWatchdogTimeout({});\n"
                           "#   lock.tryLock({}, TimeUnit.MILLISECONDS);\n",
                           lease, wait);
    }
    return remark(Message::tr("Passing a lease turns the watchdog off, as it was in the runs.")) +
           fmt::format("#   lock.tryLock({}, {}, TimeUnit.MILLISECONDS);\n", wait, lease);
}

std::string lockAdvice(const Settings& settings) {
    if (!settings.usesLock()) {
        return '\n' + remark(Message::tr("The runs took no lock."));
    }
    if (settings.lock.kind == LockKind::Redisson) {
        return "\n# Redisson\n" + redissonCalls(settings);
    }
    std::string text =
        '\n' +
        remark(Message::tr(
            "The runs did not use Redisson's lock, which waits in another way. Their lock was:"));
    for (const char* name :
         {"lock.kind", "lock.lease", "lock.watchdog", "lock.wait", "lock.retry"}) {
        if (const Setting& setting = settingNamed(name); setting.matters(settings)) {
            text += fmt::format("#   {} = {}\n", name, formatValue(setting.get(settings)));
        }
    }
    return text;
}

} // namespace

std::string springSettingsOf(const Scenario& scenario) {
    const Variant variant = scenario.resolve().front();
    const Settings& settings = variant.settings;
    return remark(Message::tr("For each instance, as run in \"%1\" (instances: %2).")
                      .arg(variant.name)
                      .arg(formatCount(settings.app.nodes))) +
           poolProperties(settings) + lockAdvice(settings);
}

} // namespace cachestorm
