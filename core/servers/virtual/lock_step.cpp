#include "core/servers/virtual/lock_step.h"

#include "core/redis/pending.h"

#include <cassert>

namespace cachestorm {

class LockStep::SteppedClient final : public Client {
public:
    SteppedClient(LockStep& server, bool counted) : m_server(server), m_counted(counted) {}
    ~SteppedClient() override { m_server.forget(*this); }

    void send(const Command& command, ReplySink& sink, std::uint64_t tag) override {
        count();
        m_server.send(command, *this, sink, tag);
    }

    void send(const Command& command, ReplyCallback callback) override {
        send(command, m_callbacks, m_callbacks.add(std::move(callback)).tag);
    }

    void sendAndAwaitReplica(const Command& /*command*/, Duration /*limit*/, ReplyTest /*onReply*/,
                             ReplyCallback /*onWait*/) override {
        assert(false && "a scenario with replicas is refused on the virtual clock");
    }

    void subscribe(const std::string& channel, std::function<void()> onReady,
                   std::function<void(std::string_view)> onMessage) override {
        count();
        m_server.subscribe(channel, {this, std::move(onReady), std::move(onMessage)});
    }

    void unsubscribe(const std::string& channel) override {
        count();
        m_server.unsubscribe(channel, *this);
    }

    [[nodiscard]] bool ready() const override { return !m_server.m_down; }

private:
    void count() { m_server.m_sent += m_counted && ready() ? 1 : 0; }

    LockStep& m_server;
    bool m_counted;
    CallbackSink m_callbacks;
};

LockStep::LockStep(Loop& loop, VirtualRedis& redis, SharedCore& core,
                   std::function<void(ServerId, ServerRole)> onRole)
    : m_loop(loop), m_redis(redis), m_core(core), m_onRole(std::move(onRole)) {
    m_core.addServer(redis.processId());
    m_loop.defer([this] {
        m_announced = true;
        m_onRole({}, ServerRole::Primary);
    });
}

// The connections serve the next run, so nothing may be left on them.
LockStep::~LockStep() {
    execute();
    for (const auto& [channel, subscriptions] : m_channels) {
        m_redis.subscriptions().call(Command::of("UNSUBSCRIBE", channel));
    }
}

std::unique_ptr<Client> LockStep::connect(bool counted) {
    return std::make_unique<SteppedClient>(*this, counted);
}

void LockStep::kill() {
    execute();
    m_redis.removeKeys();
    for (Exchange& exchange : m_exchanges) {
        exchange.reply = {.kind = Reply::Kind::Unreachable};
    }
    m_down = true;
    m_onRole({}, ServerRole::Down);
}

void LockStep::restart() {
    m_down = false;
    m_onRole({}, ServerRole::Primary);
    for (const auto& [channel, subscriptions] : m_channels) {
        for (const auto& subscription : subscriptions) {
            confirmSoon(subscription);
        }
    }
}

void LockStep::send(const Command& command, const SteppedClient& client, ReplySink& sink,
                    std::uint64_t tag) {
    const Time now = m_loop.now();
    if (!m_down) {
        // Redis counts in milliseconds, so the commands of one millisecond can be sent together.
        // The warm-up happens at time zero.
        const Time sent = std::max(now, Time::zero());
        if (sent / std::chrono::milliseconds(1) != m_lastSent / std::chrono::milliseconds(1)) {
            execute();
        }
        m_lastSent = sent;
        m_redis.commands().write(command);
        ++m_unexecuted;
        m_mayHavePublished =
            m_mayHavePublished || !command.wire().starts_with("*2\r\n$3\r\nGET\r\n");
    }
    const Time due = now + roundTrip;
    if (m_exchanges.empty() || m_exchanges.back().due != due) {
        m_loop.at(due, [this] { deliverReplies(); });
    }
    m_exchanges.push_back({due, &client, &sink, tag});
}

void LockStep::execute() {
    if (m_unexecuted == 0) {
        return;
    }
    m_core.step();
    m_redis.setTime(m_lastSent);
    for (; m_unexecuted > 0; --m_unexecuted) {
        m_exchanges[m_exchanges.size() - m_unexecuted].reply = m_redis.commands().read();
    }
    if (std::exchange(m_mayHavePublished, false) && !m_channels.empty()) {
        collectMessages();
    }
}

// Every message that was published arrives before the answer to a PING.
void LockStep::collectMessages() {
    BlockingConnection& connection = m_redis.subscriptions();
    for (const Reply* push = &connection.call(Command::of("PING")); push->elements.size() == 3;
         push = &connection.read()) {
        for (const auto& subscription : m_channels[push->elements[1].text]) {
            m_loop.at(m_exchanges.back().due,
                      [weak = std::weak_ptr(subscription), text = push->elements[2].text] {
                          if (const auto standing = weak.lock()) {
                              standing->onMessage(text);
                          }
                      });
        }
    }
}

void LockStep::deliverReplies() {
    while (!m_exchanges.empty() && m_exchanges.front().due <= m_loop.now()) {
        if (m_unexecuted == m_exchanges.size()) {
            execute();
        }
        const Exchange exchange = std::move(m_exchanges.front());
        m_exchanges.pop_front();
        if (exchange.client != nullptr) {
            exchange.sink->onReply(exchange.tag, exchange.reply);
        }
    }
}

void LockStep::subscribe(const std::string& channel, Subscription subscription) {
    execute();
    const auto [entry, isNew] = m_channels.try_emplace(channel);
    if (isNew) {
        m_redis.subscriptions().call(Command::of("SUBSCRIBE", channel));
    }
    std::erase_if(entry->second,
                  [&](const auto& earlier) { return earlier->client == subscription.client; });
    confirmSoon(
        entry->second.emplace_back(std::make_shared<Subscription>(std::move(subscription))));
}

void LockStep::unsubscribe(const std::string& channel, const SteppedClient& client) {
    const auto entry = m_channels.find(channel);
    if (entry == m_channels.end()) {
        return;
    }
    std::erase_if(entry->second, [&](const auto& each) { return each->client == &client; });
    if (entry->second.empty()) {
        execute();
        m_channels.erase(entry);
        m_redis.subscriptions().call(Command::of("UNSUBSCRIBE", channel));
    }
}

void LockStep::confirmSoon(const std::shared_ptr<Subscription>& subscription) {
    m_loop.after(roundTrip, [this, weak = std::weak_ptr(subscription)] {
        if (const auto standing = weak.lock(); standing && standing->onReady && !m_down) {
            standing->onReady();
        }
    });
}

void LockStep::forget(const SteppedClient& client) {
    for (Exchange& exchange : m_exchanges) {
        exchange.client = exchange.client == &client ? nullptr : exchange.client;
    }
    for (auto& [channel, subscriptions] : m_channels) {
        std::erase_if(subscriptions, [&](const auto& each) { return each->client == &client; });
    }
}

} // namespace cachestorm
