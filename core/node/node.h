#pragma once

#include "core/history/records.h"
#include "core/node/job.h"
#include "core/runtime/semaphore.h"

#include <deque>

namespace cachestorm {

/// The code that a node runs, with all that it keeps in memory. A crash destroys it.
class Application {
public:
    virtual ~Application() = default;

    /// The clock is running: timers may be set.
    virtual void start() {}
    virtual Task<Answer> serve(Job& job) = 0;
};

using ApplicationFactory = std::function<std::unique_ptr<Application>(Node&)>;

/// One application instance: its threads and pools, its network, its clock, and its faults.
class Node {
public:
    using Work = std::function<Task<Answer>(Job&)>;

    Node(Lab& lab, NodeId id, ApplicationFactory makeApplication);
    ~Node();
    Node(const Node&) = delete;
    Node& operator=(const Node&) = delete;

    [[nodiscard]] NodeId id() const { return m_id; }
    [[nodiscard]] AppContext& app() const;
    [[nodiscard]] Network& network() { return m_network; }
    [[nodiscard]] Application& application() const { return *m_application; }
    /// Not crashed; a paused node is live.
    [[nodiscard]] bool live() const { return m_crashes == 0; }
    /// Whether this node runs scheduled work. The first live node does, as if it had been elected.
    [[nodiscard]] bool isLeader() const;
    /// The node's own idea of the time, in Unix milliseconds.
    [[nodiscard]] std::int64_t clock() const;
    [[nodiscard]] Semaphore& connections() { return m_connections; }
    [[nodiscard]] NodeSample sample() const;

    void start();
    /// Gives a request a thread, queues it, or fails it.
    void accept(Job& job);
    [[nodiscard]] bool canRebuild() const;
    /// Hands work to the rebuild pool, even if that is full. `work` is called at once.
    void rebuild(KeyId key, RequestId request, const Work& work);
    /// Runs on a thread of its own, as a timer's task does. `work` is called at once.
    void spawn(const Work& work);
    /// A timer that dies with the node.
    void at(Time when, Loop::Callback callback);
    /// Tells of the next request before it runs.
    void onNextRequest(std::function<void(Job&)> callback);
    void adjustWaiting(int change) { m_waiting += change; }
    /// Takes in changed pool sizes.
    void resize();

    /// Calls `onMessage` for each message that reaches this life of the node. `onLost` is only for
    /// the history.
    void subscribe(const std::string& channel, Loop::Callback onReady,
                   std::function<void(const std::string&)> onMessage, Loop::Callback onLost = {});

    void loseNextReply() { ++m_repliesToLose; }
    /// Whether the reply to the command that is leaving will be lost.
    bool takeReplyLoss() { return m_repliesToLose > 0 && loseReply(); }
    /// Pub/sub messages are lost while the sum is above zero.
    void adjustMessageLosses(int change) { m_messageLosses += change; }
    void pause() { m_runQueue.hold(); }
    void resume();
    void crash();
    void restart();

    Duration skew{};

private:
    bool loseReply();
    void run(Job& job);
    void finish(Job& job);
    void startRequest(Job& job);
    void startQueued();
    void noteExhaustion();

    Lab& m_lab;
    NodeId m_id;
    ApplicationFactory m_makeApplication;
    RunQueue m_runQueue;
    Network m_network;
    std::int64_t m_poolSize;
    Semaphore m_connections;
    std::unique_ptr<Application> m_application;
    std::deque<Job*> m_queue;
    std::deque<Job*> m_rebuildQueue;
    std::vector<std::function<void(Job&)>> m_onNextRequest;
    std::uint64_t m_threadsStarted = 0;
    ThreadPool m_threads{m_threadsStarted};
    ThreadPool m_rebuilders{m_threadsStarted};
    int m_repliesToLose = 0;
    int m_messageLosses = 0;
    std::uint32_t m_waiting = 0;
    std::uint32_t m_life = 0;
    int m_crashes = 0;
    bool m_refusing = false;
    bool m_exhausted = false;
};

} // namespace cachestorm
