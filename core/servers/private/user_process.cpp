#include "core/servers/private/user_process.h"

#include "core/servers/system.h"
#include "core/text/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <fstream>
#include <iterator>
#include <thread>

namespace cachestorm {

namespace {

constexpr const char* userOutputFile = "output.txt";
constexpr std::streamoff quotedOutputBytes = 2000;
constexpr std::chrono::milliseconds stoppingLimit{50};

/// Stops a process and its descendants, also those that have left its group, and returns them.
/// A parent is stopped first, so that it starts and reaps no child meanwhile.
std::vector<int> stopProcessTree(int root) {
    std::vector<int> tree{root};
    for (std::size_t next = 0; next < tree.size(); ++next) {
        ::kill(tree[next], SIGSTOP);
        std::error_code gone;
        for (std::filesystem::directory_iterator thread(fmt::format("/proc/{}/task", tree[next]),
                                                        gone);
             thread != std::filesystem::directory_iterator(); thread.increment(gone)) {
            std::ifstream children(thread->path() / "children");
            tree.insert(tree.end(), std::istream_iterator<int>(children), {});
        }
    }
    return tree;
}

void signalProcessTree(int root, int signal) {
    for (const int process : stopProcessTree(root)) {
        ::kill(process, signal);
    }
}

} // namespace

UserProcess::UserProcess(const std::vector<std::string>& command,
                         const std::map<std::string, std::string>& variables,
                         const std::filesystem::path& folder) {
    const std::string& name = command.at(0);
    const bool onPath = name.find('/') == std::string::npos;
    const auto program = findProgram({onPath ? name : (folder / name).string()});
    if (!program) {
        throw serverError(Message::tr("The program did not start: %1 was not found, or cannot be "
                                      "run. Check \"command\" in the service file.")
                              .arg(excerpt(name)));
    }
    Process::Launch launch{.program = *program,
                           .arguments = {command.begin() + 1, command.end()},
                           .folder = folder,
                           .output = m_sandbox.folder() / userOutputFile,
                           .keepsLocale = true};
    for (const auto& [variable, value] : variables) {
        launch.variables.push_back(fmt::format("{}={}", variable, value));
    }
    m_process = m_sandbox.startElsewhere(std::move(launch));
    m_sandbox.killAtExit({m_process->id()});
}

UserProcess::~UserProcess() {
    kill();
}

void UserProcess::pause() {
    // If the app dies now, the system hangs up on the stopped group, which may orphan a child.
    m_sandbox.killAtExit(stopProcessTree(m_process->id()));
    // Until one of its threads has taken the signal, the others run on.
    const auto deadline = std::chrono::steady_clock::now() + stoppingLimit;
    while (!m_process->isStopped() && std::chrono::steady_clock::now() < deadline) {
        std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
}

void UserProcess::resume() {
    m_sandbox.killAtExit({m_process->id()});
    signalProcessTree(m_process->id(), SIGCONT);
}

void UserProcess::kill() {
    signalProcessTree(m_process->id(), SIGKILL);
    // Their ids may soon belong to other processes.
    failureOf([this] { m_sandbox.killAtExit({}); });
}

std::string UserProcess::lastOutput() const {
    std::ifstream output(m_sandbox.folder() / userOutputFile, std::ios::binary | std::ios::ate);
    const std::streamoff start = std::max<std::streamoff>(output.tellg() - quotedOutputBytes, 0);
    std::string text(quotedOutputBytes, '\0');
    text.resize(output.seekg(start).read(text.data(), quotedOutputBytes).gcount());
    text = trimmed(text);
    return start > 0 ? text.substr(text.find('\n') + 1) : text;
}

} // namespace cachestorm
