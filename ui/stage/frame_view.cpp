#include "ui/stage/frame_view.h"

#include <QAbstractButton>
#include <QEvent>
#include <QLineEdit>
#include <QPainter>
#include <QScrollBar>

#include <QAccessible>
#include <QKeyEvent>
#include <algorithm>
#include <utility>

namespace cachestorm {
namespace {

/// The frame draws the control. This adds only the marks of the pointer and the focus.
class OverlayButton : public QAbstractButton {
public:
    explicit OverlayButton(QWidget* parent) : QAbstractButton(parent) {
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setCursor(Qt::PointingHandCursor);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (!underMouse() && !hasFocus()) {
            return;
        }
        const Theme& theme = Theme::current();
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? QPen(theme.text, 2) : QPen(Qt::NoPen));
        painter.setBrush(withAlpha(theme.text, isDown() ? 0.14 : 0.07));
        painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 8, 8);
    }
};

/// While it is empty, the arrow keys go on turning the slides.
class OverlayField : public QLineEdit {
public:
    using QLineEdit::QLineEdit;

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride && text().isEmpty()) {
            const int key = static_cast<QKeyEvent*>(event)->key();
            if (key == Qt::Key_Left || key == Qt::Key_Right) {
                return false;
            }
        }
        return QLineEdit::event(event);
    }
};

void showInField(QLineEdit& field, const StageControl& control) {
    const QString style =
        QString("background: transparent; border: none; padding: 0; font-size: %1px;")
            .arg(qRound(control.box.height() / 2));
    if (field.styleSheet() != style) {
        field.setStyleSheet(style);
    }
    field.setPlaceholderText(control.hint);
    // What the user is typing stays until the value behind it changes.
    if (field.property("shown") != control.typed || field.isHidden()) {
        field.setProperty("shown", control.typed);
        if (field.text() != control.typed) {
            field.setText(control.typed);
        }
    }
}

} // namespace

FrameView::FrameView() {
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    viewport()->setAttribute(Qt::WA_OpaquePaintEvent);
}

void FrameView::refresh() {
    if (!isVisible()) {
        return;
    }
    Theme theme = Theme::current();
    theme.scale = scaleFor(size());
    if (!m_type || m_type->theme() != theme) {
        m_frame = {};
        m_type.emplace(theme);
    }
    // The whole view's size decides about the scroll bar, so that it cannot come and go for ever.
    m_frame = buildFrame(*m_type, size());
    if (m_frame.size.height() > height()) {
        m_frame = buildFrame(*m_type, size() - QSize(verticalScrollBar()->sizeHint().width(), 0));
    }
    if (QAccessible::isActive()) {
        setAccessibleDescription(m_frame.text());
    }
    verticalScrollBar()->setPageStep(height());
    verticalScrollBar()->setSingleStep(theme.px(20));
    verticalScrollBar()->setRange(0, qRound(m_frame.size.height()) - height());
    placeControls();
    viewport()->update();
}

void FrameView::placeControls() {
    std::vector<QWidget*> shown;
    for (const StageControl& control : m_frame.controls) {
        QWidget*& widget = m_widgets[control.name];
        if (widget == nullptr) {
            widget = control.isField() ? makeField(control.name) : makeButton(control.name);
            widget->setObjectName(control.name);
        }
        if (auto* field = qobject_cast<QLineEdit*>(widget)) {
            showInField(*field, control);
        }
        if (widget->accessibleName() != control.label) {
            widget->setAccessibleName(control.label);
        }
        widget->setGeometry(control.box.translated(0, -verticalScrollBar()->value()).toRect());
        if (widget->isHidden()) {
            widget->show();
            if (control.action == StageAction::TypeGuess) {
                widget->setFocus();
            }
        }
        shown.push_back(widget);
    }
    if (shown == m_tabOrder) {
        return;
    }
    for (QWidget* widget : std::exchange(m_tabOrder, shown)) {
        if (std::ranges::count(shown, widget) == 0) {
            if (widget->hasFocus()) {
                setFocus();
            }
            widget->hide();
        }
    }
    for (std::size_t index = 1; index < shown.size(); ++index) {
        setTabOrder(shown[index - 1], shown[index]);
    }
}

std::optional<StageControl> FrameView::controlNamed(const QString& name) const {
    const auto found = std::ranges::find(m_frame.controls, name, &StageControl::name);
    return found != m_frame.controls.end() ? std::optional(*found) : std::nullopt;
}

QWidget* FrameView::makeButton(const QString& name) {
    auto* button = new OverlayButton(viewport());
    connect(button, &QAbstractButton::clicked, this, [this, name] {
        if (const std::optional<StageControl> control = controlNamed(name)) {
            activate(*control);
        }
    });
    return button;
}

QWidget* FrameView::makeField(const QString& name) {
    auto* field = new OverlayField(viewport());
    field->setMaxLength(40);
    const auto passOnTo = [this, field, name](void (FrameView::*handle)(const StageControl&)) {
        return [this, field, name, handle] {
            if (std::optional<StageControl> control = controlNamed(name)) {
                control->typed = field->text();
                (this->*handle)(*control);
            }
        };
    };
    connect(field, &QLineEdit::textEdited, this, passOnTo(&FrameView::edited));
    connect(field, &QLineEdit::returnPressed, this, passOnTo(&FrameView::activate));
    return field;
}

bool FrameView::event(QEvent* event) {
    const bool handled = QAbstractScrollArea::event(event);
    if (event->type() == QEvent::Show) {
        refresh();
    } else if (event->type() == QEvent::StyleChange) {
        // Restyling is still going through the widgets that a refresh would change.
        QMetaObject::invokeMethod(this, &FrameView::refresh, Qt::QueuedConnection);
    }
    return handled;
}

void FrameView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.translate(0, -verticalScrollBar()->value());
    m_frame.paint(painter);
}

void FrameView::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
}

void FrameView::scrollContentsBy(int /*dx*/, int /*dy*/) {
    placeControls();
    viewport()->update();
}

} // namespace cachestorm
