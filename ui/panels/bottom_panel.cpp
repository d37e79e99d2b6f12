#include "ui/panels/bottom_panel.h"

#include "ui/flow/flow_diagram.h"
#include "ui/flow/flow_view.h"
#include "ui/inspector/inspector.h"
#include "ui/panels/findings_panel.h"
#include "ui/panels/metrics_panel.h"
#include "ui/sequence/sequence_view.h"

#include <QTabWidget>

namespace cachestorm {

BottomPanel::BottomPanel(Session& session)
    : m_session(session), m_findings(new FindingsPanel(session)), m_tabs(new QTabWidget),
      m_inspector(new Inspector), m_flow(new FlowView), m_sequence(new SequenceView),
      m_metrics(new MetricsPanel(session)) {
    m_tabs->setObjectName("bottomTabs");
    m_tabs->addTab(m_flow, tr("Flow"));
    m_tabs->addTab(m_sequence, tr("Sequence"));
    m_tabs->addTab(m_inspector, tr("Inspector"));
    m_tabs->addTab(m_metrics, tr("Metrics"));
    // The timeline comes first: these make do with the height that they are given.
    m_tabs->setMinimumSize(320, 96);
    m_findings->setMinimumWidth(220);
    addWidget(m_findings);
    addWidget(m_tabs);
    setChildrenCollapsible(false);
    setSizes({3000, 7000});

    connect(&session.view(), &ViewState::pickChanged, this, &BottomPanel::inspectPick);
    for (const auto change : {&Session::runGrew, &Session::stateChanged}) {
        connect(&session, change, this, [this] {
            m_inspector->refresh();
            showFlow();
        });
    }
    connect(&session.playback(), &Playback::moved, this, [this] {
        m_inspector->setPlayhead(m_session.playback().playhead());
        showFlow();
    });
    connect(m_inspector, &Inspector::rowChosen, this,
            [this](Time at) { m_session.playback().seek(at); });
    connect(&session.view(), &ViewState::findingShown, this, &BottomPanel::showSequence);
    connect(m_sequence, &SequenceView::stepChosen, this,
            [this](Time at) { m_session.playback().seek(at); });
    connect(&session, &Session::runChanged, this, &BottomPanel::chooseTabs);
    chooseTabs();
    inspectPick();
}

// A log has no requests to follow.
void BottomPanel::chooseTabs() {
    const bool hasRequests = !m_session.showsLog();
    if (m_tabs->isTabVisible(m_tabs->indexOf(m_flow)) != hasRequests) {
        m_tabs->setTabVisible(m_tabs->indexOf(m_flow), hasRequests);
        m_tabs->setTabVisible(m_tabs->indexOf(m_inspector), hasRequests);
        m_tabs->setCurrentWidget(hasRequests ? m_flow : metrics());
    }
}

void BottomPanel::showSequence(std::size_t variant, const Finding& finding) {
    m_sequence->showFinding(m_session.run(), variant, finding);
    if (!m_sequence->sequence().steps.empty()) {
        m_tabs->setCurrentWidget(m_sequence);
        Q_EMIT sequenceShown();
    }
}

QWidget* BottomPanel::metrics() const {
    return m_metrics;
}

void BottomPanel::inspectPick() {
    showFlow();
    std::optional<Pick> pick = m_session.view().pick();
    std::shared_ptr<const Run> run = m_session.run();
    if (pick && run && pick->variant >= run->variants().size()) {
        pick->variant -= run->variants().size();
        run = m_session.pinned();
    }
    if (!pick || !run) {
        m_inspector->clear();
        m_sequence->clear();
        return;
    }
    m_inspector->inspect(run, *pick);
    // A click on a bare moment also moves the flow view, so that one may stay in front.
    if (!m_session.showsLog() &&
        (pick->request != RequestId::None || m_tabs->currentWidget() != m_flow)) {
        m_tabs->setCurrentWidget(m_inspector);
    }
}

void BottomPanel::showFlow() {
    const std::optional<Pick>& pick = m_session.view().pick();
    const std::shared_ptr<const Run> run = m_session.hasData() ? m_session.run() : nullptr;
    std::optional<Time> at = m_session.playback().playhead();
    if (!at && pick) {
        at = pick->at;
    } else if (!at && run && !m_session.live()) {
        at = keyMomentOf(*run);
    }
    m_flow->showMoment(run, at.value_or(never));
}

} // namespace cachestorm
