#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <vector>

namespace cachestorm {

inline std::vector<int> childrenOf(std::int64_t process) {
    std::vector<int> children;
    for (const auto& thread :
         std::filesystem::directory_iterator(fmt::format("/proc/{}/task", process))) {
        std::ifstream list(thread.path() / "children");
        children.insert(children.end(), std::istream_iterator<int>(list), {});
    }
    return children;
}

/// A process that has ended has no `exe`, even while nobody has reaped it.
inline bool processRuns(int process) {
    std::error_code ignored;
    return std::filesystem::exists(fmt::format("/proc/{}/exe", process), ignored);
}

} // namespace cachestorm
