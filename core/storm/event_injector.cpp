#include "core/storm/event_injector.h"

#include <algorithm>

namespace cachestorm {

void EventInjector::schedule(const Event& event) {
    m_scheduler.add(event.at,
                    [this, event](const Loop::Callback& done) { begin({event, event.at}, done); });
}

void EventInjector::inject(Event event) {
    const Time now = m_lab.recorder.tick();
    event.at = std::chrono::floor<std::chrono::milliseconds>(now);
    // Nobody can click within a 200 ms load, so an event aimed at the holder waits for the next
    // one.
    if (aimsAtHolder(event) && holder() == nullptr && m_lab.settings.usesLock()) {
        event.step = Step::Locked;
    }
    m_scheduler.add(
        now, [this, event, now](const Loop::Callback& done) { begin({event, now, true}, done); });
}

void EventInjector::begin(const DueEvent& due, const Loop::Callback& done) {
    const auto performFor = [this, due](Job& job, const Loop::Callback& settled) {
        perform({due.event, m_lab.recorder.tick(), due.byHand, &job}, settled);
    };
    if (due.event.step == Step::Committed) {
        m_writer.arm([this, due](const Writer::Committed& write, const Loop::Callback& settled) {
            perform({due.event, m_lab.recorder.tick(), due.byHand, nullptr, write}, settled);
        });
        done();
    } else if (due.event.step) {
        m_lab.triggers.arm(*due.event.step, due.event.node, performFor);
        done();
    } else if (due.event.kind != EventKind::Hang) {
        perform(due, done);
    } else if (Job* job = holder(); job != nullptr && job->node == &targetOf(due)) {
        performFor(*job, done);
    } else {
        targetOf(due).onNextRequest([performFor](Job& next) { performFor(next, [] {}); });
        done();
    }
}

void EventInjector::perform(const DueEvent& due, const Loop::Callback& done) {
    Node& node = targetOf(due);
    FiredEvent firedEvent{.event = due.event, .byHand = due.byHand};
    const Job* hit = due.job;
    if (hitsOneNode(due.event)) {
        firedEvent.node = node.id();
        if (hit == nullptr && holder() != nullptr && holder()->node == &node) {
            hit = holder();
        }
    }
    firedEvent.request = hit == nullptr ? RequestId::None : hit->request;
    const std::uint32_t index = m_lab.recorder.note(std::move(firedEvent));

    const Undo undo = act(due, node, done);
    m_scheduler.wake();
    if (undo && due.event.length) {
        m_scheduler.add(
            due.at + *due.event.length, [this, undo, index](const Loop::Callback& ended) {
                m_lab.recorder.note(Change{.subject = index, .kind = ChangeKind::EventEnded});
                undo();
                ended();
            });
    }
}

EventInjector::Undo EventInjector::act(const DueEvent& due, Node& node,
                                       const Loop::Callback& done) {
    const Event& event = due.event;
    if (stopsWriter(event)) {
        Undo resume = event.kind == EventKind::Hang ? due.write.hang() : Undo();
        if (!resume) {
            due.write.kill();
        }
        done();
        return resume;
    }
    Undo undo;
    switch (event.kind) {
    case EventKind::Write:
        write(due, done);
        return {};
    case EventKind::Expire:
        m_keyspace.expire(KeyId::Hot,
                          event.all ? static_cast<KeyId>(m_lab.settings.traffic.keys) : KeyId::Hot,
                          done);
        return {};
    case EventKind::Evict:
        event.what == Evicted::Value ? m_keyspace.evictValue(done) : m_keyspace.evictLock(done);
        return {};
    case EventKind::Burst:
        m_scheduler.traffic().burst(event.count, due.at);
        break;
    case EventKind::Set:
        undo = m_settings.change(event, due.at);
        break;
    case EventKind::FailDb:
        m_lab.queries.beginOutage();
        undo = [this] { m_lab.queries.endOutage(); };
        break;
    case EventKind::Hang:
        due.job->hold();
        due.job->trace.keep();
        undo = [job = due.job, generation = due.job->generation] {
            if (job->generation == generation) {
                job->release();
            }
        };
        break;
    case EventKind::Pause:
        node.pause();
        undo = [&node] { node.resume(); };
        break;
    case EventKind::Crash:
        node.crash();
        undo = [&node] { node.restart(); };
        break;
    case EventKind::Partition:
        node.network().cut();
        undo = [&node] { node.network().mend(); };
        break;
    case EventKind::Drop:
        undo = drop(due, node);
        break;
    case EventKind::Skew:
        node.skew = std::get<Duration>(event.to);
        undo = [&node, skew = node.skew] {
            node.skew = node.skew == skew ? Duration::zero() : node.skew;
        };
        break;
    case EventKind::CutReplica:
        ++m_cuts;
        m_deployment.cutReplicas();
        undo = [this] {
            if (--m_cuts == 0) {
                m_deployment.healReplicas();
            }
        };
        break;
    case EventKind::KillRedis:
        undo = killRedis(event);
        break;
    }
    done();
    return undo;
}

void EventInjector::write(const DueEvent& due, const Loop::Callback& done) {
    if (due.event.step != Step::Committed) {
        m_writer.writeHotRow(done, due.event.step.has_value());
        return;
    }
    // The first writer stands still while the second overtakes it.
    m_writer.writeHotRow(
        [resume = due.write.hang(), done] {
            resume();
            done();
        },
        true);
}

EventInjector::Undo EventInjector::drop(const DueEvent& due, Node& node) {
    if (due.event.dropped == Dropped::Reply) {
        node.loseNextReply();
        return {};
    }
    const auto adjust = [this, only = due.event.node](int change) {
        for (const auto& each : m_lab.nodes) {
            if (only == NodeId::None || only == each->id()) {
                each->adjustMessageLosses(change);
            }
        }
    };
    adjust(1);
    return [adjust] { adjust(-1); };
}

void EventInjector::resize() {
    m_lab.queries.startWaiting();
    for (const auto& node : m_lab.nodes) {
        node->resize();
    }
}

EventInjector::Undo EventInjector::killRedis(const Event& event) {
    const Settings& settings = m_lab.settings;
    Recorder& recorder = m_lab.recorder;
    std::vector<ServerId> victims;
    if (m_lab.lockServers.empty()) {
        victims.push_back(m_lab.cache.primaryOf(m_lab.keys.lock(lockKeyOf(KeyId::Hot, settings))));
        if (settings.redis.topology == Topology::Single) {
            recorder.note(LockEvent{.sent = recorder.now(), .kind = LockEventKind::Wiped});
            recorder.note(DataEvent{.key = KeyId::Hot, .kind = DataEventKind::Removed});
        }
    }
    const std::size_t sites = m_lab.lockServers.size();
    const std::size_t firstSite = m_deployment.serverInfo().servers.size() - sites;
    for (std::uint8_t site = 0; site < sites && std::ssize(victims) < event.count; ++site) {
        if (const auto server = static_cast<ServerId>(firstSite + site); m_kills[server] == 0) {
            victims.push_back(server);
            recorder.note(
                LockEvent{.sent = recorder.now(), .site = site, .kind = LockEventKind::Wiped});
        }
    }
    for (const ServerId server : victims) {
        if (m_kills[server]++ == 0) {
            m_deployment.kill(server);
        }
    }
    return [this, victims] {
        for (const ServerId server : victims) {
            if (--m_kills[server] == 0) {
                m_deployment.restart(server);
            }
        }
    };
}

Node& EventInjector::targetOf(const DueEvent& due) const {
    if (due.job != nullptr) {
        return *due.job->node;
    }
    if (due.event.node != NodeId::None) {
        return *m_lab.nodes.at(raw(due.event.node) - 1);
    }
    Node* holding = m_lab.holders.node();
    return holding != nullptr && holding->live() ? *holding : *m_lab.nodes.front();
}

} // namespace cachestorm
