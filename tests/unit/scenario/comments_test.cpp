#include "core/scenario/comments.h"

#include <gmock/gmock.h>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr std::string_view annotated = R"(# For the sale.

name = "Hall #3"  # booked until noon
[cache]
# Measured in March.
TTL = "2 s"

# The one in production.
[[variant]]
name = "now"
lock = { lease = "1s" } # too short?

# The proposal.
[[variant]]
name = "next"
strategy = 'logical' # it's quicker

[[event]]
do = "write" # 改价
# That is all.
)";

Scenario annotatedScenario() {
    return parseScenario(annotated, "test");
}

TEST(Comments, AFileThatSaysTheSameIsLeftAsItIs) {
    EXPECT_EQ(rewrittenToml(annotatedScenario(), annotated), annotated);
    EXPECT_EQ(rewrittenToml(parseScenario("name = 'storm'\nseed = 2", "test"), "seed=2"), "seed=2");
}

TEST(Comments, EachStaysBesideWhatItWasAbout) {
    Scenario edited = annotatedScenario();
    edited.setEverywhere("cache.ttl", Duration(7s));
    edited.variants[0].name = "renamed";
    const std::string text = rewrittenToml(edited, annotated);

    EXPECT_EQ(parseScenario(text, "test"), edited);
    EXPECT_THAT(text, StartsWith("# For the sale.\n"));
    EXPECT_THAT(text, HasSubstr("name = \"Hall #3\"  # booked until noon\n"));
    EXPECT_THAT(text, HasSubstr("# Measured in March.\ncache.ttl = \"7s\"\n"));
    EXPECT_THAT(text, HasSubstr("# The one in production.\n[[variant]]\nname = \"renamed\"\n"));
    EXPECT_THAT(text, HasSubstr("lock.lease = \"1s\"  # too short?\n"));
    EXPECT_THAT(text, HasSubstr("strategy = \"logical\"  # it's quicker\n"));
    EXPECT_THAT(text, HasSubstr("do = \"write\"  # 改价\n"));
    EXPECT_THAT(text, EndsWith("# That is all.\n"));
}

TEST(Comments, ThoseOfARemovedVariantGoToTheEnd) {
    Scenario edited = annotatedScenario();
    edited.variants.erase(edited.variants.begin());
    const std::string text = rewrittenToml(edited, annotated);

    EXPECT_THAT(text, HasSubstr("# The proposal.\n[[variant]]\nname = \"next\"\n"));
    EXPECT_THAT(text, EndsWith("# The one in production.\n# too short?\n# That is all.\n"));
}

TEST(Comments, AWindowsFileKeepsThemToo) {
    Scenario edited;
    edited.setEverywhere("seed", std::int64_t{3});
    const std::string text = rewrittenToml(edited, "\xEF\xBB\xBF# mine\r\nseed = 2 # lucky\r\n");

    EXPECT_THAT(text, HasSubstr("# mine\nseed = 3  # lucky\n"));
    EXPECT_THAT(text, Not(HasSubstr("\r")));
}

TEST(Comments, TheProgramsOwnAreNotDoubled) {
    Scenario edited = annotatedScenario();
    const std::string shown = toToml(edited);
    edited.setEverywhere("lock.wait", Duration(7s));

    EXPECT_EQ(rewrittenToml(edited, shown), toToml(edited));
}

} // namespace

} // namespace cachestorm
