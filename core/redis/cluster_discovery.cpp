#include "core/redis/topology_discovery.h"
#include "core/runtime/lifetime.h"

#include <algorithm>

namespace cachestorm {
namespace {

/// Keeps asking one server for as long as it answers. Servers learn of a promotion at different
/// times, so asking several would make it seem to come and go.
class ClusterDiscovery final : public TopologyDiscovery {
public:
    ClusterDiscovery(const Connector& connector, Reports reports)
        : m_connector(connector), m_reports(std::move(reports)),
          m_known(connector.address.endpoints) {}

    void ask() override {
        if (m_asked) {
            return;
        }
        m_asked = true;
        if (!m_connection || m_connection->isClosed()) {
            m_connection =
                Connection::open(m_connector, m_known[m_current],
                                 {.onBroken = [this](const Message& why) { moveOn(why); }});
        }
        m_connection->ask(Command::of("CLUSTER", "SLOTS"),
                          [this](const Reply& reply) { onAnswer(reply); });
        m_connector.loop.after(greetingLimit, m_lifetime.guard([this, question = ++m_questions] {
            if (m_asked && question == m_questions) {
                m_connection->onBroken(silenceOf(m_known[m_current]));
            }
        }));
    }

    void prefer(const Endpoint& server) override {
        if (m_known[m_current] != server) {
            m_current = remember(server);
            m_connection.reset();
            m_asked = false;
        }
    }

private:
    std::size_t remember(const Endpoint& server) {
        const std::size_t index = std::ranges::find(m_known, server) - m_known.begin();
        if (index == m_known.size()) {
            m_known.push_back(server);
        }
        return index;
    }

    void moveOn(const Message& why) {
        m_asked = false;
        m_current = (m_current + 1) % m_known.size();
        if (++m_failures >= m_known.size()) {
            m_reports.onFailure(why);
        }
    }

    std::optional<SlotRange> rangeIn(const Reply& entry) {
        const std::vector<Reply>& parts = entry.elements;
        if (parts.size() < 3 || parts[0].integer < 0 || parts[0].integer > parts[1].integer ||
            parts[1].integer >= slotCount) {
            return std::nullopt;
        }
        std::vector<Endpoint> servers;
        for (const Reply& server : std::span(parts).subspan(2)) {
            if (server.elements.size() < 2) {
                return std::nullopt;
            }
            const std::string& host = server.elements[0].text;
            servers.push_back({host.empty() ? m_known[m_current].host : host,
                               static_cast<std::uint16_t>(server.elements[1].integer)});
            remember(servers.back());
        }
        return SlotRange{static_cast<std::uint16_t>(parts[0].integer),
                         static_cast<std::uint16_t>(parts[1].integer),
                         servers.front(),
                         {servers.begin() + 1, servers.end()}};
    }

    void onAnswer(const Reply& reply) {
        if (reply.kind == Reply::Kind::Unreachable) {
            return;
        }
        m_asked = false;
        std::vector<SlotRange> ranges;
        for (const Reply& entry : reply.elements) {
            if (auto range = rangeIn(entry)) {
                ranges.push_back(std::move(*range));
            }
        }
        if (ranges.empty()) {
            m_connection->onBroken(Message::tr("The Cluster at %1 names no server for any slot "
                                               "(%2). Check that it has been set up.")
                                       .arg(m_known[m_current].text())
                                       .arg(reply.describe()));
            return;
        }
        m_failures = 0;
        std::ranges::sort(ranges, {}, &SlotRange::first);
        m_reports.onLayout(ranges);
    }

    const Connector& m_connector;
    Reports m_reports;
    std::vector<Endpoint> m_known;
    std::size_t m_current = 0;
    std::size_t m_failures = 0;
    std::uint64_t m_questions = 0;
    bool m_asked = false;
    std::shared_ptr<Connection> m_connection;
    Lifetime m_lifetime;
};

} // namespace

std::unique_ptr<TopologyDiscovery> makeClusterDiscovery(const Connector& connector,
                                                        TopologyDiscovery::Reports reports) {
    return std::make_unique<ClusterDiscovery>(connector, std::move(reports));
}

} // namespace cachestorm
