#pragma once

#include "core/redis/address.h"
#include "core/runtime/loop.h"
#include "core/text/message.h"

// Boost 1.81's Asio needs this first.
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include <string>
#include <vector>

namespace cachestorm {

using Tcp = boost::asio::ip::tcp;
using SocketError = boost::system::error_code;

/// Blocks. Throws Error if the name is unknown.
inline std::vector<Tcp::endpoint> addressesOf(Loop& loop, const Endpoint& server) {
    SocketError error;
    const auto found = Tcp::resolver(loop.io()).resolve(server.host, std::to_string(server.port),
                                                        Tcp::resolver::numeric_service, error);
    if (error) {
        throw serverError(
            Message::tr("The host %1 was not found (%2).").arg(server.host).arg(error.message()));
    }
    return {found.begin(), found.end()};
}

template <typename Socket> void closeQuietly(Socket& socket) {
    SocketError ignored;
    socket.close(ignored); // NOLINT(bugprone-unused-return-value)
}

inline void sendPromptly(Tcp::socket& socket) {
    SocketError ignored;
    socket.set_option(Tcp::no_delay(true), ignored); // NOLINT(bugprone-unused-return-value)
}

} // namespace cachestorm
