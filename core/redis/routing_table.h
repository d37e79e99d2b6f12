#pragma once

#include "core/redis/client_factory.h"
#include "core/redis/link.h"
#include "core/redis/topology_discovery.h"

#include <array>
#include <deque>

namespace cachestorm {

/// How long a server that no longer leads has to answer what was sent to it.
inline constexpr Duration deposedGrace = std::chrono::seconds(1);

/// Which servers one Redis has, which of them lead, and whether they are up.
class RoutingTable {
public:
    /// Stands for the owner of a slot that has none, and bounds the number of servers.
    static constexpr ServerId nobody{255};

    /// Is told whenever a slot moves to another server.
    class Follower {
    public:
        explicit Follower(RoutingTable& routes);
        virtual ~Follower();
        Follower(const Follower&) = delete;
        Follower& operator=(const Follower&) = delete;

        virtual void onNewLayout() = 0;

    protected:
        RoutingTable& m_routes;
    };

    /// Where and when a command that met an error is to be sent again.
    struct Redirect {
        ServerId server;
        Duration delay{};
    };

    RoutingTable(Loop& loop, ClientFactory::Options options);

    [[nodiscard]] const Connector& connector() const { return m_connector; }
    [[nodiscard]] ServerId ownerOf(std::uint16_t slot) const { return m_owners[slot]; }
    [[nodiscard]] const std::vector<ServerId>& primaries() const { return m_primaries; }
    [[nodiscard]] bool leads(ServerId server) const;
    [[nodiscard]] bool isDown(ServerId server) const;
    [[nodiscard]] const Endpoint& endpointOf(ServerId server) const;
    [[nodiscard]] std::vector<ClientFactory::Member> members() const;

    /// Whether the first search for the primaries is still going on.
    [[nodiscard]] bool searching() const { return m_primaries.empty() && !m_failure; }
    [[nodiscard]] bool ready() const;
    [[nodiscard]] std::optional<Message> failure() const;

    /// Learns from an error, and prepares `pending` for another try if one can help.
    std::optional<Redirect> redirectFor(Pending& pending, const Reply& error, ServerId from);
    /// Asks for the layout to be looked up again soon.
    void doubt() { m_doubted = true; }

    void askPrimaries(const Command& command, const ClientFactory::PrimaryCallback& onReply);

    [[nodiscard]] bool reportsRefusals() const { return m_onRefusal != nullptr; }
    /// Calls `onRefusal` if the reply says that the command is forbidden or unknown.
    void checkForRefusal(const Command& command, const Reply& reply) const;

    void count(ServerId server) { ++m_sent[raw(server)]; }
    [[nodiscard]] std::span<const std::uint64_t> sent() const {
        return std::span(m_sent).first(m_servers.size());
    }

private:
    struct Server {
        Endpoint endpoint;
        int shard = 0;
        std::unique_ptr<Link> probe;
        std::optional<ServerRole> role;
        Message failure;
        std::size_t scriptsLoading = 0;
    };

    ServerId meet(const Endpoint& endpoint);
    void loadScripts(Server& server);
    void adopt(const std::vector<SlotRange>& ranges);
    void announceLayout();
    void announceRoles();
    void tick(unsigned number);

    Connector m_connector;
    std::vector<const Script*> m_scripts;
    std::function<void(ServerId, ServerRole)> m_onRole;
    std::function<void(const Message&)> m_onRefusal;
    std::deque<Server> m_servers;
    std::array<ServerId, slotCount> m_owners;
    std::array<std::uint64_t, raw(nobody)> m_sent{};
    std::vector<ServerId> m_primaries;
    std::vector<Follower*> m_followers;
    std::unique_ptr<TopologyDiscovery> m_discovery;
    std::optional<Message> m_failure;
    bool m_doubted = false;
    Lifetime m_lifetime;
};

} // namespace cachestorm
