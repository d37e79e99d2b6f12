#include "core/service/service_nodes.h"

#include "core/servers/system.h"
#include "core/text/words.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <cassert>
#include <utility>

namespace cachestorm {

namespace {

constexpr Duration listeningPollPeriod = std::chrono::milliseconds(50);

} // namespace

ServiceNode::Form::Form(Loop& loop, const Service& service, const Route& route,
                        std::uint16_t nodePort)
    : route(route),
      server{route.server.host, route.server.port == 0 ? nodePort : route.server.port},
      client(loop, server) {
    std::map<std::string, std::string> usual{{"host", "Host: " + server.text()}};
    if (!route.body.empty()) {
        usual["content-type"] = "Content-Type: application/json";
    }
    for (const auto& [name, value] : service.headers) {
        usual[folded(name)] = fmt::format("{}: {}", name, value);
    }
    usual.erase("content-length");
    namesAgent = usual.contains("user-agent");
    for (const auto& [name, line] : usual) {
        headers += line + "\r\n";
    }
}

std::string ServiceNode::Form::filled(const ServiceRequest& request) const {
    std::string text;
    text.reserve(route.target.size() + headers.size() + 100);
    const auto addWithId = [&](std::string& to, std::string_view form) {
        for (std::size_t at = form.find("{id}"); at != std::string_view::npos;
             at = form.find("{id}")) {
            to.append(form.substr(0, at)).append(request.id);
            form.remove_prefix(at + 4);
        }
        to.append(form);
    };
    addWithId(text.append(route.method).append(" "), route.target);
    text.append(" HTTP/1.1\r\n").append(headers);
    if (!namesAgent) {
        text +=
            request.warmsUp ? "User-Agent: CacheStorm warm-up\r\n" : "User-Agent: CacheStorm\r\n";
    }
    std::string body;
    addWithId(body, route.body);
    if (route.method != "GET") {
        text += fmt::format("Content-Length: {}\r\n", body.size());
    }
    text.append("\r\n").append(body);
    return text;
}

// The port is free again at once, as not every program can bind one that is reserved.
ServiceNode::ServiceNode(Loop& loop, const Service& service, NodeId id, std::uint16_t redisPort,
                         MysqlProxy::OnRead onRead, std::shared_ptr<CommandCap> cap)
    : m_loop(loop), m_service(service), m_id(id), m_port(ReservedPort().number()),
      m_redisPort(redisPort), m_cap(std::move(cap)), m_read(loop, service, service.read, m_port) {
    if (service.write) {
        m_write.emplace(loop, service, *service.write, m_port);
    }
    if (service.database) {
        m_database.emplace(loop, *service.database, service.databaseListen, std::move(onRead));
    }
    if (!service.command.empty()) {
        start();
    }
}

void ServiceNode::start() {
    const auto fill = [this](std::string& text) {
        boost::replace_all(text, "{port}", std::to_string(m_port));
        boost::replace_all(text, "{redis_port}", std::to_string(m_redisPort));
        boost::replace_all(text, "{database_port}",
                           std::to_string(m_database ? m_database->port() : 0));
    };
    std::vector<std::string> command = m_service.command;
    std::map<std::string, std::string> variables = m_service.env;
    std::ranges::for_each(command, fill);
    for (auto& [name, value] : variables) {
        fill(value);
    }
    m_process.emplace(command, variables, m_service.folder);
}

void ServiceNode::send(const ServiceRequest& request, HttpClient::Callback callback) {
    assert(!request.writes || m_write);
    if (m_cap && !request.warmsUp && !m_cap->admit()) {
        m_loop.defer(
            [callback = std::move(callback)] { callback({HttpAnswer::Kind::Unreachable}); });
        return;
    }
    if (m_cap && request.warmsUp) {
        m_cap->awaitPaced();
    }
    Form& form = request.writes ? *m_write : m_read;
    form.client.send(form.filled(request), !request.writes, request.planned, request.timeout,
                     std::move(callback));
}

void ServiceNode::abandonAll() {
    m_read.client.abandonAll();
    if (m_write) {
        m_write->client.abandonAll();
    }
}

void ServiceNode::pause() {
    if (m_pauses++ == 0 && m_process) {
        m_process->pause();
    }
}

void ServiceNode::resume() {
    assert(m_pauses > 0);
    if (--m_pauses == 0 && m_process) {
        m_process->resume();
    }
}

void ServiceNode::crash() {
    m_live = false;
    if (m_crashes++ == 0 && m_process) {
        m_process->kill();
    }
}

void ServiceNode::restart() {
    assert(m_crashes > 0);
    if (--m_crashes > 0) {
        return;
    }
    m_restartFailure = failureOf([this] { start(); });
    if (m_pauses > 0 && m_process) {
        m_process->pause();
    }
    awaitListening();
}

void ServiceNode::awaitListening() {
    m_read.client.send("", false, m_loop.now(), std::chrono::seconds(1),
                       [this](const HttpAnswer& answer) {
                           if (m_crashes > 0) {
                               return;
                           }
                           m_live = answer.kind == HttpAnswer::Kind::Answered;
                           if (!m_live) {
                               m_loop.after(listeningPollPeriod, [this] { awaitListening(); });
                           }
                       });
}

std::optional<Error> ServiceNode::trouble() const {
    if (m_cap && m_cap->exceeded()) {
        return serverError(Message::tr("The run was stopped at the cap of %1 requests a second. "
                                       "Lower the load, or raise --max-commands.")
                               .arg(formatCount(m_cap->perSecond())));
    }
    const auto ending = m_process && m_crashes == 0 ? m_process->ending() : std::nullopt;
    return ending ? failure(Message::tr("The program exited (%1).").arg(*ending))
                  : m_restartFailure;
}

std::optional<Message> ServiceNode::databaseObstacle() const {
    return m_database ? m_database->obstacle() : std::nullopt;
}

Error ServiceNode::failure(const Message& what) const {
    Message text =
        Message::tr("%1, node %2: %3").arg(m_service.name).arg(std::to_string(raw(m_id))).arg(what);
    if (const std::optional<Message> obstacle = databaseObstacle(); obstacle && *obstacle != what) {
        text = Message::tr("%1\n%2").arg(text).arg(*obstacle);
    }
    if (const std::string output = m_process ? m_process->lastOutput() : ""; !output.empty()) {
        text = Message::tr("%1\nIts output ends:\n%2").arg(text).arg(output);
    }
    return serverError(text);
}

} // namespace cachestorm
