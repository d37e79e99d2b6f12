#pragma once

#include "core/tuning/study_runner.h"

#include <QObject>
#include <QVariantMap>

#include <thread>

namespace cachestorm {

class Session;

/// The search that the Tune page shows. As a child of the session it outlives the widgets.
class Tuner : public QObject {
    Q_OBJECT

public:
    /// The session's one, made on first use.
    static Tuner& of(Session& session);

    /// The plan has been checked, and no search is under way.
    void start(StudyPlan plan, TrialRunner runner);
    /// What is done stays.
    void stop() { m_thread.request_stop(); }

    [[nodiscard]] bool running() const { return m_running; }
    /// Null before the first search.
    [[nodiscard]] const std::shared_ptr<const Study>& study() const { return m_study; }
    [[nodiscard]] const Message& progress() const { return m_progress; }
    /// Empty until it is known.
    [[nodiscard]] const Message& estimate() const { return m_estimate; }
    [[nodiscard]] double shareOfBudgetUsed() const { return m_shareUsed; }
    /// What the user entered, by the name of the field.
    [[nodiscard]] QVariantMap& entries() { return m_entries; }

Q_SIGNALS:
    /// The study has a new result, or has started or ended.
    void changed();
    void progressed();

private:
    using QObject::QObject;

    void search(const std::stop_token& stop, const StudyPlan& plan, const TrialRunner& runner);
    void publish(Study study, bool running);

    std::shared_ptr<const Study> m_study;
    Message m_progress;
    Message m_estimate;
    double m_shareUsed = 0;
    bool m_running = false;
    QVariantMap m_entries;
    std::jthread m_thread;
};

} // namespace cachestorm
