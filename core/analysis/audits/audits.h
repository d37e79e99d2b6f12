#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/audits/load_audit.h"
#include "core/analysis/audits/lock_audit.h"
#include "core/analysis/audits/series_audit.h"
#include "core/analysis/audits/stale_audit.h"
#include "core/analysis/audits/unanswered_audit.h"
#include "core/history/cursor.h"

namespace cachestorm {

/// The readers of one variant's history, which detect what went wrong. They know no settings, so a
/// setting cannot excuse what the history shows.
class Audits {
public:
    explicit Audits(const History& recorded) : history(recorded) {}

    /// Feeds them what the history gained.
    void update();

    const History& history;
    EventLog events{history.header()};
    LockAudit locks{history.header(), events};
    LoadAudit loads{history, events, locks.ownership()};
    StaleAudit stale{history, locks.ownership()};
    SeriesAudit series{history};
    UnansweredAudit unanswered{history, events};

private:
    void takeEventsInOrder();

    Cursor<FiredEvent> m_loggedEvents{history.firedEvents()};
    Cursor<Change> m_changes{history.changes()};
    Cursor<ServerSample> m_serverSamples{history.servers()};
    Cursor<FiredEvent> m_firedEvents{history.firedEvents()};
    Cursor<LockEvent> m_lockEvents{history.locks()};
    Cursor<QueryEvent> m_queries{history.queries()};
    Cursor<DataEvent> m_data{history.data()};
    Cursor<StaleAnswers> m_staleAnswers{history.stale()};
};

Metrics metricsOf(const Audits& audits, TimeRange range);
/// By time, with their causes but no advice. While a run is `live`, the reason for an outcome may
/// come a little after it.
std::vector<Finding> findingsOf(const Audits& audits, bool live);
std::vector<Prediction> predictionsOf(const Audits& audits, const Settings& settings);

} // namespace cachestorm
