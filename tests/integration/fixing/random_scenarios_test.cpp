#include "core/fixing/proof.h"
#include "core/scenario/event_table.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>
#include <random>
#include <set>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

/// Draws scenarios from the tables behind the reference. It knows nothing of causes or advice.
class ReferenceDice {
public:
    explicit ReferenceDice(std::uint64_t seed) : m_random(seed) {}

    /// Any setting may have any value that its slider offers, and any event may happen.
    Scenario anyScenario() {
        Scenario scenario = smallScenario();
        for (const Setting& setting : settingTable()) {
            const bool drawn = chance(setting.common ? 0.6 : 0.15) && setting.perVariant &&
                               !fixedForSpeed.contains(setting.name);
            if (drawn) {
                scenario.shared.settings[setting.name] = valueOf(setting);
            }
        }
        for (std::size_t events = below(3); events > 0; --events) {
            scenario.shared.events.push_back(anyEvent());
        }
        return scenario;
    }

    /// A sound lock of any kind that the nodes share, with time to spare and no fault.
    Scenario safeScenario() {
        Scenario scenario = smallScenario();
        auto& settings = scenario.shared.settings;
        settings["strategy"] = std::string(among({"mutex", "logical", "refresh"}));
        settings["lock.kind"] = std::string(among({"string", "redisson", "redlock"}));
        settings["traffic.keys"] = among<std::int64_t>({1, 2, 5});
        settings["app.nodes"] = among<std::int64_t>({1, 3, 8});
        settings["app.merge"] = chance(0.3);
        settings["cache.ttl"] = among<Duration>({300ms, 1s, 5s});
        settings["lock.lease"] = among<Duration>({100ms, 1s, 30s});
        settings["database.query_time"] = Spread::fixed(among<Duration>({1ms, 50ms, 250ms}));
        return scenario;
    }

private:
    static inline const std::set<std::string> fixedForSpeed{
        "traffic.rate", "traffic.users", "traffic.keys", "database.engine", "redis.topology"};

    // The standard's distributions differ between libraries; these do not.
    double share() { return static_cast<double>(m_random() >> 11U) / 0x1p53; }
    bool chance(double probability) { return share() < probability; }
    std::size_t below(std::size_t count) { return m_random() % count; }
    template <typename Type> Type among(std::initializer_list<Type> values) {
        return values.begin()[below(values.size())];
    }

    Scenario smallScenario() {
        Scenario scenario;
        scenario.shared.settings = {
            {"duration", Duration(2s)},
            {"seed", static_cast<std::int64_t>(1 + below(1000))},
            {"traffic.rate", among({20.0, 100.0, 300.0})},
            {"traffic.keys", among<std::int64_t>({1, 1, 1, 20, 500})},
            {"cache.start", std::string(among({"warm", "cold", "expired"}))}};
        return scenario;
    }

    /// Each order of magnitude is as likely as the next.
    Value valueOf(const Setting& setting) {
        if (setting.type == SettingType::Flag) {
            return chance(0.5);
        }
        if (setting.type == SettingType::Choice) {
            return setting.choices[below(setting.choices.size())].name;
        }
        const double low = std::max(setting.usual.low, setting.usual.high / 1000);
        const double amount = low * std::pow(setting.usual.high / low, share());
        const bool isTime =
            setting.type == SettingType::Duration || setting.type == SettingType::Spread;
        return setting.valueAt(isTime && amount > 0.001 ? std::round(amount * 1000) / 1000
                                                        : amount);
    }

    Event anyEvent() {
        Event event{.kind = allOf<EventKind>[below(countOf<EventKind>)],
                    .at = among<Time>({0ms, 300ms, 1s})};
        if (hitsNode(event.kind) && chance(0.7)) {
            event.step = triggerTable()[below(triggerTable().size())].step;
        }
        if (lasts(event) && chance(0.7)) {
            event.length = among<Duration>({100ms, 700ms, 4s});
        }
        if (event.kind == EventKind::Burst) {
            event.count = among<std::int64_t>({2, 50, 300});
        } else if (event.kind == EventKind::Expire) {
            event.all = chance(0.5);
        } else if (event.kind == EventKind::Evict) {
            event.what = allOf<Evicted>[below(countOf<Evicted>)];
        } else if (event.kind == EventKind::Skew) {
            event.to = among<Duration>({-2s, 2s});
        } else if (event.kind == EventKind::Set) {
            const Setting& setting = settingTable()[below(settingTable().size())];
            event.key = fixedForSpeed.contains(setting.name) ? "" : setting.name;
            event.to = valueOf(setting);
        }
        return event;
    }

    std::mt19937_64 m_random;
};

class RandomScenarios : public testing::Test {
protected:
    /// With CACHESTORM_SCENARIOS set, that many are drawn, and their findings are printed.
    static const char* asked() {
        return std::getenv("CACHESTORM_SCENARIOS");
    } // NOLINT(concurrency-mt-unsafe)

    /// One that makes sense and can run on the virtual clock.
    Variant draw(const std::function<Scenario()>& scenario) {
        for (;;) {
            Variant variant;
            if (!failureOf([&] { variant = scenario().resolve().front(); }) &&
                !m_servers.virtualClockObstacle(variant)) {
                return variant;
            }
        }
    }

    static void expectCountsAddUp(const Observed& observed) {
        std::uint64_t counted = 0;
        for (const Finding& finding : observed.findings) {
            counted += finding.kind == FindingKind::Unanswered ? finding.count : 0;
            EXPECT_NE(finding.cause, Cause::NotRecorded);
            EXPECT_THAT(finding.text(),
                        testing::Not(testing::ContainsRegex("%[1-9]|[Rr]equest 0|[Nn]ode 0")));
        }
        EXPECT_EQ(counted, observed.metrics[Metric::Degraded] + observed.metrics[Metric::Failed]);
    }

    /// Whether it removes the cause without raising the error ratio by over five points.
    bool firstFixWorks(const Variant& variant, const Finding& finding, const Observed& before,
                       std::vector<std::pair<Fix, Observed>>& tried) {
        const Fix& fix = finding.fixes.front();
        for (const auto& [name, value] : fix) {
            EXPECT_NE(settingNamed(name).get(variant.settings), value) << name << " is in force";
        }
        auto after = std::ranges::find(tried, fix, &std::pair<Fix, Observed>::first);
        if (after == tried.end()) {
            after = tried.emplace(after, fix, m_run(withFix(variant, fix)).value());
            expectCountsAddUp(after->second);
        }
        return after->second.find(finding) == nullptr &&
               after->second.metrics[Metric::ErrorRatio] <=
                   before.metrics[Metric::ErrorRatio] + 0.05;
    }

    ServerProvider m_servers;
    VariantRunner m_run = runnerOn(m_servers, ClockKind::Virtual, {});
};

TEST_F(RandomScenarios, ASafeOneHasNoFinding) {
    ReferenceDice dice(1);
    for (int round = 0; round < 20; ++round) {
        const Variant variant = draw([&] { return dice.safeScenario(); });
        const Observed observed = m_run(variant).value();
        for (const Finding& finding : observed.findings) {
            ADD_FAILURE() << finding.text() << '\n' << toToml(scenarioOf(variant));
        }
    }
}

TEST_F(RandomScenarios, EveryUnansweredRequestHasACauseAndNineInTenFirstFixesWork) {
    const int rounds = asked() != nullptr ? std::stoi(asked()) : 50;
    int findings = 0;
    int withFixes = 0;
    int working = 0;
    for (int round = 0; round < rounds; ++round) {
        ReferenceDice dice(static_cast<std::uint64_t>(round));
        const Variant variant = draw([&] { return dice.anyScenario(); });
        const std::string toml = toToml(scenarioOf(variant));
        SCOPED_TRACE(toml);
        const Observed before = m_run(variant).value();
        expectCountsAddUp(before);
        std::vector<std::pair<Fix, Observed>> tried;
        std::string told;
        for (const Finding& finding : before.findings) {
            if (isHarm(finding.kind)) {
                const bool works =
                    !finding.fixes.empty() && firstFixWorks(variant, finding, before, tried);
                ++findings;
                withFixes += finding.fixes.empty() ? 0 : 1;
                working += works ? 1 : 0;
                const char* outcome = finding.fixes.empty() ? "no fix" : "fails";
                told += fmt::format("# [{}] {} {}: {}\n", works ? "works" : outcome,
                                    nameOf(finding.kind), nameOf(finding.cause), finding.text());
            }
        }
        if (asked() != nullptr) {
            fmt::print("# Scenario {}\n{}{}", round, told, toml);
        }
    }
    fmt::print("Findings: {}, with a fix: {}, whose first fix works: {}\n", findings, withFixes,
               working);
    EXPECT_GT(findings, rounds / 2);
    EXPECT_GT(2 * withFixes, findings);
    EXPECT_GE(10 * working, 9 * withFixes);
}

} // namespace
} // namespace cachestorm
