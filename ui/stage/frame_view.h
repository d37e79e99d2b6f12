#pragma once

#include "ui/stage/frame_builder.h"

#include <QAbstractScrollArea>

#include <functional>

namespace cachestorm {

/// Shows frames, with a widget over each control for the keyboard and for screen readers. It
/// scrolls only if a frame does not fit.
class FrameView : public QAbstractScrollArea {
    Q_OBJECT

public:
    /// What is on show; valid until the next refresh.
    [[nodiscard]] const Frame& frame() const { return m_frame; }

protected:
    FrameView();

    /// Builds the frame again, unless the view is hidden.
    void refresh();

    [[nodiscard]] virtual double scaleFor(QSizeF room) const = 0;
    virtual Frame buildFrame(Typesetters& type, QSizeF room) = 0;
    /// A click, or Enter in a field, whose text is then `control.typed`.
    virtual void activate(const StageControl& control) = 0;
    virtual void edited(const StageControl& /*field*/) {}

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;

private:
    void placeControls();
    QWidget* makeButton(const QString& name);
    QWidget* makeField(const QString& name);
    [[nodiscard]] std::optional<StageControl> controlNamed(const QString& name) const;

    std::optional<Typesetters> m_type;
    Frame m_frame;
    /// They are hidden and used again, never deleted, as one may still be handling its click.
    std::map<QString, QWidget*> m_widgets;
    std::vector<QWidget*> m_tabOrder;
};

} // namespace cachestorm
