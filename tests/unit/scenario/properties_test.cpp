#include "core/scenario/event_table.h"
#include "core/scenario/scenario.h"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace cachestorm {
namespace {

/// Makes scenarios that the parser should accept, from every row of the tables.
class ScenarioMaker {
public:
    explicit ScenarioMaker(unsigned seed) : m_random(seed) {}

    std::size_t below(std::size_t count) { return m_random() % count; }

    Scenario scenario() {
        Scenario made{.shared = layer(true)};
        for (std::size_t left = below(3); left > 0; --left) {
            made.variants.push_back(layer(false));
        }
        return made;
    }

    Event event() {
        Event made{.kind = static_cast<EventKind>(below(eventTable().size())), .at = span()};
        const EventInfo& kind = eventTable()[raw(made.kind)];
        if (below(2) == 0) {
            made.step = triggerTable()[below(triggerTable().size())].step;
        }
        if (kind.takes("for") && below(2) == 0) {
            made.length = span();
        }
        made.node = static_cast<NodeId>(kind.takes("node") ? below(5) : 0);
        made.count = kind.takes("count") ? 1 + static_cast<std::int64_t>(below(5)) : 1;
        made.all = kind.takes("all") && below(2) == 0;
        made.what = static_cast<Evicted>(made.kind == EventKind::Evict ? below(2) : 0);
        made.dropped = static_cast<Dropped>(made.kind == EventKind::Drop ? below(2) : 0);
        made.node = stopsWriter(made) ? NodeId::None : made.node;
        made.length = lasts(made) ? made.length : std::nullopt;
        while (made.kind == EventKind::Set && made.key.empty()) {
            if (const Setting& setting = anySetting(); setting.live) {
                made.key = setting.name;
                made.to = value(setting);
                made.over = amountOf(made.to) && below(2) == 0 ? span() : Duration::zero();
            }
        }
        if (made.kind == EventKind::Skew) {
            made.to = span() - span();
        }
        return made;
    }

private:
    const Setting& anySetting() { return settingTable()[below(settingTable().size())]; }
    Duration span() { return Duration(1 + below(std::size_t{1} << below(32))); }

    Value value(const Setting& setting) {
        if (setting.type == SettingType::Flag) {
            return below(2) == 0;
        }
        if (setting.type == SettingType::Choice) {
            return setting.choices[below(setting.choices.size())].name;
        }
        if (setting.type == SettingType::Spread && below(3) > 0) {
            const Duration low = span();
            return Spread{static_cast<Spread::Shape>(1 + below(2)), low, low + span()};
        }
        const double share = std::pow(static_cast<double>(below(1001)) / 1000, 5);
        return setting.valueAt(std::lerp(setting.allowed.low, setting.allowed.high, share));
    }

    Layer layer(bool shared) {
        const std::array names{"", "plain", R"(a "quote" \ # %1)", "缓存击穿"};
        Layer made{.name = names.at(below(names.size()))};
        for (std::size_t left = below(8); left > 0; --left) {
            if (const Setting& setting = anySetting(); shared || setting.perVariant) {
                made.settings[setting.name] = value(setting);
            }
        }
        for (std::size_t left = below(3); left > 0; --left) {
            made.events.push_back(event());
        }
        const std::array limits{"0", "2.5", "< 1e-3", "<= 3", "> 4", ">= 5", "0.1..7"};
        for (std::size_t metric = below(20); metric < metricCount; metric += 1 + below(20)) {
            made.expectations.push_back(
                Expectation::parse(static_cast<Metric>(metric), limits.at(below(limits.size()))));
        }
        return made;
    }

    std::mt19937 m_random;
};

TEST(ScenarioProperties, WhatIsWrittenReadsBackEqual) {
    ScenarioMaker maker(1);
    for (int round = 0; round < 1000; ++round) {
        const Scenario scenario = maker.scenario();
        ASSERT_TRUE(parseScenario(toToml(scenario), "") == scenario) << toToml(scenario);
        const Event event = maker.event();
        ASSERT_TRUE(parseEvent(toToml(event)) == event) << toToml(event);
    }
}

TEST(ScenarioProperties, DamagedFilesAreRefusedOrReadBackEqual) {
    ScenarioMaker maker(2);
    const std::string_view marks = "[]{}\"'.,=#\\\n\r -+:0e9_\xE7\xFF";
    int accepted = 0;
    int refused = 0;
    for (int round = 0; round < 10'000; ++round) {
        std::string text = toToml(maker.scenario());
        for (std::size_t left = 1 + maker.below(4); left > 0; --left) {
            text.replace(maker.below(text.size()), maker.below(3), maker.below(3),
                         marks[maker.below(marks.size())]);
        }
        std::optional<Scenario> scenario;
        try {
            scenario = parseScenario(text, "");
            accepted += scenario->resolve().empty() ? 0 : 1;
        } catch (const Error&) {
            ++refused;
        }
        if (scenario && !scenario->variantEventsFirst) {
            ASSERT_TRUE(parseScenario(toToml(*scenario), "") == *scenario) << text;
        }
    }
    EXPECT_GT(accepted, 100);
    EXPECT_GT(refused, 100);
}

} // namespace
} // namespace cachestorm
