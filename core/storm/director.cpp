#include "core/storm/director.h"

namespace cachestorm {

void Director::schedule(const Event& event) {
    m_agenda.add(event.at,
                 [this, event](const Loop::Callback& done) { begin({event, event.at}, done); });
}

void Director::inject(Event event) {
    const Time now = m_lab.recorder.tick();
    event.at = std::chrono::floor<std::chrono::milliseconds>(now);
    // Nobody can click inside a 200 ms load.
    if (aimsAtHolder(event) && holder() == nullptr && m_lab.settings.usesLock()) {
        event.step = Step::Locked;
    }
    m_agenda.add(
        now, [this, event, now](const Loop::Callback& done) { begin({event, now, true}, done); });
}

void Director::begin(const Cue& cue, const Loop::Callback& done) {
    const auto performFor = [this, cue](Job& job, const Loop::Callback& settled) {
        perform({cue.event, m_lab.recorder.tick(), cue.byHand, &job}, settled);
    };
    if (cue.event.step) {
        m_lab.triggers.arm(*cue.event.step, cue.event.node, performFor);
        done();
    } else if (cue.event.action != Action::Hang) {
        perform(cue, done);
    } else if (Job* job = holder(); job != nullptr && job->node == &targetOf(cue)) {
        performFor(*job, done);
    } else {
        targetOf(cue).onNextRequest([performFor](Job& next) { performFor(next, [] {}); });
        done();
    }
}

void Director::perform(const Cue& cue, const Loop::Callback& done) {
    Node& node = targetOf(cue);
    Occurrence occurrence{.event = cue.event, .byHand = cue.byHand};
    const Job* hit = cue.job;
    if (hitsNode(cue.event.action)) {
        occurrence.node = node.id();
        if (hit == nullptr && holder() != nullptr && holder()->node == &node) {
            hit = holder();
        }
    }
    occurrence.request = hit == nullptr ? RequestId::None : hit->request;
    const std::uint32_t index = m_lab.recorder.note(std::move(occurrence));

    const Undo undo = act(cue, node, done);
    m_agenda.wake();
    if (undo && cue.event.length) {
        m_agenda.add(cue.at + *cue.event.length, [this, undo, index](const Loop::Callback& ended) {
            m_lab.recorder.note(Change{.subject = index, .kind = ChangeKind::EventEnded});
            undo();
            ended();
        });
    }
}

Director::Undo Director::act(const Cue& cue, Node& node, const Loop::Callback& done) {
    const Event& event = cue.event;
    Undo undo;
    switch (event.action) {
    case Action::Write:
        m_writer.write(KeyId::Hot, done);
        return {};
    case Action::Expire:
        m_writer.expire(KeyId::Hot,
                        event.all ? static_cast<KeyId>(m_lab.settings.traffic.keys) : KeyId::Hot,
                        done);
        return {};
    case Action::Evict:
        event.what == Evicted::Value ? m_writer.evictValue(done) : m_writer.evictLock(done);
        return {};
    case Action::Burst:
        m_agenda.traffic().burst(event.count, cue.at);
        break;
    case Action::Set:
        undo = change(cue);
        break;
    case Action::FailDb:
        m_lab.queries.beginOutage();
        undo = [this] { m_lab.queries.endOutage(); };
        break;
    case Action::Hang:
        cue.job->hold();
        cue.job->trail.keep();
        undo = [job = cue.job, generation = cue.job->generation] {
            if (job->generation == generation) {
                job->release();
            }
        };
        break;
    case Action::Pause:
        node.pause();
        undo = [&node] { node.resume(); };
        break;
    case Action::Crash:
        node.crash();
        undo = [&node] { node.restart(); };
        break;
    case Action::Partition:
        node.network().cut();
        undo = [&node] { node.network().mend(); };
        break;
    case Action::Skew:
        node.skew = std::get<Duration>(event.to);
        undo = [&node, skew = node.skew] {
            node.skew = node.skew == skew ? Duration::zero() : node.skew;
        };
        break;
    case Action::CutReplica:
        ++m_cuts;
        m_deployment.cutReplicas();
        undo = [this] {
            if (--m_cuts == 0) {
                m_deployment.healReplicas();
            }
        };
        break;
    case Action::KillRedis:
        undo = killRedis(event);
        break;
    }
    done();
    return undo;
}

Director::Undo Director::change(const Cue& cue) {
    const std::size_t number = m_changes.begin(cue.event, m_lab.settings);
    retune(cue.at);
    return [this, cue, number] {
        m_changes.end(cue.event, number, m_lab.settings);
        retune(cue.at + *cue.event.length);
    };
}

void Director::retune(Time at) {
    m_agenda.traffic().retune(at);
    m_lab.queries.startWaiting();
    for (const auto& node : m_lab.nodes) {
        node->resize();
    }
}

Director::Undo Director::killRedis(const Event& event) {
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
    const std::size_t firstSite = m_deployment.backing().servers.size() - sites;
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

Node& Director::targetOf(const Cue& cue) const {
    if (cue.job != nullptr) {
        return *cue.job->node;
    }
    if (cue.event.node != NodeId::None) {
        return *m_lab.nodes.at(raw(cue.event.node) - 1);
    }
    Node* holding = m_lab.holders.node();
    return holding != nullptr && holding->live() ? *holding : *m_lab.nodes.front();
}

} // namespace cachestorm
