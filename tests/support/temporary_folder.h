#pragma once

#include <filesystem>

namespace cachestorm {

/// A fresh folder with a space and Chinese in its name, removed at the end of the test.
class TemporaryFolder {
public:
    TemporaryFolder();
    ~TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;

    [[nodiscard]] const std::filesystem::path& path() const { return m_path; }
    /// Returns the new file's path.
    std::filesystem::path write(const std::string& name, std::string_view bytes);

private:
    std::filesystem::path m_path;
};

} // namespace cachestorm
