#include "core/servers/system.h"

#include "core/text/message.h"

#include <boost/algorithm/string/split.hpp>

#include <cstdlib>
#include <random>

#include <cerrno>
#include <csignal>
#include <netinet/in.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

namespace cachestorm {

std::string randomHex(std::size_t digits) {
    std::random_device random;
    std::string text(digits, '0');
    for (char& digit : text) {
        digit = "0123456789abcdef"[random() % 16];
    }
    return text;
}

std::optional<std::filesystem::path> findProgram(const std::vector<std::string>& names,
                                                 const std::vector<std::string>& alsoIn) {
    std::vector<std::string> folders;
    if (const char* path = std::getenv("PATH")) {
        boost::split(folders, path, [](char letter) { return letter == ':'; });
    }
    folders.insert(folders.end(), alsoIn.begin(), alsoIn.end());
    std::erase(folders, "");
    const std::vector<std::string> here{"."};
    for (const std::string& name : names) {
        for (const std::string& folder : name.find('/') == std::string::npos ? folders : here) {
            const auto program = std::filesystem::path(folder) / name;
            if (access(program.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(program)) {
                return std::filesystem::absolute(program);
            }
        }
    }
    return std::nullopt;
}

void handleRequestsToEnd(void (*handler)(int)) {
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
    if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
        std::signal(SIGHUP, handler);
    }
    std::signal(SIGPIPE, SIG_IGN);
}

bool isTerminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void raiseOpenFileLimit() {
    rlimit limit{};
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 65536));
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

ReservedPort::ReservedPort() : m_socket(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    const int shared = 1;
    if (m_socket < 0 || bind(m_socket, generic, size) != 0 ||
        setsockopt(m_socket, SOL_SOCKET, SO_REUSEADDR, &shared, sizeof shared) != 0 ||
        getsockname(m_socket, generic, &size) != 0) {
        const std::string cause = std::generic_category().message(errno);
        close(m_socket);
        throw serverError(
            Message::tr("No port on 127.0.0.1 is free for a private server (%1).").arg(cause));
    }
    m_number = ntohs(address.sin_port);
}

ReservedPort::~ReservedPort() {
    close(m_socket);
}

std::size_t readStandardInput(std::span<char> buffer) {
    for (;;) {
        const ssize_t size = read(STDIN_FILENO, buffer.data(), buffer.size());
        if (size >= 0 || errno != EINTR) {
            return size > 0 ? static_cast<std::size_t>(size) : 0;
        }
    }
}

} // namespace cachestorm
