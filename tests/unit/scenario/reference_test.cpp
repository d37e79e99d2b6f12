#include "core/scenario/event_table.h"
#include "core/scenario/scenario.h"
#include "core/text/words.h"
#include "tests/support/file_contents.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <fstream>

namespace cachestorm {
namespace {

std::string asCode(std::vector<std::string> words) {
    for (std::string& word : words) {
        word.insert(0, "`").append("`");
    }
    return joined(words);
}

std::string valuesOf(const Setting& setting) {
    if (setting.type == SettingType::Flag) {
        return "`true`, `false`";
    }
    if (setting.type == SettingType::Choice) {
        return asCode(namesIn(setting.choices));
    }
    return fmt::format("{} to {}{}", formatValue(setting.valueAt(setting.allowed.low)),
                       formatValue(setting.valueAt(setting.allowed.high)),
                       setting.type == SettingType::Spread ? ", or a spread" : "");
}

std::string referencePage() {
    std::string page = R"(# Reference

Every setting, event, step and metric. [Scenarios](scenarios.md) explains the file that holds them.
A live setting can change during a run, by a slider or a `set` event.

This page is made from the tables in `core/scenario`. After changing them, rewrite it with
`CACHESTORM_UPDATE_DOCS=1 build/tests/test_unit_scenario`.

## Settings
)";
    Message group;
    for (const Setting& setting : settingTable()) {
        if (std::exchange(group, setting.group) != setting.group) {
            page += fmt::format("\n### {}\n\n| Setting | Default | Values | Live | Meaning |\n"
                                "|---|---|---|---|---|\n",
                                group.english());
        }
        page += fmt::format("| `{}` | `{}` | {} | {} | {} |\n", setting.name,
                            formatValue(setting.get({})), valuesOf(setting),
                            setting.live ? "yes" : "", setting.help.english());
    }
    page += "\n## Events\n\nEvery event also takes `at` and `step`.\n\n"
            "| `do` | Keys | Effect |\n|---|---|---|\n";
    for (const EventInfo& kind : eventTable()) {
        page += fmt::format("| `{}` | {} | {} |\n", nameOf(kind.kind), asCode(kind.keys),
                            kind.help.english());
    }
    page += "\n## Steps\n\n| `step` | Where the request is |\n|---|---|\n";
    for (const TriggerInfo& trigger : triggerTable()) {
        page += fmt::format("| `{}` | {} |\n", nameOf(trigger.step), trigger.help.english());
    }
    page += "\n## Metrics\n\n| Metric | Meaning |\n|---|---|\n";
    for (const MetricInfo& metric : metricTable()) {
        page += fmt::format("| `{}` | {} |\n", metric.name, metric.help.english());
    }
    return page;
}

TEST(Reference, MatchesTheTables) {
    const char* const file = SOURCE_DIR "/docs/reference.md";
    if (std::getenv("CACHESTORM_UPDATE_DOCS") != nullptr) {
        std::ofstream(file) << referencePage();
    }
    EXPECT_EQ(contentsOf(file), referencePage());
}

TEST(Reference, EveryBuiltInScenarioResolves) {
    int count = 0;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(SOURCE_DIR "/resources")) {
        const std::filesystem::path& file = entry.path();
        if (file.filename() == "scenario.toml" || file.parent_path().filename() == "scenarios") {
            EXPECT_FALSE(loadScenario(file).resolve().empty()) << file;
            ++count;
        }
    }
    EXPECT_GT(count, 5);
}

} // namespace
} // namespace cachestorm
