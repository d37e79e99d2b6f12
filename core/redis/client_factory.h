#pragma once

#include "core/redis/client.h"
#include "core/redis/client_source.h"

namespace cachestorm {

/// One Redis, of one server or many, as seen from one loop. It knows which servers are primaries,
/// and counts the commands sent to each. It outlives its clients.
class ClientFactory final : public ClientSource {
public:
    struct Options {
        RedisAddress address;
        /// The data servers in the order of their ids; others get the next ids as they are met.
        std::vector<Endpoint> servers;
        std::shared_ptr<CommandCap> cap;
        /// Loaded on each primary before `ready`, so that the first use is one command too.
        std::vector<const Script*> scripts;
        /// Called with each server's first role, before `ready`, and on each change.
        std::function<void(ServerId, ServerRole)> onRole;
        /// Called for a command that the server does not allow or know, and so never will run.
        std::function<void(const Message&)> onRefusal;
    };

    struct Member {
        Endpoint endpoint;
        int shard = 0;
        bool leads = false;
    };

    using PrimaryCallback = std::function<void(const Endpoint&, const Reply&)>;

    /// Throws Error if the CA file cannot be read.
    ClientFactory(Loop& loop, Options options);
    ~ClientFactory() override;

    [[nodiscard]] bool ready() const override;
    [[nodiscard]] std::optional<Message> failure() const override;
    std::unique_ptr<Client> connect(bool counted) override;
    std::unique_ptr<Client> connectPaced() override;
    [[nodiscard]] std::span<const std::uint64_t> commandsSent() const override;
    [[nodiscard]] ServerId primaryOf(std::string_view key) const override;
    void watchKeys(const std::string& pattern, KeyEventCallback onEvent) override;

    /// By ServerId.
    [[nodiscard]] std::vector<Member> members() const;
    /// Sends it to each primary that is connected. The cap counts it, but never refuses it.
    void askPrimaries(const Command& command, const PrimaryCallback& onReply);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace cachestorm
