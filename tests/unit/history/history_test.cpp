#include "tests/support/random_history.h"

#include <gmock/gmock.h>

#include <numeric>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

TEST(Column, GivesBackValuesOfEveryWidth) {
    std::mt19937_64 random(1);
    std::vector<std::uint64_t> expected;
    Column column;
    PeakColumn peaks;
    for (const int bits : {0, 7, 8, 9, 16, 17, 32, 33, 63, 3}) {
        for (int i = 0; i < 600; ++i) {
            const std::uint64_t value = 1000 + (random() & ((std::uint64_t{1} << bits) - 1));
            expected.resize(expected.size() + (i % 200 == 0 ? random() % 700 : 1), value);
            column.extend(expected.size(), value);
            peaks.extend(expected.size(), value);
        }
    }
    ASSERT_EQ(column.size(), expected.size());
    for (std::size_t i = 0; i < expected.size(); ++i) {
        ASSERT_EQ(column[i], expected[i]) << i;
    }
    for (int i = 0; i < 2000; ++i) {
        const std::size_t first = random() % expected.size();
        const std::size_t last =
            std::min(first + 1 + (random() % (2U << (i % 13))), expected.size());
        ASSERT_EQ(peaks.peak(first, last),
                  *std::max_element(&expected[first], expected.data() + last));
    }
}

TEST(History, AdjoiningRangesCountNothingTwice) {
    HistoryBuilder builder;
    builder.count(Counter::Requests, 0ms, 1);
    builder.count(Counter::Requests, 10'400us, 2);
    builder.count(Counter::Requests, 11ms, 4);
    History history;
    history.append(builder.until(25ms));

    EXPECT_EQ(history.sum(Counter::Requests), 7U);
    EXPECT_EQ(history.sum(Counter::Requests, {-5ms, 10'200us}), 3U);
    EXPECT_EQ(history.sum(Counter::Requests, {10'200us, 1h}), 4U);
    EXPECT_EQ(history.sum(Counter::Requests, {11ms, 10ms}), 0U);
}

TEST(History, AGaugeStandsStillBetweenBuckets) {
    HistoryBuilder builder;
    builder.gauge(Gauge::Threads, 5ms, 9);
    builder.gauge(Gauge::Threads, 5ms, 3);
    builder.gauge(Gauge::Threads, 900ms, 2);
    History history;
    history.append(builder.until(2s));

    EXPECT_EQ(history.peak(Gauge::Threads), 9U);
    EXPECT_EQ(history.peak(Gauge::Threads, {0ms, 5ms}), 0U);
    EXPECT_EQ(history.peak(Gauge::Threads, {100ms, 200ms}), 3U);
    EXPECT_EQ(history.peak(Gauge::Threads, {1s, 2s}), 2U);
    EXPECT_EQ(history.peak(Gauge::Threads, {3s, 4s}), 0U);
    EXPECT_EQ(history.level(Gauge::Threads, 899ms), 3U);
}

TEST(History, PercentilesOfAnyRangeAreWithinOnePercent) {
    std::mt19937 random(2);
    HistoryBuilder builder;
    std::vector<std::pair<Time, Duration>> samples;
    for (Time at{}; at < 5s; at += 1ms) {
        samples.emplace_back(at, 1 + (random() % (1U << (random() % 24))));
        builder.timing(Timing::Answered, at, samples.back().second);
    }
    History history;
    history.append(builder.until(5s));

    for (int i = 0; i < 40; ++i) {
        const Time from = startOfPeriod(random() % 190, windowLength);
        const TimeRange range{from, from + startOfPeriod(1 + (random() % 200), windowLength)};
        std::vector<Duration> exact;
        for (const auto& [at, length] : samples) {
            if (range.contains(at)) {
                exact.push_back(length);
            }
        }
        std::ranges::sort(exact);
        const Distribution merged = history.timings(Timing::Answered, range);
        ASSERT_EQ(merged.count(), exact.size());
        EXPECT_EQ(merged.max(), exact.back());
        for (const std::size_t percent : {50U, 99U}) {
            const double expected = toSeconds(exact[(((percent * exact.size()) + 99) / 100) - 1]);
            EXPECT_NEAR(toSeconds(merged.quantile(static_cast<double>(percent) / 100)), expected,
                        expected / 100);
        }
        const double mean =
            toSeconds(std::reduce(exact.begin(), exact.end())) / static_cast<double>(exact.size());
        EXPECT_NEAR(toSeconds(merged.mean()), mean, mean / 100);
    }
}

TEST(History, LargeCountsSurviveMerging) {
    HistoryBuilder builder;
    for (Time at{}; at < 500ms; at += windowLength) {
        builder.timing(Timing::Lag, at, 5us, 60'000);
        builder.timing(Timing::Lag, at, 1s, 250);
    }
    History history;
    history.append(builder.until(1s));

    EXPECT_EQ(history.timings(Timing::Lag).counts()[5], 20U * 60'000);
    EXPECT_EQ(history.timings(Timing::Lag).counts()[bins::of(1s)], 20U * 250);
    EXPECT_EQ(history.timings(Timing::Refused).quantile(0.5), 0s);
}

TEST(History, GivesBackTracesFromCompressedBlocks) {
    const Slice slice = randomHistory(3, 10s).until(10s);
    History history;
    history.append(slice);

    ASSERT_GT(history.traceStore().blocks().size(), 2U);
    for (std::size_t i = 0; i < slice.traces.size(); ++i) {
        EXPECT_EQ(history.traces()[i], slice.traces[i].summary);
        EXPECT_EQ(history.traceRows(i), slice.traces[i].rows);
    }
}

TEST(History, AQuietHourCostsNextToNothing) {
    HistoryBuilder builder;
    builder.served(0s, 1ms);
    builder.served(59min, 1ms);
    History history;
    history.append(builder.until(1h));

    EXPECT_EQ(history.sum(Counter::Served, {1s, 1h}), 1U);
    EXPECT_LT(history.bytesUsed(), 2'000'000U);
}

} // namespace
} // namespace cachestorm
