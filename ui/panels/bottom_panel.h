#pragma once

#include "ui/session/session.h"

#include <QSplitter>

class QTabWidget;

namespace cachestorm {

class FindingsPanel;
class FlowView;
class Inspector;
class MetricsPanel;
class SequenceView;

/// Below the timeline: the findings, and beside them the flow, the sequence diagram, the
/// inspector and the metrics.
class BottomPanel : public QSplitter {
    Q_OBJECT

public:
    explicit BottomPanel(Session& session);

    [[nodiscard]] FindingsPanel& findings() const { return *m_findings; }
    [[nodiscard]] QTabWidget& tabs() const { return *m_tabs; }
    [[nodiscard]] QWidget* metrics() const;

Q_SIGNALS:
    /// A diagram has come to the front, which needs more height than the other tabs.
    void sequenceShown();

private:
    void showSequence(std::size_t variant, const Finding& finding);
    void chooseTabs();
    void inspectPick();
    void showFlow();

    Session& m_session;
    FindingsPanel* m_findings;
    QTabWidget* m_tabs;
    Inspector* m_inspector;
    FlowView* m_flow;
    SequenceView* m_sequence;
    MetricsPanel* m_metrics;
};

} // namespace cachestorm
