#include "core/servers/own/urls.h"

#include "core/text/words.h"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/url/parse.hpp>
#include <boost/url/pct_string_view.hpp>

#include <cstdlib>

namespace cachestorm {
namespace {

struct UrlParts {
    std::string scheme;
    std::string user;
    std::string password;
    std::vector<Endpoint> endpoints; ///< A port that was left out is zero.
    std::vector<std::string> path;
};

std::string environmentValue(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    return value != nullptr ? value : "";
}

std::string decodeCredential(const std::string& encoded, const std::string& variable) {
    if (encoded.empty()) {
        return environmentValue(variable);
    }
    const auto decoded = boost::urls::make_pct_string_view(encoded);
    if (!decoded) {
        throw badInput(Message::tr("The user name or password in the address has a percent sign. "
                                   "Write it as %1, or use %2.")
                           .arg("%25")
                           .arg(variable));
    }
    return decoded->decode();
}

/// Boost.URL reads one host at a time. The credentials are split off first, at the last "@", so
/// that no part of a password with "/" or "#" in it can be taken for a host.
UrlParts splitUrl(std::string_view url, const std::string& variables, const Message& malformed) {
    std::string rest = boost::trim_copy(std::string(url));
    const auto takeUpTo = [&rest](std::size_t position, std::size_t separator) {
        std::string taken = rest.substr(0, position);
        rest.erase(0, position == std::string::npos ? position : position + separator);
        return taken;
    };
    UrlParts parts{.scheme = boost::to_lower_copy(takeUpTo(rest.find("://"), 3))};
    const std::size_t at = rest.rfind('@');
    const std::string credentials = at == std::string::npos ? "" : takeUpTo(at, 1);
    const std::size_t colon = credentials.find(':');
    parts.user = decodeCredential(credentials.substr(0, colon), variables + "USER");
    parts.password = decodeCredential(
        colon == std::string::npos ? "" : credentials.substr(colon + 1), variables + "PASSWORD");

    std::vector<std::string> hosts;
    boost::split(hosts, takeUpTo(rest.find('/'), 0), [](char letter) { return letter == ','; });
    for (const std::string& host : hosts) {
        const std::string one = ("//" + host).append(rest);
        const auto parsed = boost::urls::parse_relative_ref(one);
        if (!parsed || parsed->has_query() || parsed->has_fragment() ||
            parsed->host_address().empty() || (parsed->has_port() && parsed->port_number() == 0)) {
            throw badInput(malformed);
        }
        parts.endpoints.push_back({parsed->host_address(), parsed->port_number()});
        parts.path.assign(parsed->segments().begin(), parsed->segments().end());
    }
    std::erase(parts.path, "");
    return parts;
}

std::vector<Endpoint> withDefaultPort(std::vector<Endpoint> endpoints, std::uint16_t port) {
    for (Endpoint& endpoint : endpoints) {
        endpoint.port = endpoint.port != 0 ? endpoint.port : port;
    }
    return endpoints;
}

} // namespace

RedisAddress parseRedisUrl(std::string_view url, const std::string& caFile) {
    const Message malformed = Message::tr(
        "The Redis address is not understood. Write redis://USER:PASSWORD@HOST:PORT/DB, of which "
        "only the host is needed; rediss:// for TLS; or redis+sentinel://HOST:PORT,HOST:PORT/NAME "
        "with the primary's name.");
    UrlParts parts = splitUrl(url, "CACHESTORM_REDIS_", malformed);
    const std::string transport = parts.scheme.substr(0, parts.scheme.find('+'));
    const bool sentinel = parts.scheme == transport + "+sentinel";
    if ((transport != "redis" && transport != "rediss") ||
        (sentinel ? parts.path.empty() : parts.scheme != transport || parts.endpoints.size() > 1)) {
        throw badInput(malformed);
    }
    RedisAddress address{.endpoints = withDefaultPort(parts.endpoints, sentinel ? 26379 : 6379),
                         .user = parts.user,
                         .password = parts.password,
                         .tls = transport == "rediss",
                         .caFile = caFile};
    if (sentinel) {
        address.mode = RedisAddress::Mode::Sentinel;
        address.sentinelPassword = environmentValue("CACHESTORM_SENTINEL_PASSWORD");
        address.primaryName = parts.path.front();
        parts.path.erase(parts.path.begin());
    }
    if (!parts.path.empty()) {
        address.database = numberIn<int>(parts.path[0]);
        if (parts.path.size() > 1 || address.database < 0 ||
            std::to_string(address.database) != parts.path[0]) {
            throw badInput(malformed);
        }
    }
    return address;
}

MysqlAddress parseMysqlUrl(std::string_view url, const std::string& caFile) {
    const Message malformed =
        Message::tr("The database address is not understood. Write "
                    "mysql://USER:PASSWORD@HOST:PORT/DATABASE, or mysqls:// for TLS. The port and "
                    "password may be left out.");
    const UrlParts parts = splitUrl(url, "CACHESTORM_DATABASE_", malformed);
    if ((parts.scheme != "mysql" && parts.scheme != "mysqls") || parts.endpoints.size() != 1 ||
        parts.path.size() != 1) {
        throw badInput(malformed);
    }
    return {.endpoint = withDefaultPort(parts.endpoints, 3306).front(),
            .user = parts.user,
            .password = parts.password,
            .database = parts.path[0],
            .tls = parts.scheme == "mysqls",
            .caFile = caFile};
}

} // namespace cachestorm
