#pragma once

#include "ui/widgets/controls.h"

#include <QAbstractButton>

namespace cachestorm {

/// Text that wraps and can be clicked, with a button before it that also takes the keyboard.
class ClickableRow : public QFrame {
public:
    ClickableRow(QAbstractButton* button, const QString& text);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QAbstractButton* m_button;
    QLabel* m_label;
};

} // namespace cachestorm
