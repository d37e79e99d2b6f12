#include "core/node/queries.h"

#include "core/node/environment.h"
#include "core/runtime/on_exit.h"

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

} // namespace

Task<QueryResult> Queries::read(Job& job) {
    const auto query = std::make_shared<Query>();
    query->asker = job.waker();
    query->event = {.wanted = job.firstRead,
                    .key = job.key,
                    .request = job.request,
                    .number = m_sent++,
                    .node = job.node->id(),
                    .kind = QueryEventKind::Sent};
    Recorder& recorder = m_environment.recorder;
    recorder.note(query->event);
    recorder.count(Counter::DbQueries);
    recorder.adjust(Gauge::DbInFlight, 1);
    job.trail.begin(Step::Query, job.now());

    const OnExit unlessConcluded([&] { conclude(*query, queryError("connection lost")); });
    if (const Duration timeout = job.settings().database.timeout; timeout > Duration::zero()) {
        m_environment.loop.after(timeout,
                                 [this, query] { conclude(*query, queryError("timeout")); });
    }
    m_waiting.push_back(query);
    startWaiting();
    co_await job.suspend();
    job.trail.end(query->event.at, describeResult(query->result));
    co_return query->result;
}

void Queries::startWaiting() {
    const Settings::Database& settings = m_environment.settings.database;
    while (!m_waiting.empty() && (settings.capacity == 0 || m_executing < settings.capacity)) {
        const std::shared_ptr<Query> query = std::move(m_waiting.front());
        m_waiting.pop_front();
        ++m_executing;
        m_environment.database.read(
            query->event.key, settings.queryTime.quantile(m_environment.queryTimes.share()),
            [this, query, fails = m_outages > 0](const QueryResult& result) {
                --m_executing;
                m_environment.recorder.tick();
                m_environment.recorder.adjust(Gauge::DbInFlight, -1);
                conclude(*query, fails ? queryError("error (fail_db)") : result);
                startWaiting();
            });
    }
}

void Queries::conclude(Query& query, QueryResult result) {
    if (query.event.kind != QueryEventKind::Sent) {
        return;
    }
    static constexpr std::array kinds{QueryEventKind::Found, QueryEventKind::NoRow,
                                      QueryEventKind::Failed};
    query.event.kind = kinds[raw(result.kind)];
    query.event.at = m_environment.recorder.tick();
    query.result = std::move(result);
    m_environment.recorder.note(query.event);
    query.asker.wake();
}

} // namespace cachestorm
