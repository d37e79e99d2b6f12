#pragma once

#include "core/servers/private/process.h"
#include "core/servers/private/sandbox.h"

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cachestorm {

/// One copy of the user's program, with whatever it starts. None of them outlives this or the app.
class UserProcess {
public:
    /// Does not wait for it. Throws Error if it cannot be started.
    UserProcess(const std::vector<std::string>& command,
                const std::map<std::string, std::string>& variables,
                const std::filesystem::path& folder);
    ~UserProcess();
    UserProcess(const UserProcess&) = delete;
    UserProcess& operator=(const UserProcess&) = delete;

    void pause();
    void resume();
    /// Does not wait, as a large process takes long to go.
    void kill();

    /// How it ended, if it has.
    [[nodiscard]] std::optional<Message> ending() const { return m_process->ending(); }
    /// The end of what it wrote to standard output and standard error.
    [[nodiscard]] std::string lastOutput() const;

private:
    Sandbox m_sandbox;
    std::unique_ptr<Process> m_process;
};

} // namespace cachestorm
