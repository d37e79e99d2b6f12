#include "ui/sequence/sequence_view.h"

#include "ui/sequence/sequence_drawing.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QPushButton>
#include <QToolTip>

#include <algorithm>

namespace cachestorm {

SequenceView::SequenceView(QWidget* parent)
    : QWidget(parent), m_back(quietButton(tr("‹ Back"))), m_next(quietButton(tr("Next step ›"))),
      m_lua(quietButton("Lua")) {
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Sequence diagram"));
    m_back->setObjectName("previousStep");
    m_next->setObjectName("nextStep");
    m_lua->setObjectName("showLua");
    m_lua->setCheckable(true);
    auto* buttons = new QHBoxLayout(this);
    buttons->setContentsMargins(8, 4, 8, 4);
    buttons->setAlignment(Qt::AlignRight | Qt::AlignBottom);
    for (QPushButton* button : {m_lua, m_back, m_next}) {
        buttons->addWidget(button);
    }
    connect(m_back, &QPushButton::clicked, this, [this] { moveBy(-1); });
    connect(m_next, &QPushButton::clicked, this, [this] { moveBy(1); });
    connect(m_lua, &QPushButton::clicked, this, [this] { showStep(m_step); });
    clear();
}

void SequenceView::showFinding(std::shared_ptr<const Run> run, std::size_t variant,
                               const Finding& finding) {
    m_run = std::move(run);
    m_variant = variant;
    try {
        m_sequence = sequenceOf(m_run->variants().at(variant), finding);
        showStep(m_sequence.keyStep);
    } catch (const Error&) {
        // The traces are damaged, which the inspector reports.
        clear();
    }
}

void SequenceView::clear() {
    m_run.reset();
    m_sequence = {};
    showStep(0);
}

void SequenceView::showStep(std::size_t step) {
    const std::size_t count = m_sequence.steps.size();
    const CodeExcerpt script = luaAt(m_sequence, step);
    m_step = step;
    m_back->setVisible(count > 0);
    m_next->setVisible(count > 0);
    m_lua->setVisible(!script.lines.isEmpty());
    m_back->setEnabled(step > 0);
    m_next->setEnabled(step + 1 < count);
    if (count > 0) {
        m_code = m_lua->isChecked() && !script.lines.isEmpty()
                     ? script
                     : javaAt(m_run->variants()[m_variant], m_sequence, step);
        setAccessibleDescription(m_sequence.steps[step].caption);
    }
    update();
}

void SequenceView::moveBy(std::ptrdiff_t steps) {
    if (!m_sequence.steps.empty()) {
        showStep(std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(m_step) + steps, 0,
                                            std::ssize(m_sequence.steps) - 1));
        Q_EMIT stepChosen(m_sequence.steps[m_step].at);
    }
}

void SequenceView::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = Theme::current();
    if (!m_typesetter || m_typesetter->theme() != theme) {
        m_typesetter.emplace(theme);
    }
    DrawList list(*m_typesetter, rect());
    const QRectF room = QRectF(rect()).adjusted(8, 6, -8, -4);
    const double side = std::clamp<double>(room.width() * 0.36, theme.px(220), theme.px(560));
    m_rows = drawSequence(list, room.adjusted(0, 0, -side - theme.px(12), 0), m_sequence, m_step);
    if (m_sequence.steps.empty()) {
        list.paragraph(tr("Choose a finding to see, step by step, who sent which command and what "
                          "came of it."),
                       room.adjusted(8, 8, -8, 0), theme.muted, Type::Body);
    } else {
        const QRectF caption(room.right() - side, room.top(), side, theme.px(100));
        drawSequenceCaption(list, caption, m_sequence, m_step);
        drawCode(list, {caption.bottomLeft(), QPointF(room.right(), m_next->y() - 4)}, m_code);
    }
    QPainter painter(this);
    painter.fillRect(rect(), theme.panel);
    list.paint(painter);
}

std::optional<std::size_t> SequenceView::stepAt(QPointF point) const {
    const auto row =
        std::ranges::find_if(m_rows, [&](const QRectF& r) { return r.contains(point); });
    const auto step = static_cast<std::size_t>(row - m_rows.begin());
    return row != m_rows.end() && step < m_sequence.steps.size() ? std::optional(step)
                                                                 : std::nullopt;
}

void SequenceView::keyPressEvent(QKeyEvent* event) {
    const std::ptrdiff_t all = std::ssize(m_sequence.steps);
    const QHash<int, std::ptrdiff_t> moves{{Qt::Key_Up, -1},     {Qt::Key_Left, -1},
                                           {Qt::Key_Down, 1},    {Qt::Key_Right, 1},
                                           {Qt::Key_Home, -all}, {Qt::Key_End, all}};
    if (moves.contains(event->key())) {
        moveBy(moves[event->key()]);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void SequenceView::mousePressEvent(QMouseEvent* event) {
    if (const auto step = stepAt(event->position())) {
        moveBy(static_cast<std::ptrdiff_t>(*step) - static_cast<std::ptrdiff_t>(m_step));
    }
}

void SequenceView::wheelEvent(QWheelEvent* event) {
    m_wheelTurned += event->angleDelta().y();
    if (const int notches = m_wheelTurned / QWheelEvent::DefaultDeltasPerStep; notches != 0) {
        m_wheelTurned = 0;
        moveBy(-notches);
    }
}

bool SequenceView::event(QEvent* event) {
    if (event->type() == QEvent::ShortcutOverride) {
        // The window's own arrow keys would pan the timeline.
        const auto* key = static_cast<QKeyEvent*>(event);
        event->setAccepted(key->key() >= Qt::Key_Home && key->key() <= Qt::Key_Down &&
                           key->modifiers() == Qt::NoModifier);
        return true;
    }
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        if (const auto step = stepAt(help->pos())) {
            const SequenceStep& shown = m_sequence.steps[*step];
            QToolTip::showText(help->globalPos(),
                               plainToolTip((shown.command + '\n' + shown.reply).trimmed()), this);
        }
        return true;
    }
    return QWidget::event(event);
}

} // namespace cachestorm
