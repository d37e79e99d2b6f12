#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cachestorm {

struct Endpoint {
    std::string host;
    std::uint16_t port = 0;

    /// "host:port", with brackets around an IPv6 address.
    [[nodiscard]] std::string text() const;
    /// Judged by the spelling alone: no name is resolved.
    [[nodiscard]] bool isLoopback() const;

    bool operator==(const Endpoint&) const = default;
};

struct RedisAddress {
    enum class Mode : std::uint8_t { Single, Sentinel, Cluster };

    Mode mode = Mode::Single;
    std::vector<Endpoint> endpoints; ///< The server, the sentinels, or some of the cluster.
    std::string primaryName;         ///< Sentinel's name for the primary.
    std::string user;
    std::string password;
    std::string sentinelPassword; ///< Empty: the sentinels are offered the user and password.
    int database = 0;
    bool tls = false;
    std::string caFile;

    [[nodiscard]] bool isLoopback() const;
};

} // namespace cachestorm
