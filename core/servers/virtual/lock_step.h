#pragma once

#include "core/redis/client_source.h"
#include "core/runtime/loop.h"
#include "core/servers/virtual/shared_core.h"
#include "core/servers/virtual/virtual_redis.h"

#include <deque>
#include <map>

namespace cachestorm {

/// One run's clients of one server on the virtual clock. They share a connection, so Redis
/// executes their commands in the order sent, each in the millisecond in which it was sent. The
/// clock stands still while Redis works, and each reply comes one round trip after its command.
class LockStep final : public ClientSource {
public:
    static constexpr Duration roundTrip = std::chrono::microseconds(100);

    LockStep(Loop& loop, VirtualRedis& redis, SharedCore& core,
             std::function<void(ServerId, ServerRole)> onRole);
    ~LockStep() override;

    [[nodiscard]] bool ready() const override { return m_announced; }
    [[nodiscard]] std::optional<Message> failure() const override { return std::nullopt; }
    std::unique_ptr<Client> connect(bool counted) override;
    std::unique_ptr<Client> connectPaced() override { return connect(false); }
    [[nodiscard]] std::span<const std::uint64_t> commandsSent() const override {
        return {&m_sent, 1};
    }
    [[nodiscard]] ServerId primaryOf(std::string_view /*key*/) const override { return {}; }
    void watchKeys(const std::string& /*pattern*/, KeyEventCallback /*onEvent*/) override {}

    /// Acts as if the server had died: the keys are gone, and no reply comes until `restart`.
    void kill();
    void restart();

private:
    class SteppedClient;

    struct Exchange {
        Time due;
        const SteppedClient* client; ///< Null once it is gone.
        ReplySink* sink;
        std::uint64_t tag;
        Reply reply{.kind = Reply::Kind::Unreachable};
    };

    struct Subscription {
        const SteppedClient* client;
        std::function<void()> onReady;
        std::function<void(std::string_view)> onMessage;
    };
    using Subscriptions = std::vector<std::shared_ptr<Subscription>>;

    void send(const Command& command, const SteppedClient& client, ReplySink& sink,
              std::uint64_t tag);
    /// Has Redis execute what was sent so far.
    void execute();
    void collectMessages();
    void deliverReplies();
    void subscribe(const std::string& channel, Subscription subscription);
    void unsubscribe(const std::string& channel, const SteppedClient& client);
    void confirmSoon(const std::shared_ptr<Subscription>& subscription);
    void forget(const SteppedClient& client);

    Loop& m_loop;
    VirtualRedis& m_redis;
    SharedCore& m_core;
    std::function<void(ServerId, ServerRole)> m_onRole;
    std::deque<Exchange> m_exchanges;
    std::size_t m_unexecuted = 0; ///< How many of the last exchanges have no reply yet.
    Time m_lastSent{};
    bool m_mayHavePublished = false;
    std::map<std::string, Subscriptions> m_channels;
    std::uint64_t m_sent = 0;
    bool m_announced = false;
    bool m_down = false;
};

} // namespace cachestorm
