#include "core/service/service_lab.h"

#include "core/servers/private/server_process.h"
#include "core/text/words.h"

#include <memory>
#include <utility>

namespace cachestorm {

namespace {

constexpr int redisDatabases = 16;
constexpr std::size_t keysInOneDelete = 1000;

Recogniser::Options recogniserOptionsOf(const Service& service) {
    return {.patterns = service.patterns, .fillsAreQueries = !service.database};
}

void addUnobserved(const Service& service, std::set<Metric>& unobserved) {
    unobserved.insert(Metric::LocalHits);
    if (!service.version) {
        unobserved.insert({Metric::StaleReads, Metric::StaleWindowMs});
    }
}

} // namespace

std::set<Metric> unobservedOn(const Service& service) {
    HistoryHeader header;
    Recogniser::Options options = recogniserOptionsOf(service);
    options.patterns.cache = KeyPattern::parse("{id}"); // No run starts before it is known.
    Recogniser(options).describe(header);
    addUnobserved(service, header.unobserved);
    return header.unobserved;
}

ServiceLab::ServiceLab(const Service& service, const Settings& settings, Deployment& deployment,
                       const std::shared_ptr<CommandCap>& cap, std::stop_token stop)
    : service(service), settings(settings), deployment(deployment), stop(std::move(stop)),
      ids(service, settings.traffic.keys, settings.traffic.absentIds), recogniser([&] {
          Recogniser::Options options = recogniserOptionsOf(service);
          options.keyOf = [this](std::string_view id) { return ids.keyOf(id); };
          return options;
      }()),
      proxy(loop, deployment.cache().address, recogniser, settings.app.nodes, service.listen) {
    proxy.onError([this](std::string_view text) { recorder.countRedisError(text); });
    for (std::int64_t number = 1; number <= settings.app.nodes; ++number) {
        const auto id = static_cast<NodeId>(number);
        nodes.emplace_back(loop, service, id, proxy.port(id),
                           std::bind_front(&ServiceQueries::onRead, &queries, id), cap);
    }
}

std::optional<Error> ServiceLab::trouble() const {
    for (const ServiceNode& each : nodes) {
        if (auto error = each.trouble()) {
            return error;
        }
    }
    return deployment.trouble();
}

bool ServiceLab::await(const std::function<bool()>& done, Duration limit) {
    const Time began = loop.now();
    for (Duration left = limit; !loop.runUntil(done, std::min(left, windowLength));
         left = limit - (loop.now() - began)) {
        recorder.tick();
        checkNotStopped(stop);
        if (const std::optional<Error> found = trouble()) {
            throw Error(*found);
        }
        if (left <= windowLength) {
            return false;
        }
    }
    return true;
}

void ServiceLab::catchUp() {
    const auto caughtUp = std::make_shared<bool>();
    proxy.catchUp([caughtUp] { *caughtUp = true; });
    loop.runUntil([&] { return *caughtUp; }, std::chrono::seconds(1));
}

void ServiceLab::beginRecording(std::chrono::steady_clock::time_point origin) {
    const std::optional<Duration> hotLife = lifeOfValue(KeyId::Hot);
    loop.setOrigin(origin);
    recorder = Recorder(loop);
    recorder.setStart(std::chrono::system_clock::now().time_since_epoch() /
                      std::chrono::milliseconds(1));
    steps.forgetKeys();
    queries.beginRecording();
    callers.beginRecording();
    recorder.note(Change{.kind = ChangeKind::ServerPrimary});
    if (hotLife) {
        recorder.note(DataEvent{
            .expires = *hotLife, .key = KeyId::Hot, .version = 1, .kind = DataEventKind::Filled});
    }
    recogniser.recordInto(&recorder);
    m_commandsSampled = recogniser.commands();
    recorder.start({[this] { return recogniser.commands(); },
                    [this](Time end, Slice& slice) {
                        const std::uint64_t all = recogniser.commands();
                        if (const auto sent = all - std::exchange(m_commandsSampled, all)) {
                            slice.servers.push_back({end, static_cast<std::uint32_t>(sent)});
                        }
                    }});
}

Slice ServiceLab::endRecording() {
    callers.abandonAll();
    steps.disarmAll();
    catchUp();
    recogniser.recordInto(nullptr);
    return recorder.finish();
}

HistoryHeader ServiceLab::header(const std::string& name) const {
    HistoryHeader header = headerOf({.name = name, .settings = settings});
    header.realProgram = true;
    recogniser.describe(header);
    addUnobserved(service, header.unobserved);
    return header;
}

ServerInfo ServiceLab::serverInfo() const {
    ServerInfo info = deployment.serverInfo();
    info.database = service.database ? "MySQL" : "";
    info.privateDatabase = !service.database;
    return info;
}

void ServiceLab::findDatabase() {
    RedisAddress address = deployment.cache().address;
    for (address.database = redisDatabases - 1; address.database >= 0; --address.database) {
        m_redis.emplace(address, address.endpoints.front());
        if (lifeOfValue(KeyId::Hot)) {
            return;
        }
    }
}

void ServiceLab::removeValues(KeyId first, KeyId last) {
    const KeyPattern pattern = recogniser.patterns().cache;
    for (std::uint64_t key = raw(first); key <= raw(last) && !pattern.empty() && m_redis;) {
        std::vector<std::string> names{"DEL"};
        for (; key <= raw(last) && names.size() <= keysInOneDelete; ++key) {
            names.push_back(pattern.nameFor(ids.idOf(KeyId{key})));
        }
        m_redis->call(
            Command::fromWords(std::vector<std::string_view>(names.begin(), names.end())));
    }
}

void ServiceLab::removeLock(KeyId key) {
    if (const KeyPattern pattern = recogniser.patterns().lock; !pattern.empty() && m_redis) {
        m_redis->call(Command::of("DEL", pattern.nameFor(ids.idOf(key))));
    }
}

std::optional<Duration> ServiceLab::lifeOfValue(KeyId key) {
    return lifeOf(recogniser.patterns().cache, key);
}

std::optional<Duration> ServiceLab::lifeOfLock(KeyId key) {
    return lifeOf(recogniser.patterns().lock, key);
}

std::optional<Duration> ServiceLab::lifeOf(const KeyPattern& pattern, KeyId key) {
    if (pattern.empty() || !m_redis) {
        return std::nullopt;
    }
    const Reply left = m_redis->call(Command::of("PTTL", pattern.nameFor(ids.idOf(key))));
    if (left.failed() || left.integer < -1) {
        return std::nullopt;
    }
    return left.integer == -1 ? never : Duration(std::chrono::milliseconds(left.integer));
}

} // namespace cachestorm
