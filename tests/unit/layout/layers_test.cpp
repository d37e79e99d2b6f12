#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

namespace {

constexpr std::array<std::string_view, 13> layers{
    "text",    "scenario", "history", "analysis",   "runtime", "redis", "database",
    "servers", "node",     "locks",   "strategies", "storm",   "tuning"};

std::ptrdiff_t depthOf(std::string_view path) {
    return std::ranges::find(layers, path.substr(0, path.find('/'))) - layers.begin();
}

TEST(Layers, CoreIncludesNoQtAndOnlyFoldersAbove) {
    const std::filesystem::path core = SOURCE_DIR "/core";
    constexpr std::string_view ownInclude = "#include \"core/";
    int includes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(core)) {
        const std::string path = entry.path().lexically_relative(core).generic_string();
        std::ifstream file(entry.path());
        for (std::string line; std::getline(file, line);) {
            EXPECT_FALSE(line.starts_with("#include <Q") || line.starts_with("#include \"ui/"))
                << path;
            if (line.starts_with(ownInclude)) {
                ++includes;
                EXPECT_LE(depthOf(line.substr(ownInclude.size())), depthOf(path)) << path << line;
            }
        }
    }
    EXPECT_GT(includes, 100);
}

} // namespace
