#include "core/service/service_queries.h"

#include "core/service/service_lab.h"

#include <algorithm>
#include <utility>

namespace cachestorm {

ServiceQueries::ServiceQueries(ServiceLab& lab)
    : m_lab(lab), m_times(lab.settings.seed, Draws::Queries) {}

void ServiceQueries::beginRecording() {
    ++m_recording;
    m_sent = 0;
    m_loadingHolders.clear();
    redisKilled.reset();
}

std::optional<KeyId> ServiceQueries::keyLoadedBy(const SqlStatement& statement) {
    const std::vector<std::string>& values = statement.values;
    if (const auto id = std::ranges::find(values, m_soughtId);
        !knowsLoad() && !m_soughtId.empty() && id != values.end()) {
        m_loadShape = statement.shape;
        m_idPosition = id - values.begin();
    }
    return statement.shape == m_loadShape && m_idPosition < values.size()
               ? m_lab.ids.keyOf(values[m_idPosition])
               : std::nullopt;
}

MysqlProxy::OnEnd ServiceQueries::onRead(NodeId node, const SqlStatement& statement,
                                         const MysqlProxy::Proceed& proceed) {
    m_sawRead = true;
    const std::optional<KeyId> key = keyLoadedBy(statement);
    const auto query =
        std::make_shared<Query>(Query{.event = {.key = key.value_or(KeyId::Hot), .node = node},
                                      .recording = m_recording,
                                      .due = m_lab.loop.now() + leastTime.quantile(m_times.share()),
                                      .loads = key.has_value(),
                                      .fails = outages > 0});
    // Whether it holds the lock is known only once Redis's commands up to now have been taken in.
    m_lab.proxy.catchUp([this, query, proceed] {
        if (!query->noted) {
            noteSent(*query);
            proceed(true);
        }
    });
    return [this, query](QueryEventKind kind, const MysqlProxy::Proceed& answer) {
        if (!query->noted) {
            noteSent(*query);
        }
        if (kind == QueryEventKind::Failed || leastTime.isZero()) {
            end(query, kind, answer);
        } else {
            m_lab.loop.at(query->due, [this, query, kind, answer] { end(query, kind, answer); });
        }
    };
}

void ServiceQueries::noteSent(Query& query) {
    query.noted = true;
    if (query.recording != m_recording) {
        return;
    }
    Recorder& recorder = m_lab.recorder;
    const Time now = recorder.tick();
    recorder.count(Counter::DbQueries);
    recorder.adjust(Gauge::DbInFlight, 1);
    if (!query.loads) {
        return;
    }
    QueryEvent& event = query.event;
    for (const Recogniser::Holder& holder : m_lab.recogniser.holders()) {
        if (holder.node == event.node && (holder.key == event.key || holder.key == KeyId::Global) &&
            std::ranges::count(m_loadingHolders, holder.request) == 0) {
            event.request = holder.request;
        }
    }
    if (event.request != RequestId::None) {
        m_loadingHolders.push_back(event.request);
    }
    event.reason = reasonOf(event);
    event.wanted = event.reason == QueryReason::RedisError
                       ? now
                       : std::min(m_lab.steps.lastMiss(event.node, event.key).value_or(now), now);
    event.number = m_sent++;
    recorder.note(event);
}

// Redis comes back empty, so a node that has found it again has also missed.
bool ServiceQueries::lacksRedis(const QueryEvent& event) const {
    return redisKilled &&
           m_lab.steps.lastMiss(event.node, event.key).value_or(Time{}) <= *redisKilled;
}

QueryReason ServiceQueries::reasonOf(const QueryEvent& event) const {
    if (event.request != RequestId::None) {
        return QueryReason::Miss;
    }
    if (lacksRedis(event)) {
        return QueryReason::RedisError;
    }
    const bool locked = std::ranges::any_of(m_lab.recogniser.holders(), [&](const auto& holder) {
        return holder.key == event.key || holder.key == KeyId::Global;
    });
    return locked ? QueryReason::LockWaitEnded : QueryReason::Miss;
}

void ServiceQueries::end(const std::shared_ptr<Query>& query, QueryEventKind kind,
                         const MysqlProxy::Proceed& proceed) {
    const QueryEvent& event = query->event;
    const auto answer = [this, query, kind, proceed] {
        noteEnd(*query, query->fails ? QueryEventKind::Failed : kind);
        proceed(!query->fails);
    };
    if (query->loads && !query->fails && kind != QueryEventKind::Failed) {
        m_lab.steps.reach({Step::Loaded, event.node, event.key, event.request}, answer);
    } else {
        answer();
    }
}

void ServiceQueries::noteEnd(Query& query, QueryEventKind kind) {
    if (query.recording != m_recording) {
        return;
    }
    m_lab.recorder.tick();
    m_lab.recorder.adjust(Gauge::DbInFlight, -1);
    if (query.loads) {
        std::erase(m_loadingHolders, query.event.request);
        query.event.kind = kind;
        m_lab.recorder.note(query.event);
        if (query.event.request != RequestId::None && lacksRedis(query.event)) {
            m_lab.recogniser.finished(query.event.request);
        }
    }
}

} // namespace cachestorm
