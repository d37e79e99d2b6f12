#include "tests/support/file_contents.h"
#include "tests/unit/wire/log_text.h"

#include <set>

namespace cachestorm {
namespace {

// tests/conformance/services/watch_logs.py recorded these, and the counts are the programs' own.
TEST(RealLogs, AgreeWithTheCountersOfTheirPrograms) {
    struct Program {
        const char* log;
        int queries;
        int grants;
        int renewals;
        std::set<std::string> findings;
    };
    const std::set<std::string> shortLease{"lock_lost/short_lease", "overlap/short_lease",
                                           "stampede/short_lease"};
    const Program programs[] = {{"lettuce-sound", 2, 5, 8, {}},
                                {"lettuce-no_lock", 5, 0, 0, {"stampede/no_lock"}},
                                {"jedis-two_step", 2, 5, 8, {}},
                                {"redisson-sound", 2, 5, 28, {}},
                                {"redisson-short_lease", 4, 5, 0, shortLease},
                                {"redis-py-plain_del", 2, 5, 8, {}},
                                {"redis-py-short_lease", 4, 5, 0, shortLease}};
    for (const auto& [log, queries, grants, renewals, findings] : programs) {
        SCOPED_TRACE(log);
        const Watched watched(
            contentsOf(fmt::format("{}/tests/unit/wire/logs/{}.log", SOURCE_DIR, log)));
        EXPECT_THAT(watched.notices,
                    testing::StartsWith(grants > 0 ? "The cache's keys: product:{id}\nThe lock's "
                                                     "keys: lock:product:{id}\nThe database"
                                                   : "The cache's keys: product:{id}\nNo lock"));
        EXPECT_EQ(watched.metrics[Metric::DbQueries], queries);
        EXPECT_EQ(watched.metrics[Metric::LockAcquired], grants);
        EXPECT_EQ(watched.metrics[Metric::LockRenewals], renewals);
        EXPECT_EQ(std::set(watched.findings.begin(), watched.findings.end()), findings);
    }
}

} // namespace
} // namespace cachestorm
