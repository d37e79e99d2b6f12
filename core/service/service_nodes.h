#pragma once

#include "core/redis/command_cap.h"
#include "core/servers/private/user_process.h"
#include "core/service/http_client.h"
#include "core/service/mysql_proxy.h"
#include "core/service/service_file.h"

#include <memory>
#include <optional>
#include <string>

namespace cachestorm {

/// What to ask a node.
struct ServiceRequest {
    std::string id;
    Time planned{};
    Duration timeout{};
    bool writes = false;
    bool warmsUp = false; ///< It is not recorded, and says so in its User-Agent.
};

/// One copy of the user's program: its process, if CacheStorm starts it, and the ways in and out.
class ServiceNode {
public:
    /// Starts the program. `cap` may be null. Throws Error.
    ServiceNode(Loop& loop, const Service& service, NodeId id, std::uint16_t redisPort,
                MysqlProxy::OnRead onRead, std::shared_ptr<CommandCap> cap);

    [[nodiscard]] NodeId id() const { return m_id; }
    void send(const ServiceRequest& request, HttpClient::Callback callback);
    void abandonAll();

    // Each of these may be done several times over, and must then be undone as often.
    void pause();
    void resume();
    void crash();
    void restart();
    /// False from a crash until the new process accepts connections.
    [[nodiscard]] bool live() const { return m_live; }

    /// It ended unasked, or could not be started again. Cheap.
    [[nodiscard]] std::optional<Error> trouble() const;
    /// Why its queries cannot be seen, if that is known.
    [[nodiscard]] std::optional<Message> databaseObstacle() const;
    /// An error with the end of the program's output.
    [[nodiscard]] Error failure(const Message& what) const;

private:
    /// A route's request, but for the id.
    struct Form {
        Form(Loop& loop, const Service& service, const Route& route, std::uint16_t nodePort);
        [[nodiscard]] std::string filled(const ServiceRequest& request) const;

        const Route& route;
        Endpoint server;
        std::string headers;
        bool namesAgent = false;
        HttpClient client;
    };

    void start();
    void awaitListening();

    Loop& m_loop;
    const Service& m_service;
    NodeId m_id;
    std::uint16_t m_port;
    std::uint16_t m_redisPort;
    std::shared_ptr<CommandCap> m_cap;
    std::optional<MysqlProxy> m_database;
    Form m_read;
    std::optional<Form> m_write;
    std::optional<UserProcess> m_process;
    std::optional<Error> m_restartFailure;
    int m_pauses = 0;
    int m_crashes = 0;
    bool m_live = true;
};

} // namespace cachestorm
