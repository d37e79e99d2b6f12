#pragma once

#include "core/redis/replica_waits.h"
#include "core/redis/subscriber.h"

namespace cachestorm {

/// Sends each command to the primary of its slot.
class RoutedClient final : public Client, private RoutingTable::Follower {
public:
    enum class Use : std::uint8_t { Counted, Uncounted, Paced };

    RoutedClient(RoutingTable& routes, Use use);

    void send(const Command& command, ReplySink& sink, std::uint64_t tag) override;
    void send(const Command& command, ReplyCallback callback) override;
    void sendAndAwaitReplica(const Command& command, Duration limit, ReplyTest onReply,
                             ReplyCallback onWait) override;
    void subscribe(const std::string& channel, std::function<void()> onReady,
                   std::function<void(std::string_view)> onMessage) override;
    void unsubscribe(const std::string& channel) override;
    [[nodiscard]] bool ready() const override;

private:
    void onNewLayout() override;
    Connection* connectionTo(ServerId server);
    void openLink(ServerId server);
    void route(const Command& command, ReplySink& sink, std::uint64_t tag);
    bool onError(ServerId from, Pending& pending, const Reply& error);
    void resend(ServerId server, Pending pending);
    void refuse(Pending pending);
    void releaseHeld();

    const Connector& m_connector;
    bool m_counted;
    bool m_paced;
    CallbackSink m_callbacks;
    std::array<std::unique_ptr<Link>, raw(RoutingTable::nobody)> m_links;
    std::deque<Pending> m_held; ///< Until the primaries are found or, if paced, there is room.
    std::vector<Pending> m_refused;
    Subscriber m_subscriber;
    ReplicaWaits m_replicaWaits;
    Lifetime m_lifetime;
};

} // namespace cachestorm
