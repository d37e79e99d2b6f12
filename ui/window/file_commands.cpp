#include "ui/window/file_commands.h"

#include "ui/export/export_run.h"
#include "ui/library/builtin_scenarios.h"
#include "ui/panels/settings_panel.h"
#include "ui/session/preferences.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/save_dialog.h"
#include "ui/window/connection_dialog.h"
#include "ui/window/empty_view.h"
#include "ui/window/scenario_text_dialog.h"
#include "ui/window/timeline_pane.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>

namespace cachestorm {

FileCommands::FileCommands(Session& session, StormPage& page, ScenarioSaver& saver, QMenu& menu)
    : Commands(session, page) {
    addOpening(menu);
    menu.addSeparator();
    add(menu, tr("Edit the scenario as text…"), "Ctrl+E", [this] {
        m_page.settings().confirmTyping();
        ScenarioTextDialog(m_session, &m_page).exec();
    });
    add(menu, tr("Save the scenario"), "Ctrl+S", [&saver] { saver.save(); });
    add(menu, tr("Save the scenario as…"), "Ctrl+Shift+S", [&saver] { saver.saveAs(); });
    QAction* played =
        add(menu, tr("Save the scenario as played…"), {}, [&saver] { saver.saveAsPlayed(); });
    menu.addSeparator();
    QAction* recording = add(menu, {}, "Ctrl+D", [this] { saveRecordingAs(); });
    QMenu* exports = addExports(menu);
    QAction* copy = add(menu, tr("Copy the figure"), "Ctrl+Shift+C", [this] {
        const FigureOptions figure = figureInView();
        QGuiApplication::clipboard()->setImage(
            figureOf(*m_session.run(), figure).image(figure.pixelRatio));
        Q_EMIT m_session.noticed(tr("The figure is on the clipboard."));
    });
    menu.addSeparator();
    add(menu, tr("Servers…"), {}, [this] { ConnectionDialog(m_session, &m_page).exec(); });
    add(menu, tr("Quit"), "Ctrl+Q", [this] { m_page.window()->close(); });

    connect(&page.pane().emptyView(), &EmptyView::openRequested, this, &FileCommands::open);
    keepFresh([=, this] {
        for (QAction* action : {played, recording, exports->menuAction(), copy}) {
            action->setEnabled(hasData());
        }
        recording->setText(m_session.live() ? tr("Stop and save the recording…")
                                            : tr("Save the recording…"));
        writeRecording();
    });
}

void FileCommands::addOpening(QMenu& menu) {
    add(menu, tr("New scenario"), "Ctrl+N", [this] { m_session.load({}); });
    add(menu, tr("Open…"), "Ctrl+O", [this] { open(); });

    QMenu* recent = menu.addMenu(tr("Open recent"));
    connect(&menu, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& file : recentFiles()) {
            add(*recent, withoutMnemonic(QDir::toNativeSeparators(file)), {},
                [this, file] { m_session.open(file); });
        }
        recent->setEnabled(!recent->isEmpty());
    });

    QMenu* builtIn = menu.addMenu(tr("Run a built-in scenario"));
    const auto listBuiltIn = [this, builtIn] {
        for (const BuiltinScenario& scenario : builtinScenarios()) {
            add(*builtIn, withoutMnemonic(QString::fromStdString(scenario.title)), {},
                [this, name = scenario.name] {
                    if (m_session.load(builtinScenario(name))) {
                        m_session.start();
                    }
                });
        }
    };
    connect(
        builtIn, &QMenu::aboutToShow, this, [this, listBuiltIn] { m_session.attempt(listBuiltIn); },
        Qt::SingleShotConnection);
}

QMenu* FileCommands::addExports(QMenu& menu) {
    QMenu* exports = menu.addMenu(tr("Export"));
    const auto addExport = [&](const QString& text, const QString& kind, const QString& suffix) {
        add(*exports, text, {}, [=, this] {
            exportAs(kind, suffix);
        })->setObjectName("export " + suffix);
    };
    addExport(tr("What is in view, as PNG…"), tr("PNG images"), "png");
    addExport(tr("What is in view, as SVG…"), tr("SVG drawings"), "svg");
    addExport(tr("What is in view, as PDF…"), tr("PDF documents"), "pdf");
    addExport(tr("The time series, as CSV…"), tr("CSV tables"), "csv");
    addExport(tr("A report, as HTML…"), tr("Web pages"), "html");
    return exports;
}

void FileCommands::open() {
    const QString file =
        QFileDialog::getOpenFileName(&m_page, tr("Open"), lastUsedFolder().absolutePath(),
                                     tr("Scenarios, recordings and logs") +
                                         " (*.toml *.storm *.log);;" + tr("All files") + " (*)");
    if (!file.isEmpty()) {
        m_session.open(file);
    }
}

void FileCommands::saveRecordingAs() {
    m_session.stop();
    const std::shared_ptr<const Run> run = m_session.run();
    m_recordingFile = askForFile(tr("Save the recording"), tr("Recordings"), "storm");
    m_runToSave = m_recordingFile.isEmpty() ? nullptr : run;
    writeRecording();
}

void FileCommands::writeRecording() {
    if (!m_runToSave || (m_session.live() && m_session.run() == m_runToSave)) {
        return;
    }
    m_session.saveRecording(std::exchange(m_runToSave, nullptr), m_recordingFile);
}

void FileCommands::exportAs(const QString& kind, const QString& suffix) {
    // A live view moves on while the user looks for a folder.
    const std::shared_ptr<const Run> run = m_session.run();
    const FigureOptions figure = figureInView();
    const QString file = askForFile(tr("Export"), kind, suffix);
    if (file.isEmpty()) {
        return;
    }
    exportRun(*run, file, figure);
    Q_EMIT m_session.noticed(tr("Saved %1").arg(QFileInfo(file).fileName()));
}

FigureOptions FileCommands::figureInView() const {
    return {.range = m_page.timeline().visibleRange(),
            .tracks = m_session.view().tracks(),
            .key = m_session.view().key(),
            .theme = Theme::current().isDark ? Theme::dark() : Theme::light()};
}

QString FileCommands::askForFile(const QString& title, const QString& kind, const QString& suffix) {
    return askWhereToSave(&m_page, title, {{kind, suffix}}, suggestedPath(m_session.document()));
}

} // namespace cachestorm
