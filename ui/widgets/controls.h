#pragma once

// Small widgets that keep users' text as text.

#include "ui/theme/theme.h"

#include <QLabel>

class QPushButton;

namespace cachestorm {

/// Plain text that wraps.
QLabel* plainLabel(const QString& text, Role role = Role::Plain);
/// A click leaves the focus where it is, so the window's keys go on working.
QPushButton* quietButton(const QString& text, Role role = Role::Plain);
/// Wraps, and is never taken for markup.
QString plainToolTip(const QString& text);
/// For a menu or a button, where "&" would mark a key.
QString withoutMnemonic(QString text);

/// One line that gives way when there is no room, and then has the rest in its tooltip.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(Role role);

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

/// What such a dialog or menu belongs to must stay as it is until it has closed.
bool dialogOrMenuIsOpen();

} // namespace cachestorm
