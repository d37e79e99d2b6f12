#include "core/servers/private/sandbox.h"

#include "core/servers/system.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fmt/ranges.h>
#include <fstream>

namespace cachestorm {
namespace {

// The folder goes first because the last command ends the shell too. A server may still be adding
// a file, hence the second try.
constexpr const char* cleanerScript =
    "trap '' HUP INT TERM; read -r _; "
    "end() { kill -s STOP $1; for child in $(cat /proc/$1/task/*/children); do end $child; done; "
    "kill -s KILL $1; }; "
    "for root in $(cat \"$FOLDER/root.pid\"); do end $root; done; "
    "rm -rf -- \"$FOLDER\" || rm -rf -- \"$FOLDER\"; "
    "kill -s KILL 0";

Error folderError(const std::filesystem::path& path, int code) {
    return serverError(Message::tr("Could not create %1 (%2). Set TMPDIR to a folder with room "
                                   "that you can write to.")
                           .arg(path.string())
                           .arg(std::generic_category().message(code)));
}

} // namespace

Sandbox::Sandbox() {
    const char* chosen = std::getenv("TMPDIR");
    m_folder = std::filesystem::absolute(chosen != nullptr && *chosen != '\0' ? chosen : "/tmp") /
               ("cachestorm-" + randomHex(16));
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        throw folderError(m_folder, errno);
    }
    m_lifeline = ends[1];
    try {
        // The cleaner starts first, so that the folder never exists without it.
        m_cleaner = std::make_unique<Process>(
            Process::Launch{.program = "/bin/sh",
                            .arguments = {"-c", cleanerScript},
                            .inputDescriptor = ends[0],
                            .variables = {"FOLDER=" + m_folder.string(), "PATH=/usr/bin:/bin"}});
        if (mkdir(m_folder.c_str(), S_IRWXU) != 0) {
            throw folderError(m_folder, errno);
        }
    } catch (const Error&) {
        m_cleaner.reset();
        close(ends[0]);
        close(ends[1]);
        throw;
    }
    close(ends[0]);
}

Sandbox::~Sandbox() {
    std::error_code ignored;
    std::filesystem::remove_all(m_folder, ignored);
    kill(-m_cleaner->id(), SIGKILL);
    m_cleaner.reset();
    close(m_lifeline);
    std::filesystem::remove_all(m_folder, ignored);
}

void Sandbox::write(const std::string& name, std::string_view text) const {
    std::ofstream file(m_folder / name, std::ios::binary);
    if (!(file << text).flush()) {
        throw folderError(m_folder / name, errno);
    }
    // Whatever the umask: MariaDB ignores an option file that others may write.
    chmod((m_folder / name).c_str(), S_IRUSR | S_IWUSR);
}

std::unique_ptr<Process> Sandbox::start(Process::Launch launch) const {
    launch.folder = m_folder;
    return startElsewhere(std::move(launch));
}

std::unique_ptr<Process> Sandbox::startElsewhere(Process::Launch launch) const {
    launch.group = m_cleaner->id();
    return std::make_unique<Process>(launch);
}

void Sandbox::killAtExit(const std::vector<int>& processes) const {
    write("root.pid", fmt::to_string(fmt::join(processes, " ")));
}

} // namespace cachestorm
