#include "core/tuning/spring_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>

namespace cachestorm {
namespace {

/// Spring Boot has a property for each of these.
constexpr std::array springReads{"app.threads", "app.queue", "database.pool",
                                 "database.pool_timeout", "app.redis_timeout"};
constexpr std::array lockTimes{"lock.lease", "lock.wait", "lock.retry"};

template <typename Names> bool isAmong(const Names& names, const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

/// As opposed to the load on it and the servers behind it.
bool belongsToApplication(std::string_view name) {
    constexpr std::array beginnings{"cache.",   "lock.",        "limiter.",
                                    "breaker.", "app.rebuild_", "database.timeout"};
    return std::ranges::any_of(beginnings,
                               [&](const char* beginning) { return name.starts_with(beginning); });
}

std::int64_t wholeMilliseconds(Duration duration) {
    return std::chrono::ceil<std::chrono::milliseconds>(duration).count();
}

std::string remark(const Message& message) {
    return "# " + message.text() + '\n';
}

std::string javaLine(const std::string& code) {
    return "#   " + code + '\n';
}

std::string paragraph(const std::string& lines) {
    return lines.empty() ? lines : '\n' + lines;
}

bool isTime(const Setting& setting) {
    return setting.type == SettingType::Duration || setting.type == SettingType::Spread;
}

/// "cachestorm.lock.lease-ms"
std::string propertyNameOf(const Setting& setting) {
    std::string name = "cachestorm." + setting.name + (isTime(setting) ? "-ms" : "");
    std::ranges::replace(name, '_', '-');
    return name;
}

/// "lockLeaseMs"
std::string fieldNameOf(const Setting& setting) {
    std::string name;
    bool startsWord = false;
    for (const char letter : setting.name) {
        const bool isSeparator = letter == '.' || letter == '_';
        if (!isSeparator) {
            name += startsWord ? static_cast<char>(std::toupper(letter)) : letter;
        }
        startsWord = isSeparator;
    }
    return name + (isTime(setting) ? "Ms" : "");
}

/// The first in which every tuned setting has an effect, or else the first of all.
std::size_t conditionToExport(const StudyPlan& plan, const std::vector<Variant>& variants) {
    const auto found = std::ranges::find_if(variants, [&](const Variant& variant) {
        return std::ranges::all_of(plan.axes, [&](const SweepAxis& axis) {
            return axis.setting->matters(variant.settings);
        });
    });
    return found == variants.end() ? 0 : static_cast<std::size_t>(found - variants.begin());
}

class SpringFile {
public:
    SpringFile(const StudyPlan& plan, const GridPoint& point) {
        const Scenario scenario = plan.scenarioAt(point).withVariantsListed();
        const std::vector<Variant> variants = scenario.resolve();
        const std::size_t index = conditionToExport(plan, variants);
        m_condition = variants[index].name;
        m_settings = variants[index].settings;
        for (const Layer* layer : {&scenario.shared, &scenario.variants[index]}) {
            for (const auto& [name, value] : layer->settings) {
                const bool wanted = isAmong(springReads, name) || isAmong(lockTimes, name);
                if (wanted && settingNamed(name).matters(m_settings)) {
                    m_chosen.insert(name);
                }
            }
        }
        for (const SweepAxis& axis : plan.axes) {
            m_chosen.insert(axis.setting->name);
        }
    }

    [[nodiscard]] std::string text() const {
        return remark(Message::tr("For each instance, as run in \"%1\" (instances: %2).")
                          .arg(m_condition)
                          .arg(formatCount(m_settings.app.nodes))) +
               paragraph(springProperties()) + paragraph(ownProperties()) + paragraph(lockCalls()) +
               paragraph(whatIsNotSet());
    }

private:
    /// The application's own code must read it.
    [[nodiscard]] bool hasOwnProperty(const Setting& setting) const {
        return m_chosen.contains(setting.name) && belongsToApplication(setting.name) &&
               amountOf(setting.get(m_settings));
    }

    [[nodiscard]] std::string numberOf(const Setting& setting) const {
        const Value value = setting.get(m_settings);
        return isTime(setting)
                   ? std::to_string(wholeMilliseconds(fromSeconds(amountOf(value).value_or(0))))
                   : formatValue(value);
    }

    /// The field that holds it, or else the number that the runs used.
    [[nodiscard]] std::string inJava(const char* name) const {
        const Setting& setting = settingNamed(name);
        return hasOwnProperty(setting) ? fieldNameOf(setting) : numberOf(setting);
    }

    [[nodiscard]] std::string springProperties() const {
        std::string lines;
        const auto add = [&](const char* name, const char* property, const auto& value) {
            if (m_chosen.contains(name)) {
                lines += fmt::format("{}={}\n", property, value);
            }
        };
        add("app.threads", "server.tomcat.threads.max", m_settings.app.threads);
        add("app.queue", "server.tomcat.max-connections",
            m_settings.app.threads + m_settings.app.queue);
        add("database.pool", "spring.datasource.hikari.maximum-pool-size",
            m_settings.database.pool);
        constexpr std::int64_t shortestInHikari = 250;
        const std::int64_t poolTimeout = wholeMilliseconds(m_settings.database.poolTimeout);
        if (poolTimeout < shortestInHikari) {
            lines += remark(Message::tr("The runs used %1, which is less than HikariCP accepts.")
                                .arg(formatDuration(m_settings.database.poolTimeout)));
        }
        add("database.pool_timeout", "spring.datasource.hikari.connection-timeout",
            std::max(poolTimeout, shortestInHikari));
        add("app.redis_timeout", "spring.data.redis.timeout",
            fmt::format("{}ms", wholeMilliseconds(m_settings.app.redisTimeout)));
        return lines;
    }

    [[nodiscard]] std::string ownProperties() const {
        std::string properties;
        std::string fields;
        for (const Setting& setting : settingTable()) {
            if (hasOwnProperty(setting)) {
                properties += fmt::format("{}={}\n", propertyNameOf(setting), numberOf(setting));
                fields += javaLine(fmt::format(
                    "@Value(\"${{{}}}\") {} {};", propertyNameOf(setting),
                    setting.type == SettingType::Number ? "double" : "long", fieldNameOf(setting)));
            }
        }
        if (properties.empty()) {
            return {};
        }
        return properties +
               remark(Message::tr(
                   "No library reads these by itself. They take effect once your code does:")) +
               fields;
    }

    [[nodiscard]] std::string redissonCalls() const {
        const bool watchdog = m_settings.lock.watchdog;
        const auto tryLock = [&](const std::string& wait) {
            return javaLine(fmt::format("lock.tryLock({}, {}TimeUnit.MILLISECONDS);", wait,
                                        watchdog ? "" : inJava("lock.lease") + ", "));
        };
        std::string lines;
        if (watchdog && m_chosen.contains("lock.lease")) {
            lines +=
                remark(Message::tr("On Redisson's Config, before Redisson.create(config):")) +
                javaLine(fmt::format("config.setLockWatchdogTimeout({});", inJava("lock.lease")));
        }
        lines += remark(
            watchdog
                ? Message::tr("Pass no lease to tryLock: that would turn the watchdog off.")
                : Message::tr("Passing a lease turns the watchdog off, as it was in the runs."));
        if (!m_settings.strategyTraits().servesExpired()) {
            return lines + tryLock(inJava("lock.wait"));
        }
        lines += tryLock("0");
        if (m_settings.cache.onCold == OnCold::Load) {
            lines += remark(Message::tr("Only a request that finds no old value waits:")) +
                     tryLock(inJava("lock.wait"));
        }
        return lines;
    }

    [[nodiscard]] std::string lockCalls() const {
        const bool chosen = std::ranges::any_of(
            lockTimes, [&](const char* name) { return m_chosen.contains(name); });
        if (!chosen || !m_settings.usesLock()) {
            return {};
        }
        if (m_settings.lock.kind == LockKind::Redisson) {
            return redissonCalls();
        }
        std::string lines = remark(Message::tr(
            "The runs did not use Redisson's lock, which waits in another way. Their lock was:"));
        lines += asRun("lock.kind") + asRun("lock.watchdog");
        if (m_settings.lockTraits().handWritten && m_settings.lock.acquire == LockAcquire::Atomic) {
            lines += javaLine(fmt::format(
                "redis.opsForValue().setIfAbsent(lockKey, token, Duration.ofMillis({}));",
                inJava("lock.lease")));
        }
        return lines;
    }

    /// Nothing for a setting that had no effect.
    [[nodiscard]] std::string asRun(const std::string& name) const {
        const Setting& setting = settingNamed(name);
        return setting.matters(m_settings)
                   ? fmt::format("#   {} = {}\n", name, formatValue(setting.get(m_settings)))
                   : "";
    }

    [[nodiscard]] std::string whatIsNotSet() const {
        std::string lines;
        for (const Setting& setting : settingTable()) {
            const bool chosen = m_chosen.contains(setting.name);
            const bool inSpring = isAmong(springReads, setting.name);
            const bool isSet = inSpring ? chosen : hasOwnProperty(setting);
            if (!isSet && (chosen || inSpring || isAmong(lockTimes, setting.name))) {
                lines += asRun(setting.name);
            }
        }
        return lines.empty() ? lines
                             : remark(Message::tr(
                                   "The runs also assumed these, which this file does not set:")) +
                                   lines;
    }

    std::string m_condition;
    Settings m_settings;
    std::set<std::string> m_chosen; ///< Tuned or stated.
};

} // namespace

std::string springSettingsOf(const StudyPlan& plan, const GridPoint& point) {
    return SpringFile(plan, point).text();
}

} // namespace cachestorm
