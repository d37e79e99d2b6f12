#pragma once

#include "core/redis/session.h"
#include "core/servers/provider.h"
#include "tests/support/waiting.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <map>

namespace cachestorm {

using namespace std::chrono_literals;

Variant variantOn(Topology topology = Topology::Single);
std::unique_ptr<Deployment> deployFor(ServerProvider& provider, const Variant& variant = {},
                                      std::size_t position = 0);
RedisSession sessionTo(const Deployment& deployment, int server = 0);
int processIdOf(const Deployment& deployment, int server = 0);

/// Sets an environment variable for as long as it lives.
class ScopedVariable {
public:
    ScopedVariable(std::string name, const std::string& value);
    ~ScopedVariable();

private:
    std::string m_name;
    std::optional<std::string> m_before;
};

/// A connected client, with the roles that its client factory has reported.
struct ClientRig {
    explicit ClientRig(ClientFactory::Options options);

    bool waitFor(const std::function<bool()>& done) { return loop.runUntil(done, patience); }
    Reply call(const Command& command);
    /// Sends it again and again until it succeeds.
    Reply insist(const Command& command);
    /// Sends it with WAIT, and gives the number of replicas that confirmed it.
    std::int64_t confirmations(const Command& command, Duration limit);

    Loop loop;
    std::map<int, std::vector<ServerRole>> roles;
    ClientFactory factory;
    std::unique_ptr<Client> client;
};

/// Keeps what arrives on one channel.
struct Listener {
    Listener(ClientRig& rig, const std::string& channel);

    int confirmations = 0;
    std::vector<std::string> messages;
};

} // namespace cachestorm
