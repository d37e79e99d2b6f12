#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

namespace {

// clang-format off
constexpr auto layers = std::to_array<std::string_view>({
    "core/text/",
    "core/scenario/",
    "core/sqlite/",
    "core/history/",
    "core/analysis/",
    "core/runtime/",
    "core/redis/",
    "core/database/",
    "core/servers/",
    "core/node/",
    "core/wire/",
    "core/locks/",
    "core/strategies/",
    "core/storm/",
    "core/fixing/",
    "core/tuning/",
    "core/explore/",
    "core/service/",
    "ui/text/",
    "ui/theme/",
    "ui/widgets/",
    "ui/drawing/",
    "ui/timeline/",
    "ui/flow/",
    "ui/inspector/",
    "ui/sequence/",
    "ui/export/",
    "ui/library/",
    "ui/session/",
    "ui/panels/",
    "ui/console/",
    "ui/lessons/",
    "ui/stage/",
    "ui/tune/",
    "ui/explore/",
    "ui/service/",
    "ui/window/",
    "app/",
});
// clang-format on

std::ptrdiff_t depthOf(std::string_view path) {
    return std::ranges::find_if(layers, [&](auto layer) { return path.starts_with(layer); }) -
           layers.begin();
}

/// Calls `visit(path, included)` for each `#include` below the folder, and counts them.
template <typename Visit> int forEachInclude(const char* folder, Visit visit) {
    constexpr std::string_view directive = "#include ";
    const std::filesystem::path root = SOURCE_DIR;
    int includes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root / folder)) {
        std::ifstream file(entry.path());
        for (std::string line; std::getline(file, line);) {
            if (line.starts_with(directive)) {
                ++includes;
                visit(entry.path().lexically_relative(root).generic_string(),
                      line.substr(directive.size()));
            }
        }
    }
    return includes;
}

TEST(Layers, AFolderIncludesOnlyThoseAboveIt) {
    const auto check = [](const std::string& path, const std::string& included) {
        EXPECT_LT(depthOf(path), std::ssize(layers)) << path;
        if (included.starts_with('"')) {
            EXPECT_LE(depthOf(included.substr(1)), depthOf(path)) << path << ": " << included;
        }
    };
    EXPECT_GT(forEachInclude("core", check), 100);
    EXPECT_GT(forEachInclude("ui", check), 100);
}

TEST(Layers, StrategiesAndLocksKnowNothingOfTheLab) {
    const auto check = [](const std::string& path, const std::string& included) {
        EXPECT_NE(included, "\"core/node/lab.h\"") << path;
    };
    EXPECT_GT(forEachInclude("core/strategies", check) + forEachInclude("core/locks", check), 20);
}

TEST(Layers, CoreHasNoQt) {
    const auto check = [](const std::string& path, const std::string& included) {
        EXPECT_FALSE(included.starts_with("<Q")) << path << ": " << included;
    };
    EXPECT_GT(forEachInclude("core", check), 100);
}

} // namespace
