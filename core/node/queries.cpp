#include "core/node/queries.h"

#include "core/node/lab.h"
#include "core/runtime/on_exit.h"

#include <algorithm>
#include <cassert>
#include <fmt/format.h>

namespace cachestorm {
namespace {

QueryResult queryError(std::string text) {
    return {QueryResult::Kind::Error, 0, std::move(text)};
}

std::string describeResult(const QueryResult& result) {
    if (result.kind == QueryResult::Kind::Row) {
        return fmt::format("version = {}", result.version);
    }
    return result.kind == QueryResult::Kind::NoRow ? "0 rows" : result.error;
}

QueryEventKind eventKindOf(const QueryResult& result) {
    switch (result.kind) {
    case QueryResult::Kind::Row:
        return QueryEventKind::Found;
    case QueryResult::Kind::NoRow:
        return QueryEventKind::NoRow;
    case QueryResult::Kind::Error:
        break;
    }
    return QueryEventKind::Failed;
}

} // namespace

Queries::Queries(Lab& lab) : m_lab(lab), m_processor(lab.loop) {}

Task<Answer> Queries::read(Job& job, QueryReason reason) {
    const auto query = std::make_shared<Query>();
    query->job = &job;
    query->asker = job.waker();
    query->event = {.wanted = job.lastRead,
                    .key = job.key,
                    .request = job.request,
                    .number = m_sent++,
                    .node = job.node->id(),
                    .kind = QueryEventKind::Sent,
                    .reason = reason};
    Recorder& recorder = m_lab.recorder;
    recorder.note(query->event);
    job.queried = true;
    recorder.count(Counter::DbQueries);
    recorder.adjust(Gauge::DbInFlight, 1);
    job.trace.begin(Step::Query, job.now());

    const OnExit unlessConcluded([&] { conclude(*query, queryError("connection lost")); });
    if (const Duration timeout = job.settings().database.timeout; timeout > Duration::zero()) {
        m_lab.loop.after(timeout, [this, query] {
            query->timedOut = query->event.kind == QueryEventKind::Sent;
            conclude(*query, queryError("timeout"));
        });
    }
    m_waiting.push_back(query);
    startWaiting();
    co_await job.suspend();
    job.trace.end(query->event.at, describeResult(query->result));
    const QueryResult& result = query->result;
    if (result.kind == QueryResult::Kind::Error) {
        co_return unanswered(query->timedOut ? UnansweredReason::QueryTimedOut
                                             : UnansweredReason::QueryFailed);
    }
    co_return Answer{.outcome = result.kind == QueryResult::Kind::Row ? Outcome::Served
                                                                      : Outcome::NotFound,
                     .version = result.version};
}

Task<> Queries::writeBack(Job& job, std::uint32_t version) {
    DataEvent event{.key = job.key,
                    .request = job.request,
                    .version = version,
                    .node = job.node->id(),
                    .kind = DataEventKind::Incremented};
    job.trace.begin(Step::WriteBack, job.now());
    const auto committed = [this, event, &job,
                            writer = job.waker()](const QueryResult& result) mutable {
        if (result.kind == QueryResult::Kind::Row) {
            event.replaced = result.version;
            m_lab.recorder.note(event);
            noteCommit(event.key, event.replaced);
        }
        job.wakeAfterOverhead(writer);
    };
    m_lab.loop.after(drawCommitTime(), [this, event, committed, writer = job.waker()] {
        // The database rolls back the transaction of a node that has died.
        if (writer.pending()) {
            m_lab.database.store(event.key, event.version, committed);
        }
    });
    co_await job.suspend();
    job.trace.end(job.now(), fmt::format("version = {}", version));
}

Duration Queries::drawCommitTime() {
    return m_lab.draw(m_lab.settings.database.commitTime, Draws::Commits);
}

void Queries::noteCommit(KeyId key, std::uint32_t replaced) {
    m_commits[key].push_back({m_lab.recorder.now(), replaced});
}

void Queries::startWaiting() {
    const Settings::Database& settings = m_lab.settings.database;
    const bool queues = settings.capacity > 0 && settings.overload == Overload::Queue;
    m_processor.setCapacity(settings.capacity);
    while (!m_waiting.empty() && (!queues || m_executing < settings.capacity)) {
        const std::shared_ptr<Query> query = std::move(m_waiting.front());
        m_waiting.pop_front();
        execute(query);
    }
    noteThrashing();
}

void Queries::noteThrashing() {
    const bool thrashing = m_processor.speed() < 0.5;
    if (thrashing != std::exchange(m_thrashing, thrashing)) {
        m_lab.recorder.tick();
        m_lab.recorder.adjust(Gauge::DbThrashing, thrashing ? 1 : -1);
    }
}

void Queries::execute(const std::shared_ptr<Query>& query) {
    ++m_executing;
    const auto finish = [this, query, fails = m_outages > 0,
                         older = readLaggingReplica(query->event)](QueryResult result) {
        assert(m_executing > 0);
        --m_executing;
        m_lab.recorder.tick();
        m_lab.recorder.adjust(Gauge::DbInFlight, -1);
        result.version = older.value_or(result.version);
        conclude(*query, fails ? queryError("error (fail_db)") : result);
        startWaiting();
    };
    const Settings::Database& settings = m_lab.settings.database;
    const Duration work = settings.queryTime.quantile(m_lab.queryTimes.share());
    if (settings.overload == Overload::Queue) {
        m_lab.database.read(query->event.key, work, finish);
        return;
    }
    // How long it takes depends on the queries that are yet to come.
    m_lab.database.read(query->event.key, {}, [this, work, finish](const QueryResult& result) {
        m_processor.add(work, [finish, result] { finish(result); });
        noteThrashing();
    });
}

std::optional<std::uint32_t> Queries::readLaggingReplica(const QueryEvent& query) {
    const Duration lag = m_lab.settings.database.replicaLag;
    const auto commits = lag > Duration::zero() ? m_commits.find(query.key) : m_commits.end();
    if (commits == m_commits.end()) {
        return std::nullopt;
    }
    const auto unseen =
        std::ranges::upper_bound(commits->second, m_lab.recorder.now() - lag, {}, &Commit::at);
    if (unseen == commits->second.end()) {
        return std::nullopt;
    }
    m_lab.recorder.note(DataEvent{.key = query.key,
                                  .request = query.request,
                                  .version = unseen->replaced,
                                  .node = query.node,
                                  .kind = DataEventKind::ReplicaRead});
    return unseen->replaced;
}

void Queries::conclude(Query& query, QueryResult result) {
    if (query.event.kind != QueryEventKind::Sent) {
        return;
    }
    query.event.kind = eventKindOf(result);
    query.event.at = m_lab.recorder.tick();
    query.result = std::move(result);
    m_lab.recorder.note(query.event);
    query.job->wakeAfterOverhead(query.asker);
}

} // namespace cachestorm
