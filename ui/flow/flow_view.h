#pragma once

#include "ui/drawing/draw_list.h"

#include "core/analysis/run.h"

#include <QCoreApplication>
#include <QWidget>

namespace cachestorm {

/// For each variant: the callers, the nodes, Redis and the database as they stood at one moment,
/// and the traffic between them. It fits a wide, low rectangle as well as a large one.
class FlowView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(cachestorm::FlowView)

public:
    explicit FlowView(QWidget* parent = nullptr);

    /// Null shows nothing. A moment past the end, such as `never`, stands for the end.
    void showMoment(std::shared_ptr<const Run> run, Time at);

    /// What it draws, by variant. Valid until the next call or paint.
    [[nodiscard]] std::vector<DrawList> diagrams();
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::shared_ptr<const Run> m_run;
    Time m_at{};
    std::optional<Typesetter> m_typesetter;
};

} // namespace cachestorm
