#pragma once

#include "core/wire/resp_scanner.h"

#include <functional>
#include <string>
#include <string_view>

namespace cachestorm {

struct ProxyUser {
    std::string name;
    std::string password;
};

/// Passes a client's bytes on unchanged, except that AUTH and HELLO log in as the proxy's user.
class CommandFilter {
public:
    explicit CommandFilter(ProxyUser user) : m_user(std::move(user)) {}
    /// Appends to `out` what may go to Redis by now.
    void pass(std::string_view bytes, std::string& out);

private:
    void passWhole(std::string_view command, std::string& out) const;

    ProxyUser m_user;
    RespScanner m_scanner;
    std::string m_start; ///< Of a command that may yet prove to be a login.
    bool m_passing = false;
};

/// Passes Redis's bytes on unchanged, except for its answer to the proxy's own login.
class ReplyFilter {
public:
    using ErrorListener = std::function<void(std::string_view text)>;

    /// Appends to `out` what may go to the client by now.
    void pass(std::string_view bytes, bool dropsMessages, const ErrorListener& onError,
              std::string& out);

private:
    enum class Fate : std::uint8_t { Open, Passed, Dropped };

    RespScanner m_scanner;
    std::string m_start; ///< Of a reply whose fate is open.
    Fate m_fate = Fate::Dropped;
    bool m_subscribed = false;
};

} // namespace cachestorm
