#include "ui/console/console_panel.h"

#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPlainTextEdit>

#include <algorithm>

namespace cachestorm {

ConsolePanel::ConsolePanel(Session& session)
    : m_session(session), m_console(Console::of(session)), m_snippets(new QComboBox),
      m_variants(new QComboBox), m_note(plainLabel({})), m_transcript(new QPlainTextEdit),
      m_prompt(new QLineEdit) {
    setObjectName("console");
    m_snippets->setObjectName("snippets");
    m_snippets->addItem(tr("Guided snippets…"));
    for (const Snippet& each : consoleSnippets()) {
        m_snippets->addItem(each.title.text());
    }
    m_variants->setAccessibleName(tr("Whose Redis"));
    m_variants->setToolTip(tr("Each variant has a Redis of its own."));
    m_variants->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_variants->setMaximumWidth(200);
    m_note->setAlignment(Qt::AlignTop);
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_transcript->setObjectName("transcript");
    m_transcript->setReadOnly(true);
    m_transcript->setMaximumBlockCount(5000);
    m_transcript->setMinimumHeight(40);
    m_prompt->setObjectName("prompt");
    m_prompt->setPlaceholderText(tr("A Redis command, then Enter"));
    m_prompt->installEventFilter(this);
    setRole(m_transcript, Role::Mono);
    setRole(m_prompt, Role::Mono);
    setFocusProxy(m_prompt);

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(8, 4, 8, 8);
    layout->addWidget(m_snippets, 0, 0);
    layout->addWidget(m_note, 1, 0, 2, 1);
    layout->addWidget(m_transcript, 0, 1, 2, 2);
    layout->addWidget(m_prompt, 2, 1);
    layout->addWidget(m_variants, 2, 2);
    layout->setColumnStretch(0, 1);
    layout->setColumnStretch(1, 2);
    layout->setRowStretch(1, 1);

    connect(m_prompt, &QLineEdit::returnPressed, this, &ConsolePanel::submit);
    connect(&m_console, &Console::printed, this, &ConsolePanel::append);
    connect(&session.document(), &ScenarioDocument::changed, this, &ConsolePanel::listVariants);
    connect(m_snippets, &QComboBox::activated, this, [this] {
        m_step = 0;
        showStep();
        m_prompt->setFocus();
    });
    listVariants();
    showTranscript();
    showStep();
}

bool ConsolePanel::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Up && key != Qt::Key_Down) {
        return QWidget::eventFilter(watched, event);
    }
    const QStringList& history = m_console.history();
    m_recalled =
        std::clamp<qsizetype>(m_recalled + (key == Qt::Key_Up ? 1 : -1), 0, history.size());
    m_prompt->setText(history.value(history.size() - m_recalled));
    return true;
}

void ConsolePanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        showTranscript();
    }
    QWidget::changeEvent(event);
}

void ConsolePanel::showTranscript() {
    m_transcript->clear();
    for (const Console::Line& line : m_console.lines()) {
        append(line);
    }
}

void ConsolePanel::submit() {
    if (m_console.busy()) {
        return;
    }
    const QString line = m_prompt->text();
    m_console.send(line, static_cast<std::size_t>(std::max(m_variants->currentIndex(), 0)));
    m_recalled = 0;
    const Snippet* guide = snippet();
    if (guide != nullptr && m_step < guide->steps.size() && guide->steps[m_step].command == line) {
        ++m_step;
    }
    showStep();
}

void ConsolePanel::append(const Console::Line& line) {
    using Kind = Console::Line::Kind;
    const Theme& theme = Theme::current();
    QTextCharFormat format;
    format.setForeground(line.kind == Kind::Command   ? theme.accent
                         : line.kind == Kind::Failure ? theme.errorText
                                                      : theme.text);
    m_transcript->moveCursor(QTextCursor::End);
    m_transcript->setCurrentCharFormat(format);
    m_transcript->appendPlainText(line.kind == Kind::Command ? "> " + line.text : line.text);
    m_transcript->ensureCursorVisible();
}

const Snippet* ConsolePanel::snippet() const {
    const int index = m_snippets->currentIndex();
    return index < 1 ? nullptr : &consoleSnippets().at(static_cast<std::size_t>(index - 1));
}

void ConsolePanel::showStep() {
    const Snippet* guide = snippet();
    m_prompt->clear();
    if (guide == nullptr) {
        m_note->setText(tr("This is a private Redis, emptied at the start of each run. "
                           "Administrative commands are refused."));
    } else if (m_step < guide->steps.size()) {
        m_note->setText(tr("%1 of %2. %3")
                            .arg(QString::number(m_step + 1), QString::number(guide->steps.size()),
                                 guide->steps[m_step].note.text()));
        m_prompt->setText(guide->steps[m_step].command);
    } else {
        m_note->setText(tr("That was the last step. Choose another snippet, or type your own."));
    }
}

void ConsolePanel::listVariants() {
    const int chosen = m_variants->currentIndex();
    m_variants->clear();
    for (const Variant& variant : m_session.document().variants()) {
        m_variants->addItem(QString::fromStdString(variant.name));
    }
    m_variants->setCurrentIndex(chosen < m_variants->count() ? std::max(chosen, 0) : 0);
    m_variants->setHidden(m_variants->count() < 2);
}

} // namespace cachestorm
