#include "core/storm/lab_setup.h"

#include "core/node/known_script.h"
#include "core/strategies/strategy.h"

#include <numeric>

namespace cachestorm {
namespace {

/// A notification and a reply travel on different connections, so either may overtake the other.
constexpr Duration notificationDoubt = std::chrono::milliseconds(2);

ChangeKind changeTo(ServerRole role) {
    switch (role) {
    case ServerRole::Primary:
        return ChangeKind::ServerPrimary;
    case ServerRole::Replica:
        return ChangeKind::ServerReplica;
    case ServerRole::Down:
        break;
    }
    return ChangeKind::ServerDown;
}

} // namespace

LabSetup::LabSetup(Loop& loop, Deployment& deployment, const Settings& settings,
                   std::unique_ptr<Database> database, const std::string& prefix)
    : m_recorder(loop), m_factories(openFactories(loop, deployment)),
      m_database(std::move(database)), m_shared(settings),
      m_lab{{loop, settings, Keys(prefix),
             deployment.cache().address.mode == RedisAddress::Mode::Cluster, m_recorder},
            *m_factories.front(),
            lockFactories(),
            *m_database},
      m_nodeSamples(settings.app.nodes) {
    m_lab.addNodes([this](Node& node) { return makeStrategy(node, m_shared); });
    // Nothing but the run itself deletes a key on the virtual clock.
    if (deployment.serverInfo().privateRedis && !loop.isVirtual()) {
        watchKeys();
    }
}

std::vector<std::unique_ptr<ClientSource>> LabSetup::openFactories(Loop& loop,
                                                                   Deployment& deployment) {
    std::vector<ClientFactory::Options> all = deployment.lockServers();
    all.insert(all.begin(), deployment.cache());
    if (!deployment.serverInfo().privateRedis) {
        all.front().onRefusal = [this](const Message& why) {
            m_refusal = m_refusal.value_or(serverError(why));
        };
    }
    std::vector<std::unique_ptr<ClientSource>> factories;
    std::size_t firstId = 0;
    for (ClientFactory::Options& options : all) {
        options.scripts = KnownScript::all();
        options.onRole = [this, firstId](ServerId server, ServerRole role) {
            m_recorder.note(Change{.subject = static_cast<std::uint32_t>(firstId + raw(server)),
                                   .kind = changeTo(role)});
            if (m_recorder.now() > Time::zero()) {
                m_lab.deletes.forgetDueNotifications();
            }
        };
        firstId += options.servers.size();
        factories.push_back(deployment.connect(loop, std::move(options)));
    }
    return factories;
}

std::vector<ClientSource*> LabSetup::lockFactories() const {
    std::vector<ClientSource*> factories;
    for (std::size_t index = 1; index < m_factories.size(); ++index) {
        factories.push_back(m_factories[index].get());
    }
    return factories;
}

void LabSetup::watchKeys() {
    m_lab.deletes.onOutsideDelete = [this](const std::string& name) { noteVanished(name); };
    const auto onEvent = [this](std::string_view name, std::string_view event) {
        if (event == "del") {
            m_lab.deletes.notified(std::string(name));
        } else if (event == "evicted") {
            noteVanished(name);
        }
    };
    m_lab.cache.watchKeys(m_lab.keys.lockPattern(), onEvent);
    m_lab.cache.watchKeys(m_lab.keys.value(KeyId::Hot), onEvent);
}

void LabSetup::noteVanished(std::string_view name) {
    if (const std::optional<KeyId> lock = m_lab.keys.lockNamed(name)) {
        m_recorder.note(LockEvent{.sent = m_recorder.tick() - notificationDoubt,
                                  .key = *lock,
                                  .kind = LockEventKind::Removed});
    } else if (name == m_lab.keys.value(KeyId::Hot)) {
        m_recorder.note(DataEvent{.sent = m_recorder.tick() - notificationDoubt,
                                  .key = KeyId::Hot,
                                  .kind = DataEventKind::Removed});
    }
}

bool LabSetup::ready() const {
    return std::ranges::all_of(m_factories, &ClientSource::ready) &&
           std::ranges::all_of(m_lab.nodes,
                               [](const auto& node) { return node->network().ready(); });
}

Message LabSetup::obstacle() const {
    for (const auto& factory : m_factories) {
        if (const std::optional<Message> failure = factory->failure()) {
            return *failure;
        }
    }
    return Message::tr("Redis did not accept every node's connection. Check its client limit, or "
                       "use fewer nodes.");
}

void LabSetup::start() {
    m_commandsSampled = commandsByServer();
    m_recorder.start({[this] { return commandsInAll(); },
                      [this](Time end, Slice& slice) { sampleWindow(end, slice); }});
    for (const auto& node : m_lab.nodes) {
        node->start();
    }
}

std::vector<std::uint64_t> LabSetup::commandsByServer() const {
    std::vector<std::uint64_t> commands;
    for (const auto& factory : m_factories) {
        const auto sent = factory->commandsSent();
        commands.insert(commands.end(), sent.begin(), sent.end());
    }
    return commands;
}

std::uint64_t LabSetup::commandsInAll() const {
    std::uint64_t total = 0;
    for (const auto& factory : m_factories) {
        const auto sent = factory->commandsSent();
        total = std::accumulate(sent.begin(), sent.end(), total);
    }
    return total;
}

void LabSetup::sampleWindow(Time end, Slice& slice) {
    for (std::size_t index = 0; index < m_nodeSamples.size(); ++index) {
        NodeSample sample = m_lab.nodes[index]->sample();
        if (sample != std::exchange(m_nodeSamples[index], sample)) {
            sample.at = end;
            slice.nodes.push_back(sample);
        }
    }
    const std::vector<std::uint64_t> commands = commandsByServer();
    m_commandsSampled.resize(commands.size());
    for (std::size_t server = 0; server < commands.size(); ++server) {
        if (const std::uint64_t sent = commands[server] - m_commandsSampled[server]; sent > 0) {
            slice.servers.push_back(
                {end, static_cast<std::uint32_t>(sent), static_cast<ServerId>(server)});
        }
    }
    m_commandsSampled = commands;
}

} // namespace cachestorm
