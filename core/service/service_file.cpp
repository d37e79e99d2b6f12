#include "core/service/service_file.h"

#include "core/scenario/scenario.h"
#include "core/scenario/setting_table.h"
#include "core/text/message.h"
#include "core/text/paths.h"
#include "core/text/words.h"

#include <boost/algorithm/string/replace.hpp>
#include <boost/url/parse.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <toml++/toml.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <limits>

namespace cachestorm {

namespace {

/// It also bounds how deep the TOML library recurses.
constexpr std::string_view unreservedInUrls =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~";

std::optional<std::uint64_t> wholeNumberOf(std::string_view text) {
    const auto number = numberIn<std::int64_t>(text);
    return number >= 0 && std::to_string(number) == text ? std::optional<std::uint64_t>(number)
                                                         : std::nullopt;
}

bool isPlainWord(std::string_view text) {
    return !text.empty() && text.find_first_not_of(unreservedInUrls) == std::string_view::npos;
}

std::string stringIn(const toml::node& node) {
    const auto text = node.value_exact<std::string>();
    if (!text || text->find('\0') != std::string::npos) {
        throw badInput(Message::tr("Write text in quotes."));
    }
    return *text;
}

/// A word of a command, a variable or an id may also be written as a number.
std::string wordIn(const toml::node& node) {
    return node.is_integer() ? std::to_string(node.value_or(std::int64_t{})) : stringIn(node);
}

std::uint16_t portIn(const toml::node& node) {
    const auto port = node.value_exact<std::int64_t>().value_or(0);
    if (port < 1 || port > std::numeric_limits<std::uint16_t>::max()) {
        throw badInput(Message::tr("Write a port from 1 to 65535."));
    }
    return static_cast<std::uint16_t>(port);
}

std::string rowIdIn(const toml::node& node) {
    std::string id = wordIn(node);
    if (!isPlainWord(id)) {
        throw badInput(Message::tr("An id may have only letters, digits and the signs - . _ ~"));
    }
    return id;
}

std::vector<std::string> commandIn(const toml::node& node) {
    if (!node.is_array() || node.as_array()->empty()) {
        throw badInput(Message::tr(
            R"(Write the program and each argument apart, as in ["java", "-jar", "shop.jar"].)"));
    }
    std::vector<std::string> words;
    for (const toml::node& word : *node.as_array()) {
        words.push_back(wordIn(word));
    }
    return words;
}

std::map<std::string, std::string> pairsIn(const toml::node& node) {
    if (!node.is_table()) {
        throw badInput(Message::tr(R"(Write names and values, as in { NAME = "value" }.)"));
    }
    std::map<std::string, std::string> pairs;
    for (const auto& [name, value] : *node.as_table()) {
        if (!isPlainWord(name.str())) {
            throw badInput(Message::tr("\"%1\" cannot be a name here.").arg(excerpt(name.str())));
        }
        pairs[std::string(name.str())] = wordIn(value);
    }
    return pairs;
}

std::map<std::string, std::string> headersIn(const toml::node& node) {
    auto headers = pairsIn(node);
    for (const auto& [name, value] : headers) {
        if (value.find_first_of("\r\n") != std::string::npos) {
            throw badInput(Message::tr("A header must be on one line."));
        }
    }
    return headers;
}

Endpoint databaseIn(const toml::node& node) {
    const std::string text = stringIn(node);
    const auto parsed = boost::urls::parse_authority(text);
    if (!parsed || parsed->has_userinfo() || parsed->host_address().empty() ||
        (parsed->has_port() && parsed->port_number() == 0)) {
        throw badInput(Message::tr("Write a host and a port, as in \"127.0.0.1:3306\". The "
                                   "program logs in by itself."));
    }
    return {parsed->host_address(),
            parsed->has_port() ? parsed->port_number() : std::uint16_t{3306}};
}

Route routeIn(const toml::node& node, const char* usualMethod) {
    Route route{.method = usualMethod};
    std::string url(trimmed(stringIn(node)));
    if (const std::size_t end = url.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
        end != std::string::npos && url[end] == ' ') {
        route.method = url.substr(0, end);
        url = std::string(trimmed(url.substr(end)));
    }
    constexpr std::string_view scheme = "http://";
    const std::size_t path = url.find('/', scheme.size());
    std::string server = url.substr(0, path);
    const bool eachNode = server.ends_with(":{port}");
    server.resize(eachNode ? server.rfind(':') : server.size());
    route.target = path == std::string::npos ? "/" : url.substr(path);
    const std::string sample = boost::replace_all_copy(route.target, "{id}", "1");
    const auto parsed = boost::urls::parse_absolute_uri(server);
    if (!url.starts_with(scheme) || !parsed || parsed->has_userinfo() || parsed->has_query() ||
        parsed->host_address().empty() || !boost::urls::parse_origin_form(sample) ||
        (parsed->has_port() && (eachNode || parsed->port_number() == 0))) {
        throw badInput(
            Message::tr("Write an address like \"http://127.0.0.1:{port}/product/{id}\", "
                        "with no https and no password."));
    }
    const std::uint16_t port = parsed->has_port() ? parsed->port_number() : std::uint16_t{80};
    route.server = {parsed->host_address(), eachNode ? std::uint16_t{0} : port};
    return route;
}

std::string pointerIn(const toml::node& node) {
    std::string text = stringIn(node);
    try {
        static_cast<void>(nlohmann::json::json_pointer(text));
    } catch (const nlohmann::json::exception&) {
        throw badInput(Message::tr("Write a JSON pointer, as in \"/data/version\"."));
    }
    return text;
}

struct ServiceField {
    const char* name;
    std::function<void(const toml::node&)> read;
};

std::vector<ServiceField> fieldsOf(Service& to, std::string& writeBody) {
    using Node = const toml::node&;
    return {
        {"name", [&](Node node) { to.name = excerpt(stringIn(node)); }},
        {"command", [&](Node node) { to.command = commandIn(node); }},
        {"env", [&](Node node) { to.env = pairsIn(node); }},
        {"start_timeout", [&](Node node) { to.startTimeout = parseDuration(stringIn(node)); }},
        {"listen", [&](Node node) { to.listen = portIn(node); }},
        {"database", [&](Node node) { to.database = databaseIn(node); }},
        {"database_listen", [&](Node node) { to.databaseListen = portIn(node); }},
        {"read", [&](Node node) { to.read = routeIn(node, "GET"); }},
        {"write", [&](Node node) { to.write = routeIn(node, "POST"); }},
        {"write_body", [&](Node node) { writeBody = stringIn(node); }},
        {"headers", [&](Node node) { to.headers = headersIn(node); }},
        {"version", [&](Node node) { to.version = pointerIn(node); }},
        {"key", [&](Node node) { to.patterns.cache = KeyPattern::parse(stringIn(node)); }},
        {"lock", [&](Node node) { to.patterns.lock = KeyPattern::parse(stringIn(node)); }},
        {"hot_id", [&](Node node) { to.hotId = rowIdIn(node); }},
        {"absent_id", [&](Node node) { to.absentId = rowIdIn(node); }},
    };
}

bool mentions(const Service& service, std::string_view placeholder) {
    const auto has = [&](const std::string& text) {
        return text.find(placeholder) != std::string::npos;
    };
    return std::ranges::any_of(service.command, has) ||
           std::ranges::any_of(service.env, [&](const auto& pair) { return has(pair.second); });
}

void checkService(const Service& service) {
    const auto require = [](bool holds, const Message& otherwise) {
        if (!holds) {
            throw badInput(otherwise);
        }
    };
    const bool started = !service.command.empty();
    require(started != (service.listen != 0),
            Message::tr("A service file needs either \"command\", which starts the program, or "
                        "\"listen\", for a program that you start."));
    require(service.read.target.find("{id}") != std::string::npos,
            Message::tr("A service file needs \"read\", an address with {id} in it."));
    for (const Route& route : {service.read, service.write.value_or(service.read)}) {
        require(started || route.server.port != 0,
                Message::tr("With \"listen\", write the program's own port in place of {port}."));
        require(route.server.port != 0 || route.server.isLoopback(),
                Message::tr("{port} is a port on this machine, so the host must be 127.0.0.1."));
    }
    require(service.database ||
                (!mentions(service, "{database_port}") && service.databaseListen == 0),
            Message::tr("Add \"database\", the address of the program's MySQL."));
    require((service.database && !started) == (service.databaseListen != 0),
            Message::tr("\"database_listen\" is the port at which a program that you start "
                        "reaches \"database\". Use it with both \"listen\" and \"database\"."));
    require(service.hotId != service.absentId, Message::tr("hot_id and absent_id must differ."));
}

} // namespace

std::vector<Endpoint> Service::remoteServers() const {
    std::vector<Endpoint> remote;
    for (const Endpoint& server :
         {read.server, write.value_or(read).server, database.value_or(read.server)}) {
        if (!server.isLoopback() && std::ranges::count(remote, server) == 0) {
            remote.push_back(server);
        }
    }
    return remote;
}

Service parseService(std::string_view toml, const std::string& source) {
    const auto place = [&](const toml::source_region& region) {
        return Message::verbatim(fmt::format("{}:{}", source, region.begin.line));
    };
    if (toml.size() > serviceFileBytes) {
        throw badInput(Message::tr("%1 is too large for a service file.").arg(source));
    }
    toml::table document;
    try {
        document = toml::parse(toml);
    } catch (const toml::parse_error& error) {
        throw badInput(Message::tr("%1: %2")
                           .arg(place(error.source()))
                           .arg(Message::tr("This is not valid TOML (%1).")
                                    .arg(std::string(error.description()))));
    }
    Service service;
    std::string writeBody;
    const std::vector<ServiceField> fields = fieldsOf(service, writeBody);
    for (const auto& entry : document) {
        within(place(entry.second.source()), [&] {
            const ServiceField& field = fields[indexOfName(
                entry.first.str(), namesIn(fields), Message::tr("A service file has no \"%1\"."))];
            within(Message::verbatim(field.name), [&] { field.read(entry.second); });
        });
    }
    if (service.write) {
        service.write->body = writeBody;
    }
    within(Message::verbatim(source), [&] { checkService(service); });
    return service;
}

Service loadService(const std::filesystem::path& file) {
    return parseServiceFile(readStartOf(file, serviceFileBytes + 1), file);
}

Service parseServiceFile(std::string_view toml, const std::filesystem::path& file) {
    Service service = parseService(toml, utf8Of(file));
    service.folder = std::filesystem::absolute(file).parent_path();
    if (service.name.empty()) {
        service.name = excerpt(utf8Of(file.stem()));
    }
    return service;
}

RowIds::RowIds(const Service& service, std::int64_t rows, std::int64_t absentIds)
    : m_rows{service.hotId, wholeNumberOf(service.hotId), static_cast<std::uint64_t>(rows)},
      m_absent{service.absentId, wholeNumberOf(service.absentId),
               static_cast<std::uint64_t>(absentIds)} {
    for (const Range& range : {m_rows, m_absent}) {
        if (!range.number && range.count > 1) {
            throw badInput(Message::tr("The id \"%1\" is not a number, so no further ids can be "
                                       "counted from it. Use one key.")
                               .arg(range.first));
        }
    }
    if (m_rows.offsetOf(m_absent.first) || m_absent.offsetOf(m_rows.first)) {
        throw badInput(Message::tr("The ids counted from hot_id and from absent_id overlap. Use "
                                   "fewer keys, or a larger absent_id."));
    }
}

std::string RowIds::Range::at(std::uint64_t offset) const {
    return number ? std::to_string(*number + offset) : first;
}

std::optional<std::uint64_t> RowIds::Range::offsetOf(std::string_view id) const {
    if (id == first) {
        return 0;
    }
    const auto other = wholeNumberOf(id);
    return number && other && *other > *number && *other - *number < count
               ? std::optional(*other - *number)
               : std::nullopt;
}

std::string RowIds::idOf(KeyId key) const {
    return key < firstAbsent() ? m_rows.at(raw(key) - 1) : m_absent.at(raw(key) - m_rows.count - 1);
}

std::optional<KeyId> RowIds::keyOf(std::string_view id) const {
    if (const auto offset = m_rows.offsetOf(id)) {
        return KeyId{*offset + 1};
    }
    const auto offset = m_absent.offsetOf(id);
    return offset ? std::optional(KeyId{raw(firstAbsent()) + *offset}) : std::nullopt;
}

} // namespace cachestorm
