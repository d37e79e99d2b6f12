#pragma once

#include "ui/console/console.h"
#include "ui/console/snippets.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace cachestorm {

/// The console's transcript and prompt. A snippet puts its commands at the prompt one by one, and
/// never sends them itself.
class ConsolePanel : public QWidget {
    Q_OBJECT

public:
    explicit ConsolePanel(Session& session);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void submit();
    void append(const Console::Line& line);
    void showTranscript();
    void showStep();
    void listVariants();
    [[nodiscard]] const Snippet* snippet() const;

    Session& m_session;
    Console& m_console;
    QComboBox* m_snippets;
    QComboBox* m_variants;
    QLabel* m_note;
    QPlainTextEdit* m_transcript;
    QLineEdit* m_prompt;
    std::size_t m_step = 0;
    qsizetype m_recalled = 0; ///< How far back in the history the prompt is.
};

} // namespace cachestorm
