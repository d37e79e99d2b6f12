#include "ui/window/scenario_saver.h"

#include "ui/lessons/course.h"
#include "ui/panels/settings_panel.h"
#include "ui/session/preferences.h"
#include "ui/widgets/save_dialog.h"
#include "ui/window/storm_page.h"

#include <QMessageBox>
#include <QPushButton>
#include <QRegularExpression>

namespace cachestorm {

ScenarioSaver::ScenarioSaver(Session& session, StormPage& page)
    : QObject(&page), m_session(session), m_document(session.document()), m_page(page) {}

bool ScenarioSaver::save() {
    m_page.settings().confirmTyping();
    const QString file = m_document.file();
    if (file.isEmpty()) {
        return saveAs();
    }
    bool saved = false;
    m_session.attempt([&] {
        if (!m_document.modified() && m_document.changedOnDisk()) {
            m_session.reload();
        } else {
            saved = write(m_document.scenario(), file);
        }
    });
    return saved;
}

bool ScenarioSaver::saveAs() {
    m_page.settings().confirmTyping();
    const QString file = askForFile(tr("Save the scenario"));
    bool saved = false;
    m_session.attempt([&] { saved = !file.isEmpty() && write(m_document.scenario(), file); });
    return saved;
}

void ScenarioSaver::saveAsPlayed() {
    const std::shared_ptr<const Run> run = m_session.run();
    m_page.settings().confirmTyping();
    if (m_session.editedSinceRun() && !mayDropEdits()) {
        return;
    }
    const QString file = askForFile(tr("Save the scenario as played"));
    m_session.attempt([&] {
        if (!file.isEmpty() && write(run->scenarioAsPlayed(), file)) {
            // The form now shows the values at the start, which the storm may no longer have.
            m_session.stop();
        }
    });
}

bool ScenarioSaver::mayDropEdits() {
    m_page.settings().confirmTyping();
    if (!m_document.modified()) {
        return true;
    }
    QString text = tr("Save your changes to “%1”?").arg(m_document.title());
    if (Course::of(m_session).lesson()) {
        text += "\n\n" + tr("A lesson's buttons and slides use its own settings. To run it with "
                            "yours, cancel and press Ctrl+R in the lab.");
    }
    QMessageBox box(QMessageBox::NoIcon, tr("Unsaved changes"), text,
                    QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, &m_page);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(QMessageBox::Save);
    const int answer = box.exec();
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

bool ScenarioSaver::write(const Scenario& scenario, const QString& file) {
    if (QFileInfo(file) == QFileInfo(m_document.file()) && m_document.changedOnDisk()) {
        QMessageBox box(QMessageBox::NoIcon, tr("The file has changed"),
                        tr("Another program has changed %1. Overwriting it loses those changes, "
                           "and reloading it loses yours.")
                            .arg(QFileInfo(file).fileName()),
                        QMessageBox::Cancel, &m_page);
        box.setTextFormat(Qt::PlainText);
        QPushButton* copy = box.addButton(tr("Save as…"), QMessageBox::AcceptRole);
        const QPushButton* overwrite = box.addButton(tr("Overwrite"), QMessageBox::DestructiveRole);
        const QPushButton* reload = box.addButton(tr("Reload"), QMessageBox::DestructiveRole);
        box.setDefaultButton(copy);
        box.exec();
        if (box.clickedButton() == copy) {
            const QString other = askForFile(tr("Save the scenario"));
            return !other.isEmpty() && write(scenario, other);
        }
        if (box.clickedButton() == reload) {
            m_session.reload();
        }
        if (box.clickedButton() != overwrite) {
            return false;
        }
    }
    m_document.save(scenario, file);
    m_session.noteSaved(file);
    return true;
}

QString ScenarioSaver::askForFile(const QString& title) const {
    return askWhereToSave(&m_page, title, {{tr("Scenarios"), "toml"}}, suggestedPath(m_document));
}

QString suggestedPath(const ScenarioDocument& document) {
    return lastUsedFolder().filePath(
        document.title()
            .toLower()
            .split(QRegularExpression("[^\\p{L}\\p{N}]"), Qt::SkipEmptyParts)
            .join('-'));
}

} // namespace cachestorm
