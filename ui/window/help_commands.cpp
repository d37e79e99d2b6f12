#include "ui/window/help_commands.h"

#include "ui/widgets/controls.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QMenuBar>
#include <QMessageBox>
#include <QRegularExpression>

namespace cachestorm {
namespace {

void listKeysOfMenu(const QMenu& menu, QFormLayout& form) {
    const QString name = menu.title().remove(QRegularExpression("\\(&.\\)|&")).toUpper();
    QLabel* title = plainLabel(name, Role::Section);
    title->setContentsMargins(0, 8, 0, 0);
    form.addRow(title);
    for (const QAction* action : menu.actions()) {
        if (!action->shortcut().isEmpty()) {
            QLabel* text = plainLabel(action->text().remove("…"));
            text->setWordWrap(false);
            form.addRow(
                plainLabel(action->shortcut().toString(QKeySequence::NativeText), Role::Mono),
                text);
        }
    }
}

} // namespace

HelpCommands::HelpCommands(Session& session, StormPage& page, QMenuBar& menuBar)
    : Commands(session, page) {
    QMenu& menu = *menuBar.addMenu(tr("&Help"));
    add(menu, tr("Keys"), "?; F1", [this, &menuBar] { showKeys(menuBar); });
    add(menu, tr("About CacheStorm"), {}, [this] { showAbout(); });
}

void HelpCommands::showKeys(const QMenuBar& menuBar) {
    constexpr int rowsBeforeNextColumn = 12;
    QDialog dialog(&m_page);
    dialog.setWindowTitle(tr("Keys"));
    auto* columns = new QHBoxLayout;
    columns->setSpacing(24);
    QFormLayout* column = nullptr;
    for (const QAction* menu : menuBar.actions()) {
        if (column == nullptr || column->rowCount() >= rowsBeforeNextColumn) {
            column = new QFormLayout;
            column->setVerticalSpacing(4);
            columns->addLayout(column);
        }
        listKeysOfMenu(*menu->menu(), *column);
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->setContentsMargins(16, 8, 16, 12);
    layout->setSpacing(12);
    layout->addLayout(columns);
    layout->addWidget(
        plainLabel(tr("On the timeline: the wheel zooms, a drag pans, a drag with Shift "
                      "selects, and a click inspects."),
                   Role::Muted));
    layout->addWidget(buttons);
    dialog.exec();
}

void HelpCommands::showAbout() {
    QMessageBox::about(
        &m_page, tr("About CacheStorm"),
        tr("CacheStorm %1 shows cache stampedes on real Redis.\n\n"
           "Redis, its failovers and the database's rows are real. The nodes are coroutines in one "
           "process, and query time, capacity and link delay are added.\n\n"
           "It is free software under the GNU General Public License, version 3 or later.")
            .arg(CACHESTORM_VERSION));
}

} // namespace cachestorm
