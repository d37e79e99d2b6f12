#include "ui/window/scenario_text_dialog.h"

#include "ui/text/language.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/numbered_text_edit.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QMessageBox>
#include <QPlainTextEdit>

namespace cachestorm {

ScenarioTextDialog::ScenarioTextDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_text(new NumberedTextEdit),
      m_refusal(plainLabel({}, Role::Error)) {
    setWindowTitle(tr("Edit the scenario"));
    resize(840, 560);
    setRole(m_text, Role::Mono);
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setPlainText(QString::fromStdString(session.document().text()));
    m_original = m_text->toPlainText();
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_refusal);
    layout->addWidget(buttons);
    m_refusal->hide();

    connect(buttons, &QDialogButtonBox::accepted, this, &ScenarioTextDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ScenarioTextDialog::reject);
}

void ScenarioTextDialog::accept() {
    try {
        ScenarioDocument& document = m_session.document();
        const Scenario before = document.scenario();
        if (const QString typed = m_text->toPlainText(); typed != m_original) {
            document.editText(typed.toStdString());
        }
        if (document.scenario() != before) {
            m_session.restartIfLive();
        }
        QDialog::accept();
    } catch (const Error& error) {
        m_refusal->setText(toQString(error.message()));
        m_refusal->show();
    }
}

void ScenarioTextDialog::reject() {
    if (m_text->toPlainText() == m_original) {
        QDialog::reject();
        return;
    }
    QMessageBox box(QMessageBox::NoIcon, windowTitle(), tr("Apply your changes to the scenario?"),
                    QMessageBox::Apply | QMessageBox::Discard | QMessageBox::Cancel, this);
    box.setDefaultButton(QMessageBox::Apply);
    const int answer = box.exec();
    if (answer == QMessageBox::Apply) {
        accept();
    } else if (answer == QMessageBox::Discard) {
        QDialog::reject();
    }
}

} // namespace cachestorm
