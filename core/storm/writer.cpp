#include "core/storm/writer.h"

#include "core/node/known_script.h"
#include "core/strategies/fill_stage.h"

#include <fmt/format.h>

namespace cachestorm {
namespace {

const KnownScript raiseVersionScript("raise-version", R"(
if tonumber(ARGV[1]) > tonumber(redis.call('GET', KEYS[1]) or 0) then
  redis.call('SET', KEYS[1], ARGV[1])
end)");

/// Every event's write keeps its trace. Of the traffic's writes, one in each such interval does.
constexpr Duration writeSampleInterval = std::chrono::milliseconds(25);

} // namespace

void Writer::Committed::kill() const {
    write->died = true;
    writer->note(*write, DataEventKind::WriterDied);
}

Loop::Callback Writer::Committed::hang() const {
    write->hold();
    write->releaseWaiter();
    writer->note(*write, DataEventKind::WriterHung);
    return [held = write] { held->release(); };
}

void Writer::Write::releaseWaiter() {
    if (const Loop::Callback done = std::exchange(waiter, {})) {
        done();
    }
}

Writer::Writer(Lab& lab, Keyspace& keyspace, Later later)
    : m_lab(lab), m_keyspace(keyspace), m_later(std::move(later)),
      m_runQueue(
          lab.loop, [this](Fiber& fiber) { run(static_cast<Write&>(fiber)); },
          [&recorder = lab.recorder] { recorder.tick(); }) {}

void Writer::write(KeyId key) {
    Write& write = create(key);
    if (write.start >= m_nextSample) {
        m_nextSample = write.start + writeSampleInterval;
        write.trace.keep();
    }
    launch(write, perform(write));
}

void Writer::writeHotRow(const Loop::Callback& done, bool awaitsCommit) {
    Write& write = create(KeyId::Hot);
    write.ofEvent = true;
    write.awaitsCommit = awaitsCommit;
    write.waiter = done;
    write.trace.keep();
    launch(write, perform(write));
}

Task<> Writer::perform(Write& write) {
    const OnWrite onWrite =
        m_lab.settings.strategyTraits().usesCache ? m_lab.settings.cache.onWrite : OnWrite::None;
    if (onWrite == OnWrite::DeleteFirst) {
        co_await invalidate(write, DataEventKind::InvalidatingFirst);
    }
    const bool committed = co_await commit(write);
    if (!committed) {
        co_return;
    }
    if (onWrite == OnWrite::Binlog) {
        Write& reader = create(write.key);
        reader.version = write.version;
        if (write.trace.kept()) {
            reader.trace.keep();
        }
        note(write, DataEventKind::AwaitingBinlog);
        launch(reader, followBinlog(reader));
    }
    co_await reachCommitted(write);
    if (write.died) {
        co_return;
    }

    const Time secondDelete = m_lab.recorder.now() + m_lab.settings.cache.deleteDelay;
    switch (onWrite) {
    case OnWrite::Binlog:
        break;
    case OnWrite::None:
    case OnWrite::DeleteFirst:
        co_await raiseGuard(write);
        break;
    case OnWrite::Update:
        co_await update(write);
        break;
    case OnWrite::Invalidate:
    case OnWrite::DoubleDelete:
        co_await raiseGuard(write);
        co_await invalidate(write, DataEventKind::Invalidating);
        break;
    }
    if (onWrite == OnWrite::DoubleDelete) {
        write.releaseWaiter();
        co_await waitUntil(write, Step::Sleep, secondDelete);
        co_await invalidate(write, DataEventKind::Invalidating);
    }
}

Task<> Writer::followBinlog(Write& reader) {
    co_await waitUntil(reader, Step::AwaitBinlog, reader.start + m_lab.settings.cache.deleteDelay);
    co_await raiseGuard(reader);
    co_await invalidate(reader, DataEventKind::Invalidating);
}

Task<bool> Writer::commit(Write& write) {
    Recorder& recorder = m_lab.recorder;
    write.trace.begin(Step::Commit, recorder.now());
    if (const Duration takes = m_lab.queries.drawCommitTime(); takes > Duration::zero()) {
        // An event's commit, like the event itself, comes before the arrivals of its moment.
        const bool holdsArrivals = write.ofEvent && !write.awaitsCommit;
        if (holdsArrivals) {
            write.releaseWaiter();
        }
        m_later(takes, [&write, holdsArrivals, wait = write.waker()](const Loop::Callback& done) {
            if (holdsArrivals) {
                write.waiter = done;
            } else {
                done();
            }
            wait.wake();
        });
        co_await write.suspend();
    }
    m_lab.database.bump(write.key, [this, &write, wait = write.waker()](const QueryResult& result) {
        const bool committed = result.kind == QueryResult::Kind::Row;
        if (committed) {
            write.version = result.version;
            note(write, DataEventKind::Written);
            m_lab.callers.noteCommit(write.key, m_lab.recorder.now());
            m_lab.queries.noteCommit(write.key, write.version - 1);
        }
        write.trace.end(m_lab.recorder.tick(),
                        committed ? fmt::format("version = {}", write.version) : result.error);
        wait.wake(committed);
    });
    co_return co_await write.suspend();
}

Task<> Writer::reachCommitted(Write& write) {
    const std::vector<Effect> effects = std::exchange(m_armed, {});
    for (const Effect& effect : effects) {
        write.trace.keep();
        write.trace.add(Step::Committed, m_lab.recorder.now(), m_lab.recorder.now());
        const Loop::Callback done = [wait = write.waker()] { wait.wake(); };
        effect({this, &write}, done);
        co_await write.suspend();
    }
}

Task<> Writer::raiseGuard(Write& write) {
    if (m_lab.settings.cache.guard == Guard::Version) {
        const Command raise =
            Command::script(raiseVersionScript, 1, guardKeyOf(m_lab.keys, write.key),
                            std::to_string(write.version));
        Task<> sending = send(write, Step::RaiseVersion, raise, {});
        co_await sending;
    }
}

Task<> Writer::invalidate(Write& write, DataEventKind intent) {
    Recorder& recorder = m_lab.recorder;
    note(write, intent);
    const Invalidation invalidation = invalidationOf(m_lab.settings, m_lab.keys.value(write.key),
                                                     recorder.unixMs(recorder.now()));
    write.trace.begin(Step::Invalidate, recorder.now(), invalidation.command);
    m_keyspace.invalidate(write.key, invalidation,
                          [&recorder, &write, wait = write.waker()](const Reply& reply) {
                              write.trace.end(recorder.tick(), reply);
                              wait.wake();
                          });
    co_await write.suspend();
    co_await broadcast(write);
}

Task<> Writer::update(Write& write) {
    Recorder& recorder = m_lab.recorder;
    note(write, DataEventKind::Invalidating);
    const Settings& settings = m_lab.settings;
    const StoredValue stored = storedRow(settings, write.version, recorder.unixMs(recorder.now()),
                                         drawLife(m_lab), settings.database.queryTime.mean());
    ValueDecoder& decoder = m_decoder ? *m_decoder : m_decoder.emplace();
    const DataEvent fill{.sent = recorder.now(), .key = write.key};
    Task<> sending =
        send(write, Step::Fill, fillCommand(m_lab, write.key, stored, 0),
             [&](const Reply& reply) { noteFill(recorder, decoder, fill, stored, reply); });
    co_await sending;
    co_await broadcast(write);
}

Task<> Writer::broadcast(Write& write) {
    if (m_lab.settings.broadcastsWrites()) {
        note(write, DataEventKind::Broadcast);
        const Command publish =
            Command::of(m_lab.cluster ? "SPUBLISH" : "PUBLISH", m_lab.keys.invalidations(),
                        std::to_string(raw(write.key)));
        Task<> sending = send(write, Step::Broadcast, publish, {});
        co_await sending;
    }
}

Task<> Writer::waitUntil(Write& write, Step step, Time until) {
    write.trace.begin(step, m_lab.recorder.now());
    write.giveUpAt(m_lab.loop, until);
    co_await write.suspend();
    write.trace.end(m_lab.recorder.now());
}

Task<> Writer::send(Write& write, Step step, Command command, ReplyCallback onReply) {
    write.trace.begin(step, m_lab.recorder.now(), command);
    m_keyspace.cache().send(command, [&, wait = write.waker()](const Reply& reply) {
        write.trace.end(m_lab.recorder.tick(), reply);
        if (onReply) {
            onReply(reply);
        }
        wait.wake();
    });
    co_await write.suspend();
}

Writer::Write& Writer::create(KeyId key) {
    Write& write = m_writes.emplace_back();
    write.place = std::prev(m_writes.end());
    write.key = key;
    write.start = m_lab.recorder.tick();
    return write;
}

void Writer::launch(Write& write, Task<> work) {
    write.work = std::move(work);
    write.launch(m_runQueue, write.work.entry());
}

// A write's waits have one waker each, so no waker is left when the write ends.
void Writer::run(Write& write) {
    write.resume();
    if (write.work.await_ready()) {
        write.releaseWaiter();
        publish(write, m_lab.recorder.now());
        m_writes.erase(write.place);
    }
}

void Writer::publishUnfinished() {
    for (const Write& write : m_writes) {
        publish(write, never);
    }
}

void Writer::publish(const Write& write, Time end) {
    if (write.trace.kept()) {
        const TraceSummary summary{.key = write.key,
                                   .start = write.start,
                                   .end = end,
                                   .outcome =
                                       write.died ? std::optional(Outcome::Failed) : std::nullopt,
                                   .background = true};
        m_lab.recorder.note(Trace{summary, write.trace.rows({})});
    }
}

void Writer::note(const Write& write, DataEventKind kind) {
    m_lab.recorder.note(DataEvent{.key = write.key, .version = write.version, .kind = kind});
}

} // namespace cachestorm
