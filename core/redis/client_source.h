#pragma once

#include "core/redis/client.h"
#include "core/scenario/ids.h"
#include "core/text/message.h"

#include <memory>
#include <optional>
#include <span>

namespace cachestorm {

enum class ServerRole : std::uint8_t { Primary, Replica, Down };

/// One Redis as a run uses it, on either clock. It outlives its clients.
class ClientSource {
public:
    using KeyEventCallback = std::function<void(std::string_view key, std::string_view event)>;

    virtual ~ClientSource() = default;

    [[nodiscard]] virtual bool ready() const = 0;
    /// What went wrong last in reaching the servers, while it is not ready.
    [[nodiscard]] virtual std::optional<Message> failure() const = 0;

    /// What `counted` clients send goes into commandsSent.
    virtual std::unique_ptr<Client> connect(bool counted) = 0;
    /// For setting up: not counted, and `send` waits for room under the cap, keeping the order.
    virtual std::unique_ptr<Client> connectPaced() = 0;

    /// Since the start, by ServerId: every command a caller sent, and each SUBSCRIBE and WAIT.
    [[nodiscard]] virtual std::span<const std::uint64_t> commandsSent() const = 0;
    [[nodiscard]] virtual ServerId primaryOf(std::string_view key) const = 0;

    /// Keyspace notifications ("del", "evicted") for keys that match, from every primary. Only
    /// private servers in real time send them. `ready` waits for the subscription.
    virtual void watchKeys(const std::string& pattern, KeyEventCallback onEvent) = 0;
};

} // namespace cachestorm
