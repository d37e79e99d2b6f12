#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cachestorm {

struct Endpoint {
    std::string host;
    std::uint16_t port = 0;

    bool operator==(const Endpoint&) const = default;
};

struct RedisAddress {
    enum class Mode : std::uint8_t { Single, Sentinel, Cluster };

    Mode mode = Mode::Single;
    std::vector<Endpoint> endpoints; ///< The server, the sentinels, or some of the cluster.
    std::string primaryName;         ///< Sentinel's name for the primary.
    std::string user;
    std::string password;
    int database = 0;
    bool tls = false;
    std::string caFile;
};

} // namespace cachestorm
