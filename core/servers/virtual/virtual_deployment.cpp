#include "core/servers/virtual/virtual_deployment.h"

#include "core/database/sqlite_database.h"
#include "core/servers/virtual/lock_step.h"
#include "core/sqlite/sqlite.h"

namespace cachestorm {
namespace {

class VirtualDeployment final : public Deployment {
public:
    VirtualDeployment(VirtualRedisPool& pool, const Settings& settings,
                      const std::stop_token& stop) {
        m_serverInfo.servers.emplace_back();
        for (int site = 0; site < redlockServers && settings.usesLockServers(); ++site) {
            m_serverInfo.servers.push_back({.redlock = true, .shard = site});
        }
        while (m_servers.size() < m_serverInfo.servers.size()) {
            m_servers.push_back({pool.lease(stop)});
        }
        m_serverInfo.redis = m_servers.front().redis->version();
        m_serverInfo.database = sqliteVersion();
    }

    [[nodiscard]] const ServerInfo& serverInfo() const override { return m_serverInfo; }
    [[nodiscard]] const std::string& prefix() const override { return m_prefix; }
    [[nodiscard]] ClientFactory::Options cache() const override {
        return optionsOf(m_servers.front());
    }

    [[nodiscard]] std::vector<ClientFactory::Options> lockServers() const override {
        std::vector<ClientFactory::Options> all;
        std::ranges::transform(std::span(m_servers).subspan(1), std::back_inserter(all), optionsOf);
        return all;
    }

    std::unique_ptr<ClientSource> connect(Loop& loop, ClientFactory::Options options) override {
        Server& server = *std::ranges::find_if(m_servers, [&](const Server& each) {
            return each.redis->endpoint() == options.servers.front();
        });
        server.redis->loadScripts(options.scripts);
        auto clients =
            std::make_unique<LockStep>(loop, *server.redis, m_core, std::move(options.onRole));
        server.clients = clients.get();
        return clients;
    }

    std::unique_ptr<Database> openDatabase(Loop& loop, const Settings& settings) override {
        return openSqlite(loop, settings.traffic.keys);
    }

    void kill(ServerId server) override { m_servers.at(raw(server)).clients->kill(); }
    void restart(ServerId server) override { m_servers.at(raw(server)).clients->restart(); }
    void cutReplicas() override {}
    void healReplicas() override {}

    [[nodiscard]] std::optional<Error> trouble() override {
        for (const Server& server : m_servers) {
            if (std::optional<Error> error = server.redis->trouble()) {
                return error;
            }
        }
        return std::nullopt;
    }

private:
    struct Server {
        std::shared_ptr<VirtualRedis> redis;
        LockStep* clients = nullptr;
    };

    static ClientFactory::Options optionsOf(const Server& server) {
        return {.servers = {server.redis->endpoint()}};
    }

    ServerInfo m_serverInfo;
    std::string m_prefix;
    std::vector<Server> m_servers; ///< By ServerId.
    SharedCore m_core;
};

} // namespace

std::unique_ptr<Deployment> deployOnVirtualClock(VirtualRedisPool& pool, const Settings& settings,
                                                 const std::stop_token& stop) {
    return std::make_unique<VirtualDeployment>(pool, settings, stop);
}

} // namespace cachestorm
