#include "ui/window/lesson_commands.h"

#include "ui/session/preferences.h"
#include "ui/stage/export_slides.h"
#include "ui/stage/playlist_dialog.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/save_dialog.h"
#include "ui/window/storm_page.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMenu>
#include <QProgressDialog>

namespace cachestorm {

LessonCommands::LessonCommands(Session& session, StormPage& page, QMenu& menu)
    : Commands(session, page), m_course(Course::of(session)) {
    QAction* present =
        add(menu, tr("Present this lesson"), {}, [this] { m_session.view().setPresenting(true); });
    QAction* again =
        add(menu, tr("Start this lesson over"), {}, [this] { m_course.open(m_course.lesson()); });
    menu.addSeparator();
    add(menu, tr("Choose a playlist…"), {},
        [this] { PlaylistDialog(m_course, m_page.window()).exec(); });
    QAction* presentList = add(menu, tr("Present the playlist"), {}, [this] {
        const Lessons playlist = m_course.playlist();
        if (!playlist.empty() && m_course.open(playlist.front())) {
            m_session.view().setPresenting(true);
        }
    });
    menu.addSeparator();
    QAction* exportOne = add(menu, tr("Export this lesson…"), {}, [this] {
        exportLessons({m_course.lesson()}, QFileInfo(m_course.lesson()->id).fileName());
    });
    QAction* exportList = add(menu, tr("Export the playlist…"), {},
                              [this] { exportLessons(m_course.playlist(), "playlist"); });
    add(menu, tr("Export the whole course…"), {},
        [this] { exportLessons(m_course.shelves().front().lessons, "course"); });
    menu.addSeparator();
    addRehearsals(menu);

    const auto refresh = [=, this] {
        for (QAction* action : {present, again, exportOne}) {
            action->setEnabled(m_course.lesson() != nullptr);
        }
        for (QAction* action : {presentList, exportList}) {
            action->setEnabled(!m_course.playlist().empty());
        }
    };
    connect(&menu, &QMenu::aboutToShow, this, refresh);
    connect(&m_course, &Course::changed, this, refresh);
    refresh();
}

void LessonCommands::addRehearsals(QMenu& menu) {
    QAction* keep =
        add(menu, tr("Keep this run as the rehearsal"), {}, [this] { m_course.attachRehearsal(); });
    QAction* attach = add(menu, tr("Attach a recording…"), {}, [this] {
        const QString file = QFileDialog::getOpenFileName(m_page.window(), tr("Attach a recording"),
                                                          {}, tr("Recordings") + " (*.storm)");
        if (!file.isEmpty()) {
            m_course.attachRehearsal(file);
        }
    });
    QAction* detach =
        add(menu, tr("Detach the rehearsal"), {}, [this] { m_course.detachRehearsal(); });
    QAction* live = add(menu, tr("Run it live"), {}, [this] { m_course.run(); });
    const auto refresh = [=, this] {
        const bool open = m_course.lesson() != nullptr;
        keep->setEnabled(m_course.verdict() && !m_course.recorded());
        attach->setEnabled(open);
        detach->setEnabled(open && QFileInfo::exists(m_course.lesson()->attachedRehearsal()));
        live->setEnabled(m_course.recorded());
    };
    connect(&m_course, &Course::changed, this, refresh);
    refresh();
}

void LessonCommands::exportLessons(const Lessons& lessons, const QString& name) {
    const QString file = askWhereToSave(m_page.window(), tr("Export slides"),
                                        {{tr("Web pages"), "html"}, {tr("PDF documents"), "pdf"}},
                                        lastUsedFolder().filePath(name));
    if (file.isEmpty() || lessons.empty()) {
        return;
    }
    checkSlidesFile(file);
    // Always private ones, so that an export sends no load to the user's own.
    ServerProvider servers({.redisProgram = m_session.servers()->options().redisProgram});
    QProgressDialog progress(m_page.window());
    progress.setWindowTitle(tr("Export slides"));
    progress.setModal(true);
    progress.setRange(0, static_cast<int>(lessons.size()));
    progress.show();
    std::vector<RecordedLesson> recorded;
    bool settled = true;
    for (const std::shared_ptr<const Lesson>& lesson : lessons) {
        progress.setLabelText(
            tr("Recording lesson %1 of %2…").arg(recorded.size() + 1).arg(lessons.size()));
        progress.setValue(static_cast<int>(recorded.size()));
        std::optional<RecordedLesson> next =
            recordLesson(lesson, m_course.numberOf(*lesson), servers, [&progress] {
                QCoreApplication::processEvents();
                return progress.isVisible();
            });
        if (!next) {
            return;
        }
        settled = settled && next->verdict.settled();
        recorded.push_back(std::move(*next));
    }
    exportSlides(recorded, file);
    Q_EMIT m_session.noticed(tr("Saved %1").arg(QFileInfo(file).fileName()));
    if (!settled) {
        m_session.setProblem(unsettledSlidesWarning());
    }
}

} // namespace cachestorm
