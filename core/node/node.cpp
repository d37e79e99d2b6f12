#include "core/node/node.h"

#include "core/node/lab.h"

#include <algorithm>
#include <cassert>

namespace cachestorm {

namespace {

/// Tomcat's minSpareThreads.
constexpr std::int64_t threadsAtFirst = 10;

} // namespace

Node::Node(Lab& lab, NodeId id, ApplicationFactory makeApplication)
    : m_lab(lab), m_id(id), m_makeApplication(std::move(makeApplication)),
      m_runQueue(
          lab.loop, [this](Fiber& fiber) { run(static_cast<Job&>(fiber)); },
          [&recorder = lab.recorder] { recorder.tick(); }),
      m_network(lab), m_poolSize(lab.settings.database.pool), m_connections(m_poolSize),
      m_application(m_makeApplication(*this)) {}

Node::~Node() {
    for (Job* job : m_lab.jobs.active(this)) {
        m_lab.jobs.retire(*job);
    }
}

AppContext& Node::app() const {
    return m_lab;
}

bool Node::isLeader() const {
    const auto first = std::ranges::find_if(m_lab.nodes, &Node::live);
    return first != m_lab.nodes.end() && first->get() == this;
}

std::int64_t Node::clock() const {
    return m_lab.recorder.unixMs(m_lab.recorder.now() + skew);
}

NodeSample Node::sample() const {
    return {.threads = static_cast<std::uint32_t>(m_threads.busy()),
            .queued = static_cast<std::uint32_t>(m_queue.size()),
            .waiting = m_waiting,
            .connections = static_cast<std::uint32_t>(m_poolSize - m_connections.available()),
            .node = m_id};
}

void Node::start() {
    if (live()) {
        m_application->start();
    }
}

void Node::accept(Job& job) {
    const Settings::App& app = m_lab.settings.app;
    if (m_threads.busy() < app.threads && m_queue.empty() && !m_runQueue.held()) {
        startRequest(job);
        return;
    }
    job.trace.begin(Step::AwaitThread, job.arrived);
    m_refusing = std::ssize(m_queue) >= app.queue;
    if (m_refusing) {
        job.trace.end(job.now());
        m_lab.callers.answer(job, unanswered(UnansweredReason::QueueFull));
        m_lab.jobs.retire(job);
    } else {
        m_queue.push_back(&job);
        m_lab.recorder.adjust(Gauge::Queued, 1);
    }
    noteExhaustion();
}

void Node::startRequest(Job& job) {
    assert(live() && m_threads.busy() < m_lab.settings.app.threads);
    job.thread = m_threads.take(std::min(threadsAtFirst, m_lab.settings.app.threads));
    m_lab.recorder.adjust(Gauge::Threads, 1);
    job.work = m_application->serve(job);
    job.launch(m_runQueue, job.work.entry());
    if (!m_onNextRequest.empty()) {
        for (const auto& callback : std::exchange(m_onNextRequest, {})) {
            callback(job);
        }
    }
}

bool Node::canRebuild() const {
    const Settings::App& app = m_lab.settings.app;
    return m_rebuilders.busy() < app.rebuildThreads ||
           std::ssize(m_rebuildQueue) < app.rebuildQueue;
}

void Node::rebuild(KeyId key, RequestId request, const Work& work) {
    const Time now = m_lab.recorder.now();
    Job& job = m_lab.jobs.create(Job::Kind::Rebuild, *this, key, request, now);
    job.trace.begin(Step::HandOff, now);
    job.work = work(job);
    m_rebuildQueue.push_back(&job);
    startQueued();
}

void Node::spawn(const Work& work) {
    Job& job = m_lab.jobs.create(Job::Kind::Timer, *this, KeyId::Hot, RequestId::None,
                                 m_lab.recorder.now());
    job.work = work(job);
    job.launch(m_runQueue, job.work.entry());
}

void Node::at(Time when, Loop::Callback callback) {
    m_lab.loop.at(when, [this, life = m_life, callback = std::move(callback)] {
        if (life == m_life) {
            m_lab.recorder.tick();
            callback();
        }
    });
}

void Node::subscribe(const std::string& channel, Loop::Callback onReady,
                     std::function<void(const std::string&)> onMessage, Loop::Callback onLost) {
    m_network.subscribe(channel, std::move(onReady),
                        [this, onMessage = std::move(onMessage),
                         onLost = std::move(onLost)](const std::string& message) {
                            if (m_messageLosses == 0) {
                                onMessage(message);
                            } else if (onLost) {
                                onLost();
                            }
                        });
}

bool Node::loseReply() {
    --m_repliesToLose;
    m_lab.recorder.note(Change{.subject = raw(m_id), .kind = ChangeKind::ReplyLost});
    return true;
}

void Node::onNextRequest(std::function<void(Job&)> callback) {
    m_onNextRequest.push_back(std::move(callback));
}

void Node::run(Job& job) {
    job.resume();
    if (job.work.await_ready()) {
        finish(job);
    }
}

void Node::finish(Job& job) {
    if (job.kind == Job::Kind::Request) {
        // The thread is free before the caller, who may ask again at once, hears of it.
        m_threads.giveBack(job.thread, m_lab.settings.app.threads);
        m_lab.recorder.adjust(Gauge::Threads, -1);
        m_refusing = false;
        m_lab.callers.answer(job, job.work.await_resume());
    } else if (job.kind == Job::Kind::Rebuild) {
        m_rebuilders.giveBack(job.thread, m_lab.settings.app.rebuildThreads);
    }
    m_lab.jobs.retire(job);
    startQueued();
}

void Node::startQueued() {
    const Settings::App& app = m_lab.settings.app;
    const auto take = [](std::deque<Job*>& queue) -> Job& {
        Job& job = *queue.front();
        queue.pop_front();
        job.trace.end(job.now());
        return job;
    };
    while (!m_queue.empty() && m_threads.busy() < app.threads && !m_runQueue.held()) {
        m_lab.recorder.adjust(Gauge::Queued, -1);
        startRequest(take(m_queue));
    }
    while (!m_rebuildQueue.empty() && m_rebuilders.busy() < app.rebuildThreads) {
        Job& job = take(m_rebuildQueue);
        job.thread = m_rebuilders.take(app.rebuildThreads);
        job.launch(m_runQueue, job.work.entry());
    }
    noteExhaustion();
}

void Node::noteExhaustion() {
    const bool exhausted = (m_refusing || !m_queue.empty()) && !m_runQueue.held() &&
                           m_threads.busy() >= m_lab.settings.app.threads;
    if (exhausted != std::exchange(m_exhausted, exhausted)) {
        m_lab.recorder.adjust(Gauge::NodesExhausted, exhausted ? 1 : -1);
    }
}

void Node::resize() {
    const std::int64_t size = m_lab.settings.database.pool;
    m_connections.add(size - std::exchange(m_poolSize, size));
    startQueued();
}

void Node::resume() {
    m_runQueue.release();
    startQueued();
}

void Node::crash() {
    if (m_crashes++ > 0) {
        return;
    }
    ++m_life;
    m_network.reset();
    Recorder& recorder = m_lab.recorder;
    recorder.adjust(Gauge::Threads, -static_cast<int>(m_threads.busy()));
    recorder.adjust(Gauge::Queued, -static_cast<int>(m_queue.size()));
    m_queue.clear();
    m_rebuildQueue.clear();
    m_threads.clear();
    m_rebuilders.clear();
    for (Job* job : m_lab.jobs.active(this)) {
        if (job->kind == Job::Kind::Request) {
            m_lab.callers.answer(*job, unanswered(UnansweredReason::NodeCrashed));
        }
        m_lab.jobs.retire(*job);
    }
    m_application.reset();
    m_connections = Semaphore(m_poolSize);
    noteExhaustion();
}

void Node::restart() {
    assert(!live());
    if (--m_crashes == 0) {
        m_application = m_makeApplication(*this);
        m_application->start();
    }
}

} // namespace cachestorm
