#include "tests/support/temporary_folder.h"

#include <fmt/format.h>

#include <fstream>
#include <random>

namespace cachestorm {

TemporaryFolder::TemporaryFolder()
    : m_path(std::filesystem::temp_directory_path() /
             fmt::format("缓存 test {:x}", std::random_device()())) {
    std::filesystem::create_directory(m_path);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

std::filesystem::path TemporaryFolder::write(const std::string& name, std::string_view bytes) {
    auto file = m_path / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

} // namespace cachestorm
