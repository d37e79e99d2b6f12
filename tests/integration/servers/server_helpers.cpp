#include "tests/integration/servers/server_helpers.h"

#include <cstdlib>

namespace cachestorm {

Variant variantOn(Topology topology) {
    Variant variant;
    variant.settings.redis.topology = topology;
    return variant;
}

std::unique_ptr<Deployment> deployFor(ServerProvider& provider, const Variant& variant,
                                      std::size_t position) {
    return provider.deploy(variant, {}, {}, position);
}

RedisSession sessionTo(const Deployment& deployment, int server) {
    const ClientFactory::Options options = deployment.cache();
    return {options.address, options.servers.at(server)};
}

int processIdOf(const Deployment& deployment, int server) {
    const Reply info = sessionTo(deployment, server).require(Command::of("INFO", "server"));
    return std::stoi(infoField(info, "process_id"));
}

ScopedVariable::ScopedVariable(std::string name, const std::string& value)
    : m_name(std::move(name)) {
    if (const char* before = std::getenv(m_name.c_str())) {
        m_before = before;
    }
    setenv(m_name.c_str(), value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() {
    m_before ? setenv(m_name.c_str(), m_before->c_str(), 1) : unsetenv(m_name.c_str());
}

ClientRig::ClientRig(ClientFactory::Options options)
    : factory(loop,
              [&] {
                  options.onRole = [this](ServerId id, ServerRole role) {
                      roles[raw(id)].push_back(role);
                  };
                  return options;
              }()),
      client(factory.connect(true)) {
    EXPECT_TRUE(waitFor([this] { return factory.ready() && client->ready(); }));
}

Reply ClientRig::call(const Command& command) {
    const auto answer = std::make_shared<std::optional<Reply>>();
    client->send(command, [answer](const Reply& reply) { *answer = reply; });
    waitFor([&] { return answer->has_value(); });
    return answer->value_or(Reply{.kind = Reply::Kind::TimedOut});
}

Reply ClientRig::insist(const Command& command) {
    Reply reply;
    EXPECT_TRUE(eventually([&] { return !(reply = call(command)).failed(); })) << reply.describe();
    return reply;
}

std::int64_t ClientRig::confirmations(const Command& command, Duration limit) {
    const auto count = std::make_shared<std::int64_t>(-1);
    client->sendAndAwaitReplica(
        command, limit, [](const Reply&) { return true; },
        [count](const Reply& reply) { *count = reply.integer; });
    waitFor([&] { return *count >= 0; });
    return *count;
}

Listener::Listener(ClientRig& rig, const std::string& channel) {
    rig.client->subscribe(
        channel, [this] { ++confirmations; },
        [this](std::string_view message) { messages.emplace_back(message); });
    EXPECT_TRUE(rig.waitFor([this] { return confirmations > 0; }));
}

} // namespace cachestorm
