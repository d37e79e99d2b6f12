#include "core/servers/deployment.h"

#include "core/database/mysql_database.h"
#include "core/database/sqlite_database.h"
#include "core/servers/own/demand.h"
#include "core/servers/own/urls.h"
#include "core/servers/run_table.h"
#include "core/sqlite/sqlite.h"

namespace cachestorm {
namespace {

/// Opening more beforehand would delay every run for the sake of a few.
constexpr std::int64_t mostReadersAtFirst = 400;

PrivateRedis::Shape shapeOf(Topology topology) {
    switch (topology) {
    case Topology::Sentinel:
        return PrivateRedis::Shape::Sentinel;
    case Topology::Cluster:
        return PrivateRedis::Shape::Cluster;
    case Topology::Single:
        break;
    }
    return PrivateRedis::Shape::Single;
}

std::optional<Error> troubleWithCap(const std::shared_ptr<CommandCap>& cap) {
    if (!cap || !cap->exceeded()) {
        return std::nullopt;
    }
    return serverError(Message::tr("The run was stopped, as it would have sent your server more "
                                   "commands a second than the cap of %1. Lower the load, or "
                                   "raise --max-commands (0 lifts the cap).")
                           .arg(formatCount(cap->perSecond())));
}

class VariantServers final : public Deployment {
public:
    VariantServers(ServerPools& pools, std::shared_ptr<Reservation> reservation,
                   const Variant& variant, std::size_t position, const Progress& progress,
                   const std::stop_token& stop)
        : m_reservation(std::move(reservation)) {
        const Settings& settings = variant.settings;
        if (pools.ownRedis) {
            progress(Message::tr("Connecting to Redis…"));
            joinOwnRedis(*pools.ownRedis, settings);
        } else {
            m_cache = pools.privateRedis.lease(shapeOf(settings.redis.topology), position, progress,
                                               stop);
            m_serverInfo.redis = m_cache->version();
            enlist(*m_cache);
        }
        if (settings.usesLockServers()) {
            m_locks = pools.privateRedis.lease(PrivateRedis::Shape::Redlock, {}, progress, stop);
            enlist(*m_locks);
        }
        m_serverInfo.database = sqliteVersion();
        if (pools.ownDatabase || settings.database.engine == DatabaseEngine::Mysql) {
            createTable(pools, variant, progress, stop);
        }
        checkNotStopped(stop);
    }

    [[nodiscard]] const ServerInfo& serverInfo() const override { return m_serverInfo; }
    [[nodiscard]] const std::string& prefix() const override { return m_prefix; }

    [[nodiscard]] ClientFactory::Options cache() const override {
        return m_ownRedis ? m_ownRedis->clientOptions() : m_cache->clientOptions();
    }

    [[nodiscard]] std::vector<ClientFactory::Options> lockServers() const override {
        std::vector<ClientFactory::Options> all;
        if (m_locks) {
            for (const RedisServer& server : m_locks->servers()) {
                all.push_back({.address = server.address(), .servers = {server.endpoint()}});
            }
        }
        return all;
    }

    std::unique_ptr<ClientSource> connect(Loop& loop, ClientFactory::Options options) override {
        return std::make_unique<ClientFactory>(loop, std::move(options));
    }

    std::unique_ptr<Database> openDatabase(Loop& loop, const Settings& settings) override {
        return m_table ? openMysql(loop, m_mysql) : openSqlite(loop, settings.traffic.keys);
    }

    void kill(ServerId server) override { actOn(server, &RedisFaults::kill); }
    void restart(ServerId server) override { actOn(server, &RedisFaults::restart); }

    void cutReplicas() override {
        if (m_cache) {
            m_cache->faults().cutReplicas();
        }
    }

    void healReplicas() override {
        if (m_cache) {
            m_cache->faults().healReplicas();
        }
    }

    [[nodiscard]] std::optional<Error> trouble() override {
        // A private MariaDB that is slow to answer is only busy with our own load.
        const bool watchesTable = m_table && !m_mariadb;
        for (const std::optional<Error>& found :
             {m_reservation->trouble(), m_databaseRefusal, troubleWithCap(m_redisCap),
              troubleWithCap(m_mysql.cap), m_cache ? m_cache->trouble() : m_ownRedis->trouble(),
              m_locks ? m_locks->trouble() : std::nullopt,
              m_mariadb ? m_mariadb->process().trouble() : std::nullopt,
              watchesTable ? m_table->trouble() : std::nullopt}) {
            if (found) {
                return found;
            }
        }
        return std::nullopt;
    }

private:
    struct Victim {
        RedisFaults* faults = nullptr; ///< None for a server of the user's.
        RedisServer* server = nullptr;
    };

    void joinOwnRedis(const OwnRedisServer& host, const Settings& settings) {
        m_reservation->claim();
        m_redisCap = host.cap ? host.cap->share() : nullptr;
        m_ownRedis.emplace(host.address, m_redisCap, settings);
        m_prefix = m_ownRedis->prefix();
        m_serverInfo.redis = m_ownRedis->version();
        m_serverInfo.privateRedis = false;
        for (const ClientFactory::Member& member : m_ownRedis->members()) {
            m_serverInfo.servers.push_back({.shard = member.shard});
            m_victims.emplace_back();
        }
    }

    void enlist(PrivateRedis& redis) {
        for (RedisServer& server : redis.servers()) {
            m_serverInfo.servers.push_back(
                {.redlock = redis.shape() == PrivateRedis::Shape::Redlock,
                 .shard = server.shard()});
            m_victims.push_back({&redis.faults(), &server});
        }
    }

    void createTable(ServerPools& pools, const Variant& variant, const Progress& progress,
                     const std::stop_token& stop) {
        const Demand demand(variant);
        if (pools.ownDatabase) {
            m_serverInfo.privateDatabase = false;
            m_mysql.address = *pools.ownDatabase;
            m_mysql.mostReaders = demand.mostDatabaseReaders;
            m_mysql.cap = pools.ownDatabaseCap ? pools.ownDatabaseCap->share() : nullptr;
        } else {
            m_mariadb = pools.privateMariadb(progress, stop);
            m_mysql.address = m_mariadb->address();
            m_mysql.mostReaders = PrivateMariadb::mostConnectionsPerRun;
        }
        const Settings& settings = variant.settings;
        progress(Message::tr("Filling the table…"));
        m_table.emplace(m_mysql.address, settings.traffic.keys, m_mysql.cap, stop);
        m_mysql.table = m_table->name();
        std::int64_t atFirst = settings.app.nodes * settings.database.pool;
        if (pools.ownDatabase) {
            // Connections that may never be used must not crowd out the server's other clients.
            const std::int64_t share =
                m_table->connectionLimit() / 2 / m_reservation->variantCount();
            atFirst = std::min({atFirst, demand.usualDatabaseReaders, share});
        }
        m_mysql.readersAtFirst = std::min(atFirst, mostReadersAtFirst);
        m_mysql.onServerFull = [this](const Error& error) { m_databaseRefusal = error; };
        m_serverInfo.database = m_table->serverVersion();
    }

    void actOn(ServerId server, void (RedisFaults::*action)(RedisServer&)) {
        if (raw(server) < m_victims.size() && m_victims[raw(server)].faults != nullptr) {
            const Victim& victim = m_victims[raw(server)];
            (victim.faults->*action)(*victim.server);
        }
    }

    std::shared_ptr<Reservation> m_reservation;
    ServerInfo m_serverInfo;
    std::string m_prefix;
    std::shared_ptr<CommandCap> m_redisCap;
    std::optional<OwnRedisRun> m_ownRedis;
    std::shared_ptr<PrivateRedis> m_cache;
    std::shared_ptr<PrivateRedis> m_locks;
    std::vector<Victim> m_victims; ///< By ServerId.
    std::shared_ptr<PrivateMariadb> m_mariadb;
    MysqlOptions m_mysql;
    std::optional<RunTable> m_table;
    std::optional<Error> m_databaseRefusal;
};

} // namespace

ServerPools::ServerPools(const ServerOptions& options) : privateRedis(options.redisProgram) {
    const auto newCap = [&] {
        return options.maxCommands > 0 ? std::make_shared<CommandCap>(options.maxCommands)
                                       : nullptr;
    };
    if (!options.redisUrl.empty()) {
        ownRedis.emplace(parseRedisUrl(options.redisUrl, options.caFile), newCap());
    }
    if (!options.databaseUrl.empty()) {
        ownDatabase = parseMysqlUrl(options.databaseUrl, options.caFile);
        ownDatabaseCap = newCap();
    }
}

std::shared_ptr<PrivateMariadb> ServerPools::privateMariadb(const Progress& progress,
                                                            const std::stop_token& stop) {
    const std::scoped_lock lock(m_mariadbMutex);
    if (!m_mariadb || !m_mariadb->process().isRunning()) {
        progress(Message::tr("Starting MariaDB…"));
        m_mariadb = std::make_shared<PrivateMariadb>(stop);
    }
    return m_mariadb;
}

std::unique_ptr<Deployment> deployFrom(ServerPools& pools, std::shared_ptr<Reservation> reservation,
                                       const Variant& variant, std::size_t position,
                                       const Progress& progress, const std::stop_token& stop) {
    return std::make_unique<VariantServers>(pools, std::move(reservation), variant, position,
                                            progress, stop);
}

} // namespace cachestorm
