#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/audits/cursor.h"
#include "core/analysis/audits/load_audit.h"
#include "core/analysis/audits/lock_audit.h"
#include "core/analysis/audits/series_audit.h"
#include "core/analysis/audits/stale_audit.h"

namespace cachestorm {

/// The readers of one variant's history. Metrics, findings and predictions are drawn from them.
class Audits {
public:
    Audits(const Settings& settings, const History& recorded);

    /// Feeds them what the history gained.
    void update();

    const History& history;
    FaultLog faults;
    LockAudit locks{faults};
    LoadAudit loads{faults, locks.ledger()};
    StaleAudit stale{history, faults};
    SeriesAudit series{history};

private:
    void takeEventsInOrder();

    Cursor<Occurrence> m_faultOccurrences{history.occurrences()};
    Cursor<Change> m_changes{history.changes()};
    Cursor<ServerSample> m_serverSamples{history.servers()};
    Cursor<Occurrence> m_occurrences{history.occurrences()};
    Cursor<LockEvent> m_lockEvents{history.locks()};
    Cursor<QueryEvent> m_queries{history.queries()};
    Cursor<DataEvent> m_data{history.data()};
    Cursor<StaleAnswers> m_staleAnswers{history.stale()};
};

Metrics metricsOf(const Audits& audits, TimeRange range);
/// By time.
std::vector<Finding> findingsOf(const Audits& audits);
std::vector<Prediction> predictionsOf(const Audits& audits);

} // namespace cachestorm
