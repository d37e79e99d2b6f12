// Real runs against the textbook laws. The predictions here are worked out apart from the
// product's, and each tolerance is 4.5 standard errors plus what the machine's lag can explain.

#include "tests/support/storms.h"

#include <fmt/format.h>

#include <cmath>

namespace cachestorm {
namespace {

constexpr double sigmas = 4.5;
constexpr double runSeconds = 3;
constexpr double ttlSeconds = 0.3;

/// One key's arrivals a second, and its load time in seconds.
struct Point {
    double rate;
    double load;
    std::string more;
};

class Laws : public testing::Test {
protected:
    /// Runs one variant for each point, side by side.
    void storm(const std::string& shared, const std::vector<Point>& points, int keys = 1) {
        std::string toml = fmt::format("duration = '{}s'\ncache.ttl = '{}s'\ntraffic.keys = {}\n"
                                       "app.threads = 2000\ndatabase.pool = 2000\n{}\n",
                                       runSeconds, ttlSeconds, keys, shared);
        for (const Point& point : points) {
            toml += fmt::format("[[variant]]\nname = '{0} {1}'\ntraffic.rate = "
                                "{0}\ndatabase.query_time = '{1}s'\n{2}\n",
                                point.rate * keys, point.load, point.more);
        }
        m_run = runStorm(toml);
    }

    /// By how many seconds the machine can have stretched or shifted a load.
    [[nodiscard]] double lag(std::size_t variant) const {
        return 0.002 + toSeconds(m_run->variants()[variant].history().timings(Timing::Lag).max());
    }

    /// The fewest reloads of one key that finish; late fills can add a second load time to a cycle.
    static double expiries(const Point& point) {
        return std::floor(runSeconds / (ttlSeconds + (2 * point.load) + 0.02));
    }

    void expectLaw(std::size_t variant, const std::string& quantity, double predicted,
                   double tolerance) const {
        const Analysis& analysis = m_run->variants()[variant];
        SCOPED_TRACE(analysis.variant().name + ": " + quantity);
        const std::vector<Prediction> laws = analysis.predictions();
        const auto law = std::ranges::find(
            laws, quantity, [](const Prediction& one) { return one.quantity.english(); });
        ASSERT_NE(law, laws.end());
        EXPECT_NEAR(law->predicted, predicted, 1e-6);
        EXPECT_NEAR(law->measured, predicted, tolerance);
    }

    /// The arrivals during a load are Poisson: their variance is their mean.
    [[nodiscard]] double arrivalsTolerance(std::size_t variant, const Point& point) const {
        return (sigmas * std::sqrt(point.rate * point.load / expiries(point))) +
               (point.rate * lag(variant));
    }

    const std::vector<Point> grid = {{200, 0.05}, {1000, 0.05}, {500, 0.1}, {2000, 0.15}};

private:
    std::unique_ptr<cachestorm::Run> m_run;
};

TEST_F(Laws, UnprotectedEveryArrivalDuringTheLoadLoadsToo) {
    storm("strategy = 'none'", grid);
    for (std::size_t i = 0; i < grid.size(); ++i) {
        expectLaw(i, "Loads per expiry", 1 + (grid[i].rate * grid[i].load),
                  arrivalsTolerance(i, grid[i]));
    }
}

TEST_F(Laws, UnderAMutexOneLoadsAndTheRestWait) {
    constexpr double sleep = 0.025;
    storm("lock.retry = '25ms'", grid);
    for (std::size_t i = 0; i < grid.size(); ++i) {
        const Point& point = grid[i];
        const double waiters = point.rate * point.load;
        expectLaw(i, "Loads per expiry", 1, 0);
        expectLaw(i, "Waiters per expiry", waiters, arrivalsTolerance(i, point));
        // A wait is uniform over the load; the histogram adds up to 1%.
        const double error = point.load / std::sqrt(12 * waiters * expiries(point));
        expectLaw(i, "Mean wait", 1000 * (point.load + sleep) / 2,
                  1000 * ((sigmas * error) + lag(i) + (point.load / 100)));
    }
}

TEST_F(Laws, UnderLogicalExpiryOneLoadsAndTheRestGetTheOldValue) {
    storm("strategy = 'logical'", grid);
    for (std::size_t i = 0; i < grid.size(); ++i) {
        expectLaw(i, "Loads per expiry", 1, 0);
        expectLaw(i, "Expired reads during a rebuild", grid[i].rate * grid[i].load,
                  arrivalsTolerance(i, grid[i]));
    }
}

TEST_F(Laws, WithNoWatchdogEachLeaseStartsALoad) {
    const std::vector<Point> points = {{1000, 0.24, "lock.lease = '160ms'"},
                                       {2000, 0.25, "lock.lease = '100ms'"},
                                       {500, 0.28, "lock.lease = '200ms'"}};
    const double leases[] = {0.16, 0.1, 0.2};
    storm("lock.watchdog = false", points);
    for (std::size_t i = 0; i < points.size(); ++i) {
        // The count is certain unless a stall eats the 50 ms that the last takeover has to spare.
        expectLaw(i, "Loads per expiry", std::ceil(points[i].load / leases[i]),
                  lag(i) < 0.02 ? 0 : 1);
    }
}

TEST_F(Laws, XFetchLoadsAFewTimesWhateverTheRate) {
    constexpr int keys = 10;
    const std::vector<Point> points = {{800, 0.025, "cache.beta = 1"},
                                       {1600, 0.02, "cache.beta = 1"},
                                       {1000, 0.015, "cache.beta = 2"}};
    const double betas[] = {1, 1, 2};
    storm("strategy = 'xfetch'", points, keys);
    for (std::size_t i = 0; i < points.size(); ++i) {
        // The loads after the first are geometric. A stall is a longer load with the same lead.
        const double loads = std::exp(1 / betas[i]);
        const double error = std::sqrt(loads * (loads - 1) / (keys * expiries(points[i])));
        expectLaw(i, "Loads per expiry", loads,
                  (sigmas * error) + (loads * std::expm1(lag(i) / (points[i].load * betas[i]))));
    }
}

} // namespace
} // namespace cachestorm
