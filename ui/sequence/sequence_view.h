#pragma once

#include "core/analysis/run.h"
#include "ui/sequence/code_drawing.h"

#include <QWidget>

class QPushButton;

namespace cachestorm {

/// A finding's sequence diagram with its caption and code, to step through.
class SequenceView : public QWidget {
    Q_OBJECT

public:
    explicit SequenceView(QWidget* parent = nullptr);

    /// Opens on the step that does the harm.
    void showFinding(std::shared_ptr<const Run> run, std::size_t variant, const Finding& finding);
    /// Says how to get a diagram, and lets go of the run.
    void clear();

    [[nodiscard]] const Sequence& sequence() const { return m_sequence; }
    [[nodiscard]] std::size_t step() const { return m_step; }
    /// By step, as last painted; empty for one that is out of view.
    [[nodiscard]] const std::vector<QRectF>& rows() const { return m_rows; }

Q_SIGNALS:
    /// The user moved to a step that happened `at`.
    void stepChosen(cachestorm::Time at);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    bool event(QEvent* event) override;

private:
    void showStep(std::size_t step);
    void moveBy(std::ptrdiff_t steps);
    [[nodiscard]] std::optional<std::size_t> stepAt(QPointF point) const;

    std::shared_ptr<const Run> m_run;
    std::size_t m_variant = 0;
    Sequence m_sequence;
    std::size_t m_step = 0;
    CodeExcerpt m_code;
    std::vector<QRectF> m_rows;
    std::optional<Typesetter> m_typesetter;
    int m_wheelTurned = 0;
    QPushButton* m_back;
    QPushButton* m_next;
    QPushButton* m_lua;
};

} // namespace cachestorm
