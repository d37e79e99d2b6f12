#pragma once

#include <filesystem>
#include <fstream>
#include <string>

namespace cachestorm {

/// Empty if the file cannot be read.
inline std::string contentsOf(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(stream), {}};
}

} // namespace cachestorm
