#include "core/service/start_up.h"

#include <memory>

namespace cachestorm {

namespace {

using namespace std::chrono_literals;

constexpr Duration startPollPeriod = 50ms;
/// A program may open its port a little before it can answer.
constexpr Duration earlyErrorPatience = 3s;
constexpr int warmUpRequestsAtOnce = 32;

void sendWarmUp(ServiceLab& lab, ServiceNode& node, KeyId key, Duration timeout,
                std::function<void(const KeptAnswer&)> done) {
    node.send(
        {.id = lab.ids.idOf(key), .planned = lab.loop.now(), .timeout = timeout, .warmsUp = true},
        [&lab, key, done = std::move(done)](const HttpAnswer& answer) {
            done({answer.kind, answer.status,
                  answer.succeeded() ? lab.callers.noteVersion(key, answer.body) : std::nullopt});
        });
}

KeptAnswer askWithin(ServiceLab& lab, ServiceNode& node, KeyId key, Duration timeout) {
    const auto kept = std::make_shared<std::optional<KeptAnswer>>();
    sendWarmUp(lab, node, key, timeout, [kept](const KeptAnswer& answer) { *kept = answer; });
    lab.await([&] { return kept->has_value(); });
    return kept->value_or(KeptAnswer{});
}

KeptAnswer firstAnswerOf(ServiceLab& lab, ServiceNode& node, Time deadline) {
    while (true) {
        const KeptAnswer answer =
            askWithin(lab, node, KeyId::Hot, std::max(deadline - lab.loop.now(), startPollPeriod));
        if (answer.status >= 500 && !lab.service.command.empty()) {
            deadline = std::min(deadline, lab.loop.now() + earlyErrorPatience);
        }
        if ((answer.status != 0 && answer.status < 500) || lab.loop.now() >= deadline) {
            return answer;
        }
        lab.await([] { return false; }, startPollPeriod);
    }
}

Message adviceOnStatus(unsigned status) {
    if (status / 100 == 3) {
        return Message::tr("Redirects are not followed, so put the final address in \"read\".");
    }
    if (status == 401 || status == 403) {
        return Message::tr("Give it what it needs to log in, in \"headers\".");
    }
    return Message::tr("Check \"read\", and that hot_id names a row that exists.");
}

void awaitNode(ServiceLab& lab, ServiceNode& node, Time deadline) {
    const Service& service = lab.service;
    const KeptAnswer answer = firstAnswerOf(lab, node, deadline);
    if (answer.kind != HttpAnswer::Kind::Answered) {
        throw node.failure(Message::tr("The program never answered in %1. Check that it listens "
                                       "on the port in \"read\", or raise start_timeout.")
                               .arg(formatDuration(service.startTimeout)));
    }
    if (lab.proxy.connections(node.id()) == 0 && (answer.succeeded() || answer.status >= 500)) {
        throw node.failure(
            Message::tr("The program answered with status %1, but does not use the Redis proxy. "
                        "Its Redis must be 127.0.0.1, port %2.")
                .arg(std::to_string(answer.status))
                .arg(service.listen == 0 ? "{redis_port}" : std::to_string(service.listen)));
    }
    if (!answer.succeeded()) {
        throw node.failure(Message::tr("The program answered id %1 with status %2. %3")
                               .arg(service.hotId)
                               .arg(std::to_string(answer.status))
                               .arg(adviceOnStatus(answer.status)));
    }
    if (service.version && !answer.version) {
        throw node.failure(Message::tr("The program's answer has no JSON value at \"%1\". Check "
                                       "\"version\".")
                               .arg(*service.version));
    }
}

/// An id with no row is seldom a constant in a name or a statement, as 1 often is. Asking each node
/// for it also makes each open its connections.
void learnFromAbsentId(ServiceLab& lab) {
    const KeyId absent = lab.ids.firstAbsent();
    lab.queries.learnFrom(lab.service.absentId);
    for (ServiceNode& node : lab.nodes) {
        askAndWait(lab, node, absent);
        awaitUnlocked(lab);
        lab.removeValues(absent, absent);
    }
}

void checkQueriesAreSeen(ServiceLab& lab) {
    ServiceNode& node = lab.nodes.front();
    if (!lab.queries.knowsLoad()) {
        lab.queries.learnFrom(lab.service.hotId);
        lab.removeValues(KeyId::Hot, KeyId::Hot);
        askAndWait(lab, node, KeyId::Hot);
        awaitUnlocked(lab);
    }
    if (!lab.queries.knowsLoad()) {
        throw node.failure(node.databaseObstacle().value_or(
            lab.queries.sawRead()
                ? Message::tr("None of the program's queries holds the id that was asked for. "
                              "Leave \"database\" out, and fills are counted instead.")
                : Message::tr("The program does not use the database proxy. Its MySQL must be "
                              "127.0.0.1, at {database_port} or database_listen.")));
    }
}

} // namespace

KeptAnswer askAndWait(ServiceLab& lab, ServiceNode& node, KeyId key) {
    return askWithin(lab, node, key, std::max<Duration>(lab.settings.traffic.timeout, 10s));
}

void awaitUnlocked(ServiceLab& lab) {
    lab.catchUp();
    lab.await([&] { return lab.recogniser.holders().empty(); }, 2s);
}

void startUp(ServiceLab& lab, const Progress& progress) {
    const Service& service = lab.service;
    progress(service.command.empty() ? Message::tr("Start %1 now, with its Redis at 127.0.0.1:%2…")
                                           .arg(service.name)
                                           .arg(std::to_string(service.listen))
                                     : Message::tr("Starting %1…").arg(service.name));
    lab.recogniser.expectId(service.hotId);
    lab.recogniser.expectId(service.absentId);
    const Time deadline = lab.loop.now() + service.startTimeout;
    for (ServiceNode& node : lab.nodes) {
        awaitNode(lab, node, deadline);
    }
    awaitUnlocked(lab);
    lab.findDatabase();
    learnFromAbsentId(lab);
    lab.findDatabase();
    lab.removeValues(lab.ids.firstAbsent(), lab.ids.firstAbsent());
    if (!lab.lifeOfValue(KeyId::Hot)) {
        // A short TTL may have run out meanwhile.
        askAndWait(lab, lab.nodes.front(), KeyId::Hot);
        awaitUnlocked(lab);
        lab.findDatabase();
    }
    if (!lab.lifeOfValue(KeyId::Hot)) {
        const KeyPattern cache = lab.recogniser.patterns().cache;
        throw lab.nodes.front().failure(
            Message::tr("The program was asked for id %1, but Redis then held nothing under %2. "
                        "Write its cache key in the service file, as in key = \"product:{id}\".")
                .arg(service.hotId)
                .arg(cache.empty() ? Message::tr("a name with that id")
                                   : Message::verbatim(cache.text())));
    }
    if (service.database) {
        checkQueriesAreSeen(lab);
    }
}

void prepareCache(ServiceLab& lab, const Progress& progress) {
    const auto keys = static_cast<std::uint64_t>(lab.settings.traffic.keys);
    if (const CacheStart start = lab.settings.cache.start;
        start == CacheStart::Cold || start == CacheStart::Expired) {
        lab.removeValues(KeyId::Hot, KeyId::Hot);
        lab.catchUp();
        return;
    }
    progress(Message::tr("Filling the cache…"));
    const auto open = std::make_shared<int>();
    for (std::uint64_t key = keys; key >= 1; --key) {
        lab.await([&] { return *open < warmUpRequestsAtOnce; });
        ++*open;
        sendWarmUp(lab, lab.nodes[key % lab.nodes.size()], KeyId{key}, 10s,
                   [open](const KeptAnswer&) { --*open; });
    }
    lab.await([&] { return *open == 0; });
    awaitUnlocked(lab);
}

} // namespace cachestorm
