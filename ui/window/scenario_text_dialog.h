#pragma once

#include "ui/session/session.h"

#include <QDialog>

class QLabel;
class QPlainTextEdit;

namespace cachestorm {

/// The scenario as its file would read.
class ScenarioTextDialog : public QDialog {
    Q_OBJECT

public:
    ScenarioTextDialog(Session& session, QWidget* parent);

    void accept() override;
    /// Asks first if anything was typed.
    void reject() override;

private:
    Session& m_session;
    QPlainTextEdit* m_text;
    QLabel* m_refusal;
    QString m_original;
};

} // namespace cachestorm
