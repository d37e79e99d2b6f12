#include "core/redis/address.h"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/asio/ip/address.hpp>
#include <fmt/format.h>

#include <algorithm>

namespace cachestorm {

std::string Endpoint::text() const {
    return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                               : fmt::format("[{}]:{}", host, port);
}

bool Endpoint::isLoopback() const {
    boost::system::error_code error;
    const auto address = boost::asio::ip::make_address(host, error);
    return error ? boost::iequals(host, "localhost") : address.is_loopback();
}

bool RedisAddress::isLoopback() const {
    return std::ranges::all_of(endpoints, &Endpoint::isLoopback);
}

} // namespace cachestorm
