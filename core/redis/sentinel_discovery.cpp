#include "core/redis/link.h"
#include "core/redis/topology_discovery.h"
#include "core/text/words.h"

#include <algorithm>
#include <deque>

namespace cachestorm {
namespace {

/// Asks every sentinel. They disagree during a failover, so the highest epoch wins.
class SentinelDiscovery final : public TopologyDiscovery {
public:
    SentinelDiscovery(const Connector& connector, Reports reports)
        : m_name(connector.address.primaryName), m_reports(std::move(reports)) {
        for (const Endpoint& endpoint : connector.address.endpoints) {
            Sentinel& sentinel = m_sentinels.emplace_back();
            sentinel.endpoint = endpoint;
            sentinel.link = std::make_unique<Link>(
                connector, endpoint,
                Connection::Hooks{
                    .onBroken = [this, &sentinel](const Message& why) { giveUpOn(sentinel, why); }},
                Connection::Peer::Sentinel);
        }
    }

    void ask() override {
        for (Sentinel& sentinel : m_sentinels) {
            if (!sentinel.asked && sentinel.link->usable() != nullptr) {
                question(sentinel, *sentinel.link->usable());
            }
        }
    }

private:
    struct Sentinel {
        Endpoint endpoint;
        std::unique_ptr<Link> link;
        bool asked = false;
        bool failed = false;
        std::int64_t epoch = 0;
        std::vector<Endpoint> replicas;
    };

    void question(Sentinel& sentinel, Connection& connection) {
        sentinel.asked = true;
        connection.ask(Command::of("SENTINEL", "MASTER", m_name), [&sentinel](const Reply& reply) {
            sentinel.epoch = numberIn<std::int64_t>(reply.field("config-epoch"));
        });
        connection.ask(
            Command::of("SENTINEL", "REPLICAS", m_name), [&sentinel](const Reply& reply) {
                sentinel.replicas.clear();
                for (const Reply& replica : reply.elements) {
                    sentinel.replicas.push_back({std::string(replica.field("ip")),
                                                 numberIn<std::uint16_t>(replica.field("port"))});
                }
            });
        // This names the new primary from its promotion; MASTER does so only after the failover.
        connection.ask(Command::of("SENTINEL", "GET-MASTER-ADDR-BY-NAME", m_name),
                       [this, &sentinel](const Reply& reply) { onAnswer(sentinel, reply); });
    }

    void onAnswer(Sentinel& sentinel, const Reply& reply) {
        sentinel.asked = false;
        if (reply.elements.size() == 2) {
            sentinel.failed = false;
            if (sentinel.epoch > m_epoch) {
                m_epoch = sentinel.epoch;
                const Endpoint primary{reply.elements[0].text,
                                       numberIn<std::uint16_t>(reply.elements[1].text)};
                m_reports.onLayout({{.primary = primary, .replicas = sentinel.replicas}});
            }
        } else if (reply.kind == Reply::Kind::Error) {
            giveUpOn(sentinel, Message::tr("The server at %1 does not answer as a sentinel (%2). "
                                           "Check the port.")
                                   .arg(sentinel.endpoint.text())
                                   .arg(reply.text));
        } else if (!reply.failed()) {
            giveUpOn(sentinel, Message::tr("The sentinel at %1 knows no primary named \"%2\". "
                                           "Check the name at the end of the address.")
                                   .arg(sentinel.endpoint.text())
                                   .arg(m_name));
        }
    }

    void giveUpOn(Sentinel& sentinel, const Message& why) {
        sentinel.failed = true;
        if (std::ranges::all_of(m_sentinels, &Sentinel::failed)) {
            m_reports.onFailure(why);
        }
    }

    std::string m_name;
    Reports m_reports;
    std::deque<Sentinel> m_sentinels;
    std::int64_t m_epoch = -1;
};

} // namespace

std::unique_ptr<TopologyDiscovery> makeSentinelDiscovery(const Connector& connector,
                                                         TopologyDiscovery::Reports reports) {
    return std::make_unique<SentinelDiscovery>(connector, std::move(reports));
}

} // namespace cachestorm
