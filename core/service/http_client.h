#pragma once

#include "core/redis/address.h"
#include "core/runtime/loop.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace cachestorm {

struct HttpAnswer {
    enum class Kind : std::uint8_t { Answered, Unreachable, Broken, TimedOut };

    Kind kind = Kind::Answered;
    unsigned status = 0;
    std::string_view body; ///< Valid during the callback.

    [[nodiscard]] bool succeeded() const { return status / 100 == 2; }
};

/// HTTP/1.1 to one server, with a kept-alive connection for each request under way. It follows no
/// redirect. Destroying it closes the sockets and calls nothing.
class HttpClient {
public:
    /// Called once, never from inside `send`.
    using Callback = std::function<void(const HttpAnswer&)>;

    /// Throws Error if the host is unknown.
    HttpClient(Loop& loop, const Endpoint& server);
    ~HttpClient();
    HttpClient(const HttpClient&) = delete;
    HttpClient& operator=(const HttpClient&) = delete;

    /// A server may close a kept connection just as it is used. A `repeatable` request is then
    /// sent again; any other gets a new connection from the start. An empty request only connects.
    void send(std::string request, bool repeatable, Time start, Duration timeout,
              Callback callback);
    /// Closes every connection, and calls nothing.
    void abandonAll();

private:
    struct State;
    class Connection;
    std::shared_ptr<State> m_state;
};

} // namespace cachestorm
