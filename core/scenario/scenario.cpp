#include "core/scenario/scenario.h"

#include "core/scenario/event_table.h"
#include "core/scenario/limits.h"
#include "core/text/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace cachestorm {
namespace {

void applyLayer(const Layer& layer, Settings& settings) {
    for (const auto& [name, value] : layer.settings) {
        const Setting& setting = settingNamed(name);
        setting.check(value);
        setting.set(settings, value);
    }
}

void checkCombination(const Settings& settings) {
    if (settings.clock == ClockChoice::Virtual) {
        if (const std::optional<Message> obstacle = virtualClockObstacleIn(settings)) {
            throw badInput(virtualClockRefusal(*obstacle));
        }
    }
    if (settings.usesLock() && settings.lock.replicaAck) {
        if (!settings.lockTraits().inCacheRedis()) {
            throw badInput(Message::tr("lock.replica_ack needs a lock that Redis replicates. Set "
                                       "lock.kind to \"string\" or \"redisson\"."));
        }
        if (settings.redis.topology == Topology::Single) {
            throw badInput(Message::tr("%1 needs replicas. Set redis.topology to \"sentinel\" or "
                                       "\"cluster\".")
                               .arg("lock.replica_ack"));
        }
    }
    if (settings.cache.guard == Guard::Token && !settings.usesLock()) {
        throw badInput(Message::tr("cache.guard = \"token\" needs a lock to issue the token, and "
                                   "this strategy takes none. Use \"version\" instead."));
    }
}

std::vector<Event> mergedEvents(const Scenario& scenario, const Layer& layer,
                                const Settings& settings) {
    std::vector<Event> events = scenario.shared.events;
    events.insert(scenario.variantEventsFirst ? events.begin() : events.end(), layer.events.begin(),
                  layer.events.end());
    std::ranges::stable_sort(events, {}, &Event::at);
    for (const Event& event : events) {
        const Message place = Message::tr("the event \"%1\" at %2")
                                  .arg(nameOf(event.kind))
                                  .arg(formatValue(event.at));
        within(place, [&] { checkEvent(event, settings); });
    }
    // A shared event may well be meant for only some of the variants.
    for (const Event& event : layer.events) {
        if (event.step && !canReach(*event.step, settings)) {
            const TriggerInfo& trigger = *triggerAt(*event.step);
            throw badInput(Message::tr("With these settings no request reaches the step \"%1\", so "
                                       "its event would never fire. The step means: %2")
                               .arg(nameOf(trigger.step))
                               .arg(trigger.help));
        }
    }
    return events;
}

std::vector<Expectation> mergedExpectations(const Layer& shared, const Layer& layer) {
    std::vector<Expectation> merged = shared.expectations;
    for (const Expectation& own : layer.expectations) {
        std::erase_if(merged, [&](const Expectation& each) { return each.hasSameSubject(own); });
    }
    merged.insert(merged.end(), layer.expectations.begin(), layer.expectations.end());
    return merged;
}

Variant resolveLayer(const Scenario& scenario, const Layer& layer) {
    const Settings settings = scenario.settingsOf(layer);
    checkCombination(settings);
    if (!settings.strategyTraits().usesCache && settings.cache.guard != Guard::None &&
        (scenario.variants.empty() || layer.settings.contains("cache.guard"))) {
        throw badInput(Message::tr(
            "The counter strategy fills no cache, so cache.guard has nothing to guard."));
    }
    return {layer.name, settings, mergedEvents(scenario, layer, settings),
            mergedExpectations(scenario.shared, layer)};
}

/// A variant with no name is named after its strategy.
void nameVariants(std::vector<Variant>& variants) {
    std::set<std::string> taken;
    for (const Variant& variant : variants) {
        if (!variant.name.empty() && !taken.insert(variant.name).second) {
            throw badInput(Message::tr("Two variants are called \"%1\". Give each its own name.")
                               .arg(excerpt(variant.name)));
        }
    }
    for (Variant& variant : variants) {
        if (variant.name.empty()) {
            const std::string& strategy = nameOf(variant.settings.strategy);
            variant.name = strategy;
            for (int number = 2; !taken.insert(variant.name).second; ++number) {
                variant.name = fmt::format("{} {}", strategy, number);
            }
        }
    }
}

} // namespace

Layer layerOf(const Settings& settings) {
    Layer layer;
    for (const Setting& setting : settingTable()) {
        if (const Value value = setting.get(settings); value != setting.get({})) {
            layer.settings[setting.name] = value;
        }
    }
    return layer;
}

Scenario Scenario::withVariantsListed() const {
    const std::vector<Variant> resolved = resolve();
    Scenario listed = *this;
    listed.variants.resize(resolved.size());
    for (std::size_t i = 0; i < resolved.size(); ++i) {
        listed.variants[i].name = resolved[i].name;
    }
    return listed;
}

void Scenario::setEverywhere(const std::string& setting, const Value& value) {
    const std::string& name = settingNamed(setting).name;
    shared.settings[name] = value;
    for (Layer& variant : variants) {
        variant.settings.erase(name);
    }
}

Settings Scenario::settingsOf(const Layer& variant) const {
    Settings settings;
    applyLayer(shared, settings);
    applyLayer(variant, settings);
    return settings;
}

void Scenario::checkSize() const {
    if (variants.size() > limits::variants) {
        throw badInput(Message::tr("A scenario may have at most %1 variants.")
                           .arg(formatCount(limits::variants)));
    }
    std::size_t events = shared.events.size();
    for (const Layer& variant : variants) {
        events += variant.events.size();
    }
    if (events > limits::events) {
        throw badInput(
            Message::tr("A scenario may have at most %1 events.").arg(formatCount(limits::events)));
    }
}

std::vector<Variant> Scenario::resolve() const {
    checkSize();
    std::vector<Variant> resolved;
    if (variants.empty()) {
        resolved.push_back(resolveLayer(*this, {}));
    }
    for (const Layer& layer : variants) {
        const std::string name =
            layer.name.empty() ? std::to_string(resolved.size() + 1) : excerpt(layer.name);
        resolved.push_back(within(Message::tr("Variant \"%1\"").arg(name), [&] {
            for (const auto& [key, value] : layer.settings) {
                settingNamed(key).checkPerVariant();
            }
            return resolveLayer(*this, layer);
        }));
    }
    nameVariants(resolved);
    return resolved;
}

std::optional<Message> virtualClockObstacleIn(const Settings& settings) {
    if (settings.redis.topology != Topology::Single) {
        return Message::tr("The virtual clock needs redis.topology = \"single\", as Sentinel and "
                           "Cluster replicate and fail over in real time.");
    }
    if (settings.database.engine != DatabaseEngine::Sqlite) {
        return Message::tr("The virtual clock needs database.engine = \"sqlite\", as MySQL's "
                           "queries take real time.");
    }
    return std::nullopt;
}

Message virtualClockRefusal(const Message& obstacle) {
    return Message::tr("%1 Set clock to \"real\" to run in real time.").arg(obstacle);
}

} // namespace cachestorm
