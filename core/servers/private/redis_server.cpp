#include "core/servers/private/redis_server.h"

#include "core/redis/version.h"

#include <fmt/format.h>

#include <fstream>

namespace cachestorm {
namespace {

constexpr const char* redisCheckTool = "redis-check-rdb";
constexpr Duration privateCallLimit = std::chrono::seconds(1);

// Files have relative names, so the folder's own name needs no quoting. A replica's first
// copy goes by disk, as without one the primary waits for timers that tick once a second.
constexpr const char* dataConfiguration = R"(save ""
appendonly no
dbfilename {port}.rdb
maxclients 50000
client-output-buffer-limit pubsub 0 0 0
client-output-buffer-limit replica 0 0 0
notify-keyspace-events Kge
repl-diskless-sync no
repl-diskless-load swapdb
masteruser {replica}
masterauth {password}
user {replica} on >{password} ~* &* +@all
user {console} on >{consolePassword} ~* &* +@all -@dangerous -@admin
)";

// A validity factor of 0 lets a replica be promoted however long it was cut off.
constexpr const char* clusterConfiguration = R"(cluster-enabled yes
cluster-config-file {port}.nodes
cluster-port {busPort}
cluster-node-timeout 1000
cluster-replica-validity-factor 0
cluster-allow-replica-migration no
)";

std::filesystem::path findRedis(const std::string& chosen) {
    if (!chosen.empty()) {
        if (const auto program = findProgram({chosen})) {
            return *program;
        }
        throw serverError(Message::tr("The Redis program %1 was not found, or cannot be run. "
                                      "Give the path of redis-server or valkey-server.")
                              .arg(chosen));
    }
    if (const auto program = findProgram({"redis-server", redisCheckTool, "valkey-server"})) {
        return *program;
    }
    throw serverError(Message::tr("redis-server was not found. Install Redis %1 or later (on "
                                  "Debian or Ubuntu: sudo apt install redis-tools), or use a "
                                  "server of your own with --redis.")
                          .arg(std::to_string(leastRedisVersion)));
}

/// Asks the program, since an old server would fail on the configuration before it could be asked.
/// One that names no version shows what is wrong with it as it starts.
void checkProgramVersion(const RedisSite& site, const std::string& shownName,
                         const std::stop_token& stop) {
    const auto asked = site.sandbox.start(
        {.program = site.program, .arguments = {"--version"}, .output = "version.txt"});
    awaitCondition([&] { return asked->ending().has_value(); },
                   Message::tr("%1 did not tell its version. Check that it is the right program.")
                       .arg(shownName),
                   stop);
    std::ifstream answer(site.sandbox.folder() / "version.txt");
    for (std::string word; answer >> word;) {
        if (word.starts_with("v=")) {
            checkRedisVersion(word.substr(2), shownName);
        }
    }
}

Process::Launch redisLaunch(const RedisSite& site, RedisServer::Kind kind, std::uint16_t port,
                            std::vector<std::string> variables) {
    Process::Launch launch{.program = site.program,
                           .arguments = {fmt::format("{}.conf", port)},
                           .output = fmt::format("{}.log", port),
                           .variables = std::move(variables)};
    if (kind == RedisServer::Kind::Sentinel) {
        launch.arguments.emplace_back("--sentinel");
    }
    return launch;
}

} // namespace

RedisSite::RedisSite(const std::string& chosenProgram, const std::stop_token& stop)
    : program(findRedis(chosenProgram)) {
    const std::string found = program;
    // The tool is the server under another name, and acts by the name that it is called by.
    if (program.filename() == redisCheckTool) {
        const auto alias = sandbox.folder() / "redis-server";
        std::error_code showsAtStart;
        std::filesystem::create_symlink(program, alias, showsAtStart);
        program = alias;
    }
    checkProgramVersion(*this, found, stop);
}

RedisServer::RedisServer(const RedisSite& site, Kind kind, int shard,
                         std::vector<std::string> variables)
    : m_site(site), m_kind(kind), m_shard(shard),
      m_process(site.sandbox, redisLaunch(site, kind, m_port.number(), std::move(variables)),
                site.password) {
    if (kind == Kind::ClusterNode) {
        m_busPort.emplace();
    }
}

std::string RedisServer::configuration() const {
    std::string text =
        fmt::format("bind {}\nport {}\nrequirepass {}\n", loopbackHost, port(), m_site.password);
    if (m_kind != Kind::Sentinel) {
        text += fmt::format(fmt::runtime(dataConfiguration), fmt::arg("port", port()),
                            fmt::arg("password", m_site.password), fmt::arg("replica", replicaUser),
                            fmt::arg("console", consoleUser),
                            fmt::arg("consolePassword", m_site.consolePassword));
    }
    if (m_kind == Kind::ClusterNode) {
        text += fmt::format(fmt::runtime(clusterConfiguration), fmt::arg("port", port()),
                            fmt::arg("busPort", busPort()));
    }
    return text;
}

void RedisServer::start(std::string_view extraConfiguration) {
    std::error_code ignored;
    std::filesystem::remove(m_site.sandbox.folder() / (port() + ".rdb"), ignored);
    m_process.start([&] {
        m_site.sandbox.write(port() + ".conf", configuration().append(extraConfiguration));
    });
}

void RedisServer::startAsReplicaOf(const RedisServer& primary) {
    // A Cluster node learns its role from the others.
    start(m_kind == Kind::Data ? fmt::format("replicaof {} {}\n", loopbackHost, primary.port())
                               : "");
}

void RedisServer::awaitReady(const std::stop_token& stop) {
    m_process.awaitReady([this] { return !call(Command::of("PING")).failed(); }, stop);
}

Reply RedisServer::call(const Command& command) const {
    return session().call(command, privateCallLimit);
}

bool RedisServer::isPrimary() const {
    const Reply role = call(Command::of("ROLE"));
    return !role.elements.empty() && role.elements[0].text == "master";
}

RedisAddress RedisServer::address() const {
    return {.endpoints = {endpoint()}, .password = m_site.password};
}

} // namespace cachestorm
