#include "core/node/queries.h"

#include "core/node/lab.h"
#include "core/runtime/on_exit.h"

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

Task<Answer> Queries::read(Job& job, QueryReason reason) {
    const auto query = std::make_shared<Query>();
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
    m_lab.database.store(job.key, version,
                         [this, event, writer = job.waker()](const QueryResult& result) mutable {
                             if (result.kind == QueryResult::Kind::Row) {
                                 event.replaced = result.version;
                                 m_lab.recorder.note(event);
                             }
                             writer.wake();
                         });
    co_await job.suspend();
    job.trace.end(job.now(), fmt::format("version = {}", version));
}

void Queries::startWaiting() {
    const Settings::Database& settings = m_lab.settings.database;
    while (!m_waiting.empty() && (settings.capacity == 0 || m_executing < settings.capacity)) {
        const std::shared_ptr<Query> query = std::move(m_waiting.front());
        m_waiting.pop_front();
        ++m_executing;
        m_lab.database.read(query->event.key, settings.queryTime.quantile(m_lab.queryTimes.share()),
                            [this, query, fails = m_outages > 0](const QueryResult& result) {
                                assert(m_executing > 0);
                                --m_executing;
                                m_lab.recorder.tick();
                                m_lab.recorder.adjust(Gauge::DbInFlight, -1);
                                conclude(*query, fails ? queryError("error (fail_db)") : result);
                                startWaiting();
                            });
    }
}

void Queries::conclude(Query& query, QueryResult result) {
    if (query.event.kind != QueryEventKind::Sent) {
        return;
    }
    query.event.kind = eventKindOf(result);
    query.event.at = m_lab.recorder.tick();
    query.result = std::move(result);
    m_lab.recorder.note(query.event);
    query.asker.wake();
}

} // namespace cachestorm
