#pragma once

#include "core/servers/private/process.h"

namespace cachestorm {

/// A temporary folder and a process group that cannot outlive the app, however it ends: a shell
/// waits for the app's end of a pipe to close, and then removes both.
class Sandbox {
public:
    /// Throws Error.
    Sandbox();
    ~Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;

    [[nodiscard]] const std::filesystem::path& folder() const { return m_folder; }
    /// Throws Error.
    void write(const std::string& name, std::string_view text) const;
    /// Runs in the folder and the group. Throws Error.
    [[nodiscard]] std::unique_ptr<Process> start(Process::Launch launch) const;
    /// The same in the launch's own folder.
    [[nodiscard]] std::unique_ptr<Process> startElsewhere(Process::Launch launch) const;
    /// Should the app die, the shell also kills these and their descendants, in whatever group.
    void killAtExit(const std::vector<int>& processes) const;

private:
    std::filesystem::path m_folder;
    int m_lifeline = -1;
    std::unique_ptr<Process> m_cleaner;
};

} // namespace cachestorm
