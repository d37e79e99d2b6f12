#pragma once

#include "core/text/message.h"

#include <filesystem>
#include <optional>

namespace cachestorm {

/// A child process, killed when this is destroyed. It inherits no descriptor and no CACHESTORM_
/// variable, and is outside the app's process group, so the terminal's Ctrl-C does not reach it.
class Process {
public:
    struct Launch {
        std::filesystem::path program;
        std::vector<std::string> arguments;
        std::filesystem::path folder = "/";
        std::string input = "/dev/null";  ///< Relative to the folder.
        std::string output = "/dev/null"; ///< Likewise.
        int inputDescriptor = -1;         ///< In place of `input`.
        int group = 0;                    ///< Zero: a new one, with the process's id.
        std::vector<std::string> variables;
        bool keepsLocale = false;
    };

    /// Throws Error.
    explicit Process(const Launch& launch);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    [[nodiscard]] int id() const { return m_id; }
    /// How it ended, if it has: "exit status 1".
    [[nodiscard]] std::optional<Message> ending() const;
    /// By a signal such as SIGSTOP.
    [[nodiscard]] bool isStopped() const;

private:
    int m_id = 0;
};

} // namespace cachestorm
