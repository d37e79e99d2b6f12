#include "core/service/service_faults.h"

#include <cassert>
#include <memory>
#include <utility>

namespace cachestorm {

namespace {

/// A write may wait for the very lock whose holder is being held up for it.
constexpr Duration writeSettlingLimit = std::chrono::seconds(1);

std::optional<Message> needsDatabase(const Service& service) {
    return service.database
               ? std::nullopt
               : std::optional(Message::tr("It needs \"database\" in the service file."));
}

std::optional<Message> needsWrite(const Service& service) {
    return service.write ? std::nullopt
                         : std::optional(Message::tr("It needs \"write\" in the service file."));
}

std::optional<Message> obstacleToKind(const Event& event, const Service& service) {
    switch (event.kind) {
    case EventKind::Set:
        if (event.key == "database.query_time") {
            return needsDatabase(service);
        }
        if (!event.key.starts_with("traffic.")) {
            return Message::tr("%1 belongs to the program's own code.").arg(event.key);
        }
        return event.key == "traffic.writes" ? needsWrite(service) : std::nullopt;
    case EventKind::Write:
        return needsWrite(service);
    case EventKind::FailDb:
        return needsDatabase(service);
    case EventKind::Hang:
        return Message::tr("One thread cannot be stopped from outside. Use \"pause\".");
    case EventKind::Skew:
        return Message::tr("The program's clock cannot be set from outside.");
    case EventKind::CutReplica:
        return Message::tr("The program's Redis has no replicas.");
    case EventKind::Pause:
    case EventKind::Crash:
        if (service.command.empty()) {
            return Message::tr("CacheStorm stops and kills only processes that it started. Use "
                               "\"command\" in place of \"listen\".");
        }
        break;
    case EventKind::Burst:
    case EventKind::Expire:
    case EventKind::Evict:
    case EventKind::Partition:
    case EventKind::Drop:
    case EventKind::KillRedis:
        break;
    }
    return std::nullopt;
}

std::optional<Message> obstacleToEvent(const Event& event, const Service& service) {
    if (event.step == Step::Counted || event.step == Step::Committed) {
        return Message::tr("The step \"%1\" cannot be seen on the wire.").arg(nameOf(*event.step));
    }
    const auto obstacle = obstacleToKind(event, service);
    return !obstacle && event.step == Step::Loaded ? needsDatabase(service) : obstacle;
}

} // namespace

void checkServiceEvent(const Event& event, const Service& service) {
    if (const std::optional<Message> obstacle = obstacleToEvent(event, service)) {
        throw badInput(Message::tr("The event \"%1\" is refused on the service %2. %3")
                           .arg(nameOf(event.kind))
                           .arg(service.name)
                           .arg(*obstacle));
    }
}

ServiceFaults::Undo ServiceFaults::begin(FiredEvent firedEvent, const std::optional<SeenStep>& seen,
                                         const Loop::Callback& done) {
    const Event event = firedEvent.event;
    NodeId target = seen ? seen->node : event.node;
    firedEvent.request = seen ? seen->request : RequestId::None;
    for (const Recogniser::Holder& holder : m_lab.recogniser.holders()) {
        if (!seen && hitsNode(event.kind) && holder.key <= KeyId::Hot && holder.stored &&
            (target == NodeId::None || target == holder.node)) {
            target = holder.node;
            firedEvent.request = holder.request;
        }
    }
    ServiceNode& node = target == NodeId::None ? m_lab.nodes.front() : m_lab.node(target);
    firedEvent.node = hitsOneNode(event) ? node.id() : NodeId::None;
    const std::uint32_t index = m_lab.recorder.note(std::move(firedEvent));
    Undo undo = act(event, node, done);
    if (!undo) {
        return {};
    }
    return [this, index, undo = std::move(undo)] {
        m_lab.recorder.note(Change{.subject = index, .kind = ChangeKind::EventEnded});
        undo();
    };
}

ServiceFaults::Undo ServiceFaults::act(const Event& event, ServiceNode& node,
                                       const Loop::Callback& done) {
    Undo undo;
    switch (event.kind) {
    case EventKind::Write:
        write(node.id(), done);
        return {};
    case EventKind::Burst:
    case EventKind::Set:
        undo = m_onTraffic ? m_onTraffic(event) : Undo();
        break;
    case EventKind::Expire:
        m_lab.removeValues(KeyId::Hot, event.all ? static_cast<KeyId>(m_lab.settings.traffic.keys)
                                                 : KeyId::Hot);
        break;
    case EventKind::Evict:
        event.what == Evicted::Value ? m_lab.removeValues(KeyId::Hot, KeyId::Hot)
                                     : m_lab.removeLock(KeyId::Hot);
        break;
    case EventKind::FailDb:
        ++m_lab.queries.outages;
        undo = [this] { --m_lab.queries.outages; };
        break;
    case EventKind::Pause:
        node.pause();
        undo = [&node] { node.resume(); };
        break;
    case EventKind::Crash:
        node.crash();
        m_lab.recogniser.crashed(node.id());
        undo = [&node] { node.restart(); };
        break;
    case EventKind::Partition:
        m_lab.steps.cutOff(node.id());
        undo = [this, id = node.id()] { m_lab.steps.reconnect(id); };
        break;
    case EventKind::Drop:
        undo = drop(event, node.id());
        break;
    case EventKind::KillRedis:
        undo = killRedis();
        break;
    case EventKind::Hang:
    case EventKind::Skew:
    case EventKind::CutReplica:
        assert(false && "checkServiceEvent refuses these");
        break;
    }
    done();
    return undo;
}

void ServiceFaults::write(NodeId avoided, const Loop::Callback& done) {
    const auto once = [pending = std::make_shared<Loop::Callback>(done)] {
        if (const Loop::Callback callback = std::exchange(*pending, {})) {
            callback();
        }
    };
    m_lab.callers.write(KeyId::Hot, avoided, [once](bool) { once(); });
    m_lab.loop.after(writeSettlingLimit, once);
}

ServiceFaults::Undo ServiceFaults::drop(const Event& event, NodeId node) {
    if (event.dropped == Dropped::Reply) {
        m_lab.proxy.dropNextReply(node);
        return {};
    }
    const auto adjust = [this, only = event.node](int change) {
        for (const ServiceNode& each : m_lab.nodes) {
            if (only == NodeId::None || only == each.id()) {
                m_lab.proxy.dropMessages(each.id(), (m_messageLosses[each.id()] += change) > 0);
            }
        }
    };
    adjust(1);
    return [adjust] { adjust(-1); };
}

ServiceFaults::Undo ServiceFaults::killRedis() {
    if (m_kills++ == 0) {
        m_lab.deployment.kill(ServerId{});
        m_lab.queries.redisKilled = m_lab.loop.now();
        m_lab.recorder.note(Change{.kind = ChangeKind::ServerDown});
    }
    return [this] {
        if (--m_kills == 0) {
            m_lab.deployment.restart(ServerId{});
            m_lab.recorder.note(Change{.kind = ChangeKind::ServerPrimary});
        }
    };
}

} // namespace cachestorm
