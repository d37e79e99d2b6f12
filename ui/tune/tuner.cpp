#include "ui/tune/tuner.h"

#include "ui/session/session.h"

namespace cachestorm {

Tuner& Tuner::of(Session& session) {
    auto* known = session.findChild<Tuner*>(QString(), Qt::FindDirectChildrenOnly);
    return known != nullptr ? *known : *new Tuner(&session);
}

void Tuner::start(StudyPlan plan, TrialRunner runner) {
    m_study = std::make_shared<const Study>(Study{.plan = plan});
    m_running = true;
    m_progress = m_estimate = {};
    m_shareUsed = 0;
    m_thread = std::jthread([this, plan = std::move(plan), runner = std::move(runner)](
                                const std::stop_token& stop) { search(stop, plan, runner); });
    Q_EMIT changed();
}

/// On the search's own thread, which touches no member: it only posts to the window's.
void Tuner::search(const std::stop_token& stop, const StudyPlan& plan, const TrialRunner& runner) {
    int published = 0;
    const auto observe = [&](const Study& study, const StudyProgress& progress) {
        if (std::exchange(published, study.runs) != study.runs) {
            publish(study, true);
        }
        QMetaObject::invokeMethod(this,
                                  [this, line = describe(study, progress),
                                   share = toSeconds(study.elapsed) / toSeconds(plan.budget)] {
                                      m_progress = line;
                                      m_shareUsed = share;
                                      Q_EMIT progressed();
                                  });
        return !stop.stop_requested();
    };
    Study study{.plan = plan};
    if (const auto failure = failureOf([&] {
            QMetaObject::invokeMethod(this, [this, estimate = estimateOf(plan, runner, stop)] {
                m_estimate = estimate;
                Q_EMIT progressed();
            });
            study = runStudy(plan, runner, observe);
        })) {
        study.failure = failure;
    }
    publish(std::move(study), false);
}

void Tuner::publish(Study study, bool running) {
    QMetaObject::invokeMethod(
        this, [this, running, copy = std::make_shared<const Study>(std::move(study))] {
            m_study = copy;
            m_running = running;
            Q_EMIT changed();
        });
}

} // namespace cachestorm
