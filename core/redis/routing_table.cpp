#include "core/redis/routing_table.h"

#include "core/text/words.h"

#include <algorithm>
#include <bitset>
#include <utility>

namespace cachestorm {
namespace {

constexpr Duration discoveryTick = std::chrono::milliseconds(50);
constexpr unsigned calmDiscoveryTicks = 20;
constexpr Duration tryAgainAfter = std::chrono::milliseconds(10);
constexpr std::uint8_t mostRedirects = 100;
/// Two servers that point at each other need a moment to agree.
constexpr std::uint8_t promptRedirects = 3;

/// From "MOVED 3999 127.0.0.1:6381". An empty host means that of the server which said so.
Endpoint redirectionTarget(std::string_view error, const Endpoint& from) {
    const std::string_view target = error.substr(error.rfind(' ') + 1);
    const std::size_t colon = target.rfind(':');
    return {colon == 0 ? from.host : std::string(target.substr(0, colon)),
            numberIn<std::uint16_t>(target.substr(colon + 1))};
}

} // namespace

RoutingTable::Follower::Follower(RoutingTable& routes) : m_routes(routes) {
    m_routes.m_followers.push_back(this);
}

RoutingTable::Follower::~Follower() {
    std::erase(m_routes.m_followers, this);
}

RoutingTable::RoutingTable(Loop& loop, ClientFactory::Options options)
    : m_connector(loop, std::move(options.address), std::move(options.cap)),
      m_scripts(std::move(options.scripts)), m_onRole(std::move(options.onRole)),
      m_onRefusal(std::move(options.onRefusal)) {
    m_owners.fill(nobody);
    for (const Endpoint& endpoint : options.servers) {
        meet(endpoint);
    }
    if (m_connector.address.mode == RedisAddress::Mode::Single) {
        adopt({{.primary = m_connector.address.endpoints.front()}});
        return;
    }
    TopologyDiscovery::Reports reports{
        [this](const std::vector<SlotRange>& ranges) { adopt(ranges); },
        [this](const Message& why) { m_failure = why; }};
    m_discovery = m_connector.clustered() ? makeClusterDiscovery(m_connector, std::move(reports))
                                          : makeSentinelDiscovery(m_connector, std::move(reports));
    tick(0);
}

bool RoutingTable::leads(ServerId server) const {
    return std::ranges::binary_search(m_primaries, server);
}

bool RoutingTable::isDown(ServerId server) const {
    return server == nobody || m_servers[raw(server)].probe->isDown();
}

const Endpoint& RoutingTable::endpointOf(ServerId server) const {
    return m_servers[raw(server)].endpoint;
}

std::vector<ClientFactory::Member> RoutingTable::members() const {
    std::vector<ClientFactory::Member> all;
    all.reserve(m_servers.size());
    for (const Server& server : m_servers) {
        all.push_back({server.endpoint, server.shard, leads(static_cast<ServerId>(all.size()))});
    }
    return all;
}

bool RoutingTable::ready() const {
    const auto isKnown = [](const Server& server) { return server.role.has_value(); };
    const auto isReady = [this](ServerId id) {
        const Server& server = m_servers[raw(id)];
        return server.probe->isOpen() && server.scriptsLoading == 0;
    };
    return !m_primaries.empty() && std::ranges::all_of(m_servers, isKnown) &&
           std::ranges::all_of(m_primaries, isReady);
}

std::optional<Message> RoutingTable::failure() const {
    for (const ServerId server : m_primaries) {
        if (isDown(server)) {
            return m_servers[raw(server)].failure;
        }
    }
    return m_primaries.empty() ? m_failure : std::nullopt;
}

std::optional<RoutingTable::Redirect> RoutingTable::redirectFor(Pending& pending,
                                                                const Reply& error, ServerId from) {
    if (error.isError("READONLY") || error.isError("CLUSTERDOWN")) {
        doubt();
    }
    if (!pending.command || ++pending.tries > mostRedirects) {
        return std::nullopt;
    }
    if (error.isError("NOSCRIPT") && pending.command.runsScript()) {
        pending.command = pending.command.withSource();
        return Redirect{from};
    }
    if (!m_connector.clustered()) {
        return std::nullopt;
    }
    const std::uint16_t slot = pending.command.slot();
    pending.asking = error.isError("ASK");
    if (error.isError("TRYAGAIN")) {
        return Redirect{ownerOf(slot), tryAgainAfter};
    }
    if (!pending.asking && !error.isError("MOVED")) {
        return std::nullopt;
    }
    const ServerId target = meet(redirectionTarget(error.text, endpointOf(from)));
    if (!pending.asking && target != nobody && ownerOf(slot) != target) {
        m_owners[slot] = target;
        m_discovery->prefer(endpointOf(target));
        doubt();
        announceLayout();
    }
    return Redirect{target, pending.tries > promptRedirects ? tryAgainAfter : Duration::zero()};
}

void RoutingTable::checkForRefusal(const Command& command, const Reply& reply) const {
    if (!m_onRefusal || !(reply.isError("NOPERM") || reply.isError("ERR"))) {
        return;
    }
    // Redis 7.0 gives only the number of the script's line that it refused.
    constexpr std::string_view lineMark = "@user_script:";
    const std::size_t mark = reply.text.rfind(lineMark);
    const std::string line =
        mark == std::string::npos
            ? ""
            : command.scriptLine(numberIn<std::size_t>(
                  std::string_view(reply.text).substr(mark + lineMark.size())));
    m_onRefusal(Message::tr("Redis refused \"%1\", which this run needs: %2")
                    .arg(line.empty() ? command.text() : line)
                    .arg(reply.text));
}

void RoutingTable::askPrimaries(const Command& command,
                                const ClientFactory::PrimaryCallback& onReply) {
    for (const ServerId primary : m_primaries) {
        const Server& server = m_servers[raw(primary)];
        if (Connection* connection = server.probe->usable()) {
            connection->ask(command, [onReply, &server](const Reply& reply) {
                onReply(server.endpoint, reply);
            });
        }
    }
}

ServerId RoutingTable::meet(const Endpoint& endpoint) {
    const auto known = std::ranges::find(m_servers, endpoint, &Server::endpoint);
    const auto id = static_cast<ServerId>(known - m_servers.begin());
    if (known != m_servers.end() || id == nobody) {
        return id;
    }
    Server& server = m_servers.emplace_back();
    server.endpoint = endpoint;
    Connection::Hooks hooks;
    hooks.onOpen = [this, &server] {
        loadScripts(server);
        announceRoles();
    };
    hooks.onBroken = [this, &server](const Message& why) {
        server.failure = why;
        announceRoles();
    };
    server.probe = std::make_unique<Link>(m_connector, endpoint, std::move(hooks));
    return id;
}

// On replicas too, since any of them may be promoted.
void RoutingTable::loadScripts(Server& server) {
    for (const Script* script : m_scripts) {
        ++server.scriptsLoading;
        server.probe->usable()->ask(Command::of("SCRIPT", "LOAD", script->source),
                                    [&server](const Reply&) { --server.scriptsLoading; });
    }
}

void RoutingTable::adopt(const std::vector<SlotRange>& ranges) {
    const auto before = m_owners;
    std::vector<ServerId> shards;
    for (const SlotRange& range : ranges) {
        const ServerId primary = meet(range.primary);
        std::fill(m_owners.begin() + range.first, m_owners.begin() + range.last + 1, primary);
        if (primary == nobody || std::ranges::find(shards, primary) != shards.end()) {
            continue;
        }
        const int shard = static_cast<int>(shards.size());
        shards.push_back(primary);
        m_servers[raw(primary)].shard = shard;
        for (const Endpoint& endpoint : range.replicas) {
            if (const ServerId replica = meet(endpoint); replica != nobody) {
                m_servers[raw(replica)].shard = shard;
            }
        }
    }
    if (m_owners != before) {
        announceLayout();
    }
}

void RoutingTable::announceLayout() {
    std::bitset<raw(nobody) + 1> owns;
    for (const ServerId owner : m_owners) {
        owns[raw(owner)] = true;
    }
    m_primaries.clear();
    for (std::size_t id = 0; id < m_servers.size(); ++id) {
        if (owns[id]) {
            m_primaries.push_back(static_cast<ServerId>(id));
        }
    }
    for (Follower* follower : m_followers) {
        follower->onNewLayout();
    }
    announceRoles();
}

void RoutingTable::announceRoles() {
    for (std::size_t index = 0; index < m_servers.size() && !m_primaries.empty(); ++index) {
        Server& server = m_servers[index];
        const auto id = static_cast<ServerId>(index);
        if (!server.probe->isOpen() && !isDown(id)) {
            continue;
        }
        const ServerRole role =
            isDown(id) ? ServerRole::Down : (leads(id) ? ServerRole::Primary : ServerRole::Replica);
        if (std::exchange(server.role, role) != role && m_onRole) {
            m_onRole(id, role);
        }
    }
}

void RoutingTable::tick(unsigned number) {
    if (std::exchange(m_doubted, false) || number % calmDiscoveryTicks == 0 || !ready()) {
        m_discovery->ask();
    }
    m_connector.loop.after(discoveryTick, m_lifetime.guard([this, number] { tick(number + 1); }));
}

} // namespace cachestorm
