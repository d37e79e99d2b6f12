#include "core/servers/private/process.h"

#include <algorithm>
#include <csignal>
#include <cstdlib>

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace cachestorm {
namespace {

std::vector<char*> nullTerminated(std::vector<std::string>& texts) {
    std::vector<char*> pointers;
    pointers.reserve(texts.size() + 1);
    for (std::string& text : texts) {
        pointers.push_back(text.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> childEnvironment(const Process::Launch& launch) {
    std::vector<std::string> own = launch.variables;
    // Recent versions of Redis refuse to start under a locale that is not installed.
    if (!launch.keepsLocale) {
        own.emplace_back("LC_ALL=C");
    }
    std::vector<std::string> all = own;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view variable = *entry;
        const std::string_view name = variable.substr(0, variable.find('=') + 1);
        if (!name.starts_with("CACHESTORM_") &&
            std::ranges::none_of(own, [&](const auto& set) { return set.starts_with(name); })) {
            all.emplace_back(variable);
        }
    }
    return all;
}

} // namespace

Process::Process(const Launch& launch) {
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addchdir_np(&files, launch.folder.c_str());
    if (launch.inputDescriptor >= 0) {
        posix_spawn_file_actions_adddup2(&files, launch.inputDescriptor, STDIN_FILENO);
    } else {
        posix_spawn_file_actions_addopen(&files, STDIN_FILENO, launch.input.c_str(), O_RDONLY, 0);
    }
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, launch.output.c_str(),
                                     O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&files, STDERR_FILENO + 1);

    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setpgroup(&attributes, launch.group);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

    std::vector<std::string> arguments = launch.arguments;
    arguments.insert(arguments.begin(), launch.program.string());
    std::vector<std::string> variables = childEnvironment(launch);
    const int error =
        posix_spawn(&m_id, launch.program.c_str(), &files, &attributes,
                    nullTerminated(arguments).data(), nullTerminated(variables).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0) {
        throw serverError(Message::tr("Could not start %1 (%2). Check that it is installed whole.")
                              .arg(launch.program.string())
                              .arg(std::generic_category().message(error)));
    }
}

// It is reaped only here, so until now its id cannot have gone to another process.
Process::~Process() {
    if (!ending()) {
        kill(m_id, SIGKILL);
    }
    while (waitpid(m_id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

std::optional<Message> Process::ending() const {
    siginfo_t info{};
    if (waitid(P_PID, m_id, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == 0) {
        return std::nullopt;
    }
    return (info.si_code == CLD_EXITED ? Message::tr("exit status %1")
                                       : Message::tr("killed by signal %1"))
        .arg(std::to_string(info.si_status));
}

bool Process::isStopped() const {
    siginfo_t info{};
    return waitid(P_PID, m_id, &info, WSTOPPED | WNOHANG | WNOWAIT) == 0 && info.si_pid != 0;
}

} // namespace cachestorm
