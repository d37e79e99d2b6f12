#pragma once

#include "ui/session/session.h"

#include <QSplitter>

class QTabWidget;

namespace cachestorm {

class FindingsPanel;
class FlowView;
class Inspector;
class MetricsPanel;

/// Below the timeline: the findings, and beside them the inspector, the flow and the metrics.
class BottomPanel : public QSplitter {
    Q_OBJECT

public:
    explicit BottomPanel(Session& session);

    [[nodiscard]] FindingsPanel& findings() const { return *m_findings; }
    [[nodiscard]] QTabWidget& tabs() const { return *m_tabs; }
    [[nodiscard]] QWidget* metrics() const;

private:
    void inspectPick();
    void showFlow();

    Session& m_session;
    FindingsPanel* m_findings;
    QTabWidget* m_tabs;
    Inspector* m_inspector;
    FlowView* m_flow;
    MetricsPanel* m_metrics;
};

} // namespace cachestorm
