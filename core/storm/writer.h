#pragma once

#include "core/storm/keyspace.h"

#include <list>
#include <optional>
#include <vector>

namespace cachestorm {

/// Commits new versions of rows and does what `cache.on_write` says. It is outside the nodes, so
/// none of their faults touches it.
class Writer {
    struct Write;

public:
    /// Arrivals wait until it calls `done`.
    using Act = std::function<void(const Loop::Callback& done)>;
    using Later = std::function<void(Duration delay, Act act)>;

    /// A write at the step `committed`.
    struct Committed {
        Writer* writer = nullptr;
        Write* write = nullptr;

        void kill() const;
        /// Returns how to let it go on.
        [[nodiscard]] Loop::Callback hang() const;
    };
    /// Calls `done` once it has taken effect.
    using Effect = std::function<void(const Committed& write, const Loop::Callback& done)>;

    Writer(Lab& lab, Keyspace& keyspace, Later later);

    /// One of `traffic.writes`.
    void write(KeyId key);
    /// A write that an event asked for. It calls `done` when the cache has been told. Without
    /// `awaitsCommit`, it calls `done` as soon as only the commit is left to wait for.
    void writeHotRow(const Loop::Callback& done, bool awaitsCommit);
    /// Fires once, for the next write to commit.
    void arm(Effect effect) { m_armed.push_back(std::move(effect)); }
    /// Publishes the traces of writes that the run's end cut short.
    void publishUnfinished();

private:
    /// A write, or what the reader of the binlog does about one.
    struct Write : Fiber {
        KeyId key{};
        Time start{};
        std::uint32_t version = 0;
        TraceBuilder trace;
        Task<> work;
        Loop::Callback waiter; ///< Whoever waits for its effect.
        bool ofEvent = false;
        bool awaitsCommit = false;
        bool died = false;
        std::list<Write>::iterator place;

        void releaseWaiter();
    };

    Write& create(KeyId key);
    void launch(Write& write, Task<> work);
    void run(Write& write);
    void publish(const Write& write, Time end);
    void note(const Write& write, DataEventKind kind);

    Task<> perform(Write& write);
    Task<> followBinlog(Write& reader);
    Task<bool> commit(Write& write);
    Task<> reachCommitted(Write& write);
    Task<> raiseGuard(Write& write);
    Task<> invalidate(Write& write, DataEventKind intent);
    Task<> update(Write& write);
    Task<> broadcast(Write& write);
    Task<> waitUntil(Write& write, Step step, Time until);
    Task<> send(Write& write, Step step, Command command, ReplyCallback onReply);

    Lab& m_lab;
    Keyspace& m_keyspace;
    Later m_later;
    RunQueue m_runQueue;
    std::list<Write> m_writes;
    std::vector<Effect> m_armed;
    std::optional<ValueDecoder> m_decoder; ///< Large, and only `update` needs it.
    Time m_nextSample{};
};

} // namespace cachestorm
