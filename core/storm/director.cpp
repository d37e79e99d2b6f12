#include "core/storm/director.h"

namespace cachestorm {

void Director::schedule(const Event& event) {
    m_agenda.add(event.at,
                 [this, event](const Loop::Callback& done) { begin({event, event.at}, done); });
}

void Director::inject(Event event) {
    const Time now = m_environment.recorder.tick();
    event.at = std::chrono::floor<std::chrono::milliseconds>(now);
    // Nobody can click inside a 200 ms load.
    if (aimsAtHolder(event) && holder() == nullptr && m_environment.settings.usesLock()) {
        event.step = Step::Locked;
    }
    m_agenda.add(
        now, [this, event, now](const Loop::Callback& done) { begin({event, now, true}, done); });
}

void Director::begin(const Cue& cue, const Loop::Callback& done) {
    const auto performFor = [this, cue](Job& job, const Loop::Callback& settled) {
        perform({cue.event, m_environment.recorder.tick(), cue.byHand, &job}, settled);
    };
    if (cue.event.step) {
        m_environment.triggers.arm(*cue.event.step, cue.event.node, performFor);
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
    const std::uint32_t index = m_environment.recorder.note(std::move(occurrence));

    const Undo undo = act(cue, node, done);
    m_agenda.wake();
    if (undo && cue.event.length) {
        m_agenda.add(cue.at + *cue.event.length, [this, undo, index](const Loop::Callback& ended) {
            m_environment.recorder.note(Change{.subject = index, .kind = ChangeKind::EventEnded});
            undo();
            ended();
        });
    }
}

Director::Undo Director::act(const Cue& cue, Node& node, const Loop::Callback& done) {
    const Event& event = cue.event;
    if (event.action == Action::Write) {
        m_writer.write(KeyId::Hot, done);
    } else if (event.action == Action::Expire) {
        const auto rows = static_cast<KeyId>(m_environment.settings.traffic.keys);
        m_writer.expire(KeyId::Hot, event.all ? rows : KeyId::Hot, done);
    } else if (event.action == Action::Evict && event.what == Evicted::Value) {
        m_writer.evictValue(done);
    } else if (event.action == Action::Evict) {
        m_writer.evictLock(done);
    } else {
        Undo undo = actAtOnce(cue, node);
        done();
        return undo;
    }
    return {};
}

Director::Undo Director::actAtOnce(const Cue& cue, Node& node) {
    switch (cue.event.action) {
    case Action::Burst:
        m_agenda.traffic().burst(cue.event.count, cue.at);
        return {};
    case Action::Set:
        return change(cue);
    case Action::FailDb:
        m_environment.queries.beginOutage();
        return [this] { m_environment.queries.endOutage(); };
    case Action::Hang:
        cue.job->hold();
        cue.job->trail.keep();
        return [job = cue.job, generation = cue.job->generation] {
            if (job->generation == generation) {
                job->release();
            }
        };
    case Action::Pause:
        node.pause();
        return [&node] { node.resume(); };
    case Action::Crash:
        node.crash();
        return [&node] { node.restart(); };
    case Action::Partition:
        node.network().cut();
        return [&node] { node.network().mend(); };
    case Action::Skew:
        node.skew = std::get<Duration>(cue.event.to);
        return [&node, skew = node.skew] {
            node.skew = node.skew == skew ? Duration::zero() : node.skew;
        };
    case Action::CutReplica:
        ++m_cuts;
        m_deployment.cutReplicas();
        return [this] {
            if (--m_cuts == 0) {
                m_deployment.healReplicas();
            }
        };
    case Action::KillRedis:
        return killRedis(cue.event);
    default:
        return {};
    }
}

Director::Undo Director::change(const Cue& cue) {
    const std::size_t number = m_changes.begin(cue.event, m_environment.settings);
    retune(cue.at);
    return [this, cue, number] {
        m_changes.end(cue.event, number, m_environment.settings);
        retune(cue.at + *cue.event.length);
    };
}

void Director::retune(Time at) {
    m_agenda.traffic().retune(at);
    m_environment.queries.startWaiting();
    for (const auto& node : m_environment.nodes) {
        node->resize();
    }
}

Director::Undo Director::killRedis(const Event& event) {
    const Settings& settings = m_environment.settings;
    Recorder& recorder = m_environment.recorder;
    std::vector<ServerId> victims;
    if (m_environment.lockServers.empty()) {
        victims.push_back(m_environment.cache.primaryOf(
            m_environment.keys.lock(lockKeyOf(KeyId::Hot, settings))));
        if (settings.redis.topology == Topology::Single) {
            recorder.note(LockEvent{.sent = recorder.now(), .kind = LockEventKind::Wiped});
            recorder.note(DataEvent{.key = KeyId::Hot, .kind = DataEventKind::Removed});
        }
    }
    const std::size_t sites = m_environment.lockServers.size();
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

Job* Director::holder() const {
    const ClaimPtr& claim = m_ledger.hotHolder;
    return claim && claim->believed ? claim->worker : nullptr;
}

Node& Director::targetOf(const Cue& cue) const {
    const ClaimPtr& claim = m_ledger.hotHolder;
    if (cue.job != nullptr) {
        return *cue.job->node;
    }
    if (cue.event.node != NodeId::None) {
        return *m_environment.nodes.at(raw(cue.event.node) - 1);
    }
    return claim && claim->node.live() ? claim->node : *m_environment.nodes.front();
}

} // namespace cachestorm
