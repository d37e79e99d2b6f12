#include "tests/integration/cli/program.h"
#include "tests/support/file_contents.h"

namespace cachestorm {
namespace {

TEST_F(CommandLine, FixGoesOnUntilNothingIsLeftAndWritesAScenarioThatRunsClean) {
    m_folder.write("a.toml", R"(# Two faults.
        duration = "1s"
        strategy = "none"
        traffic = { rate = 100, absent = 0.3, absent_ids = 1000000 }
        cache.start = "cold")");
    ASSERT_EQ(call({"fix", "a.toml", "--json", "-o", "b.toml"}), 0) << m_err;
    const nlohmann::json fixed = printedJson()["variants"][0];
    EXPECT_EQ(fixed["set"]["strategy"], "mutex");
    EXPECT_EQ(fixed["set"]["cache.bloom"], 0.01);
    EXPECT_LT(fixed["after"]["db_queries"], fixed["before"]["db_queries"]);
    EXPECT_THAT(fixed["remaining"], testing::IsEmpty());
    EXPECT_THAT(contentsOf(m_folder.path() / "b.toml"), testing::HasSubstr("# Two faults."));

    ASSERT_EQ(call({"run", "b.toml", "--json", "--set", "clock=virtual"}), 0);
    EXPECT_THAT(printedJson()["variants"][0]["findings"], testing::IsEmpty());
}

TEST_F(CommandLine, FixExitsWithOneWhenNoSettingHelps) {
    m_folder.write("a.toml", R"(
        duration = "1s"
        strategy = "counter"
        traffic.rate = 0
        event = [{ do = "burst", count = 2 }, { at = "100ms", do = "evict", what = "lock" }])");
    EXPECT_EQ(call({"fix", "a.toml"}), 1);
    EXPECT_THAT(m_out, testing::HasSubstr("noeviction"));
    EXPECT_EQ(call({"fix", "a.toml", "-o", "b.html"}), 2);
}

} // namespace
} // namespace cachestorm
