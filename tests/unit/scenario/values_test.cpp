#include "core/scenario/scenario.h"
#include "tests/support/refusal.h"

#include <gmock/gmock.h>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

std::string refusalOfValue(const char* name, const char* text) {
    return refusalOf([&] { return settingNamed(name).parse(text); });
}

TEST(Durations, ReadAsPeopleTypeThem) {
    for (const char* text : {"200ms", "200 ms", "0.2s", " .2 S ", "200000us", "2e2ms", "+200MS"}) {
        EXPECT_EQ(parseDuration(text), 200ms) << text;
    }
    EXPECT_EQ(parseDuration("0"), 0ms);
    EXPECT_EQ(parseDuration("1.5m"), 90s);
    EXPECT_EQ(parseDuration("2 min"), 120s);
    EXPECT_EQ(parseDuration("-1h"), -1h);
}

TEST(Durations, WithoutAUnitAreRefusedNamingTheUnits) {
    EXPECT_THAT(refusalOfValue("lock.lease", "200"),
                HasSubstr("lock.lease: 200 needs a unit: us, ms, s, m, h or d"));
    for (const char* text : {"", "ms", "1,5s", "nan s", "infms", "1 month", "1m30", "30s1m", "1s1s",
                             "1m-30s", "10k", "s5"}) {
        EXPECT_THAT(refusalOfValue("lock.lease", text), HasSubstr("not a duration")) << text;
    }
}

TEST(Durations, MayHaveLongUnitsAndSeveralParts) {
    for (const char* text :
         {"90sec", "90 Seconds", "1m30s", "1 min 30 s", "1m29s1000ms", "1分30秒"}) {
        EXPECT_EQ(parseDuration(text), 90s) << text;
    }
    EXPECT_EQ(parseDuration("1d"), 24h);
    EXPECT_EQ(parseDuration("-1h30m"), -90min);
    EXPECT_EQ(parseDuration("-0m30s"), -30s);
    EXPECT_EQ(formatValue(settingNamed("lock.retry").parse("5sec..1m30s")), "5s..90s");
}

TEST(Values, TakeThousandsAndPercentagesWhereTheyAreUnambiguous) {
    EXPECT_EQ(settingNamed("traffic.rate").parse("10k"), Value(10'000.0));
    EXPECT_EQ(settingNamed("traffic.keys").parse("1.1 K"), Value(std::int64_t{1100}));
    EXPECT_EQ(settingNamed("traffic.keys").parse("2M"), Value(std::int64_t{2'000'000}));
    EXPECT_EQ(settingNamed("traffic.absent").parse("50%"), Value(0.5));
    EXPECT_EQ(settingNamed("cache.bloom").parse("0.7 %"), Value(0.007));
    for (const char* text : {"50%", "1m", "k", "1kk", "1k5"}) {
        EXPECT_THAT(refusalOfValue("traffic.rate", text), HasSubstr("not a number")) << text;
    }
    EXPECT_THAT(refusalOfValue("traffic.absent", "150%"), HasSubstr("out of range"));
    EXPECT_EQ(Expectation::parse(Metric::Served, "1k..2.5k").text(), "1000..2500");
    EXPECT_EQ(Expectation::parse(Metric::MaxMs, "< 5sec").text(), "< 5000");
    EXPECT_EQ(Expectation::parse(Metric::MaxMs, "< 2M").text(), "< 120000");
    EXPECT_THROW(Expectation::parse(Metric::Served, "> 50%"), Error);
}

TEST(Values, OutOfRangeNameTheRange) {
    EXPECT_THAT(refusalOfValue("cache.ttl", "500us"), HasSubstr("from 1ms to 720h"));
    EXPECT_THAT(refusalOfValue("lock.wait", "1e300h"), HasSubstr("out of range"));
    EXPECT_THAT(refusalOfValue("lock.wait", "0.1us"), HasSubstr("out of range"));
    EXPECT_THAT(refusalOfValue("traffic.rate", "1e9"), HasSubstr("from 0 to 10000000"));
    EXPECT_THAT(refusalOfValue("app.nodes", "0"), HasSubstr("from 1 to 256"));
    EXPECT_THAT(refusalOfValue("app.nodes", "1e30"), HasSubstr("too large"));
}

TEST(Values, CountsAreWholeAndChoicesIgnoreCase) {
    EXPECT_EQ(settingNamed("traffic.keys").parse("1000.0"), Value(std::int64_t{1000}));
    EXPECT_THAT(refusalOfValue("traffic.keys", "1.5"), HasSubstr("not a whole number"));
    EXPECT_THAT(refusalOfValue("traffic.rate", "1,000"), HasSubstr("not a number"));
    EXPECT_EQ(settingNamed("Strategy").parse("Mutex"), Value(std::string("mutex")));
    EXPECT_THAT(refusalOfValue("lock.kind", "redison"), HasSubstr("Did you mean \"redisson\"?"));
}

TEST(Spreads, FollowTheirShape) {
    const Setting& queryTime = settingNamed("database.query_time");
    const auto uniform = std::get<Spread>(queryTime.parse("10ms .. 1010ms"));
    EXPECT_EQ(uniform.quantile(0.25), 260ms);
    EXPECT_EQ(uniform.mean(), 510ms);

    const auto logNormal = std::get<Spread>(queryTime.parse(R"({ p99 = "900ms", p50 = "80ms" })"));
    EXPECT_EQ(logNormal.quantile(0.5), 80ms);
    EXPECT_EQ(logNormal.quantile(0.99), 900ms);
    constexpr int draws = 100'000;
    double sum = 0;
    for (int i = 0; i < draws; ++i) {
        sum += toMilliseconds(logNormal.quantile((i + 0.5) / draws));
    }
    EXPECT_NEAR(toMilliseconds(logNormal.mean()), sum / draws, 0.2);
}

TEST(Spreads, ThatMakeNoSenseAreRefused) {
    EXPECT_THAT(refusalOfValue("lock.retry", "1s..10ms"),
                HasSubstr("shorter duration comes first"));
    EXPECT_THAT(refusalOfValue("lock.retry", "10..20ms"), HasSubstr("needs a unit"));
    EXPECT_THAT(refusalOfValue("lock.retry", "p50=0,p99=1s"), HasSubstr("above zero"));
    EXPECT_THAT(refusalOfValue("lock.retry", "p50=1s,p95=2s"), HasSubstr("p50 and p99"));
    EXPECT_THAT(refusalOfValue("lock.lease", "1s..2s"), HasSubstr("not a spread"));
}

TEST(SettingTable, DefaultsAndSliderEndsAreAllowed) {
    for (const Setting& setting : settingTable()) {
        EXPECT_EQ(setting.parse(formatValue(setting.get({}))), setting.get({})) << setting.name;
        EXPECT_GE(setting.usual.low, setting.allowed.low) << setting.name;
        EXPECT_LE(setting.usual.high, setting.allowed.high) << setting.name;
    }
}

TEST(SettingTable, EachRowHasAMemberOfItsOwn) {
    for (const Setting& changed : settingTable()) {
        Value other = changed.valueAt(changed.allowed.high);
        if (changed.type == SettingType::Flag) {
            other = !std::get<bool>(changed.get({}));
        } else if (changed.type == SettingType::Choice) {
            other = changed.choices.back().name;
        }
        Settings settings;
        changed.set(settings, other);
        for (const Setting& setting : settingTable()) {
            EXPECT_EQ(setting.get(settings), &setting == &changed ? other : setting.get({}))
                << changed.name << " and " << setting.name;
        }
    }
}

TEST(Expectations, IncludeOrExcludeTheirEnds) {
    const auto meets = [](const char* text, double value) {
        return Expectation::parse(Metric::MaxMs, text).isMetBy(value);
    };
    EXPECT_TRUE(meets("3", 3) && meets("<= 3", 3) && meets(">=3", 3) && meets("1..3", 3));
    EXPECT_FALSE(meets("3", 4) || meets("< 3", 3) || meets("> 3", 3) || meets("1..3", 0.9));
    EXPECT_TRUE(meets("< 1.5s", 1499));
    EXPECT_FALSE(meets("< 1.5s", 1500));
    EXPECT_EQ(Expectation::parse(Metric::ErrorRatio, "<= 1%").text(), "<= 0.01");
    for (const char* text : {"", "<", "few", "3..1", "< 3ms", "1...5"}) {
        EXPECT_THROW(Expectation::parse(Metric::Served, text), Error) << text;
    }
}

TEST(MetricTable, FollowsTheEnum) {
    ASSERT_EQ(metricTable().size(), metricCount);
    for (const MetricInfo& info : metricTable()) {
        EXPECT_EQ(metricNamed(info.name), info.metric);
    }
}

} // namespace
} // namespace cachestorm
