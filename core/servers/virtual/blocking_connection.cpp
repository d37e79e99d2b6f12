#include "core/servers/virtual/blocking_connection.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

namespace cachestorm {
namespace {

/// A server that is silent for this long is frozen.
constexpr timeval silenceLimit{.tv_sec = 10};

bool connectToFile(int socket, const std::filesystem::path& file) {
    // An address holds only 107 bytes, which a long TMPDIR would exceed.
    const int folder = open(file.parent_path().c_str(), O_PATH | O_CLOEXEC);
    sockaddr_un address{.sun_family = AF_UNIX};
    fmt::format_to_n(address.sun_path, sizeof address.sun_path - 1, "/proc/self/fd/{}/{}", folder,
                     file.filename().string());
    const bool connected =
        connect(socket, reinterpret_cast<sockaddr*>(&address), sizeof address) == 0;
    close(folder);
    return connected;
}

} // namespace

BlockingConnection::BlockingConnection(const std::filesystem::path& socketFile,
                                       const std::string& password)
    : m_socket(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)), m_buffer(65536) {
    for (const int limit : {SO_RCVTIMEO, SO_SNDTIMEO}) {
        setsockopt(m_socket, SOL_SOCKET, limit, &silenceLimit, sizeof silenceLimit);
    }
    m_broken = !connectToFile(m_socket, socketFile) || call(Command::of("AUTH", password)).failed();
}

BlockingConnection::~BlockingConnection() {
    close(m_socket);
}

const Reply& BlockingConnection::read() {
    flush();
    while (!m_broken) {
        if (const Reply* reply = m_reader.next(m_unread)) {
            return *reply;
        }
        receive();
    }
    static const Reply unreachable{.kind = Reply::Kind::Unreachable};
    return unreachable;
}

const Reply& BlockingConnection::call(const Command& command) {
    write(command);
    return read();
}

void BlockingConnection::flush() {
    for (std::string_view rest = m_unsent; !rest.empty() && !m_broken;) {
        const ssize_t sent = send(m_socket, rest.data(), rest.size(), MSG_NOSIGNAL);
        m_broken = sent < 0 && errno != EINTR;
        rest.remove_prefix(std::max<ssize_t>(sent, 0));
    }
    m_unsent.clear();
}

void BlockingConnection::receive() {
    const ssize_t size = recv(m_socket, m_buffer.data(), m_buffer.size(), 0);
    m_broken = size == 0 || (size < 0 && errno != EINTR) || m_reader.broken();
    m_unread = {m_buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(size, 0))};
}

} // namespace cachestorm
