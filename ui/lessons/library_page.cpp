#include "ui/lessons/library_page.h"

#include "ui/lessons/revision_sheet.h"
#include "ui/session/preferences.h"
#include "ui/widgets/clickable_row.h"

#include <QDir>
#include <QFileDialog>
#include <QFileInfo>

#include <algorithm>
#include <array>
#include <ranges>

namespace cachestorm {

LibraryPage::LibraryPage(Course& course) : m_course(course) {
    setObjectName("library");
    connect(&course, &Course::shelvesChanged, this, [this] {
        if (isVisible()) {
            rebuild();
        }
    });
}

void LibraryPage::showEvent(QShowEvent* event) {
    m_course.reloadFolders();
    RebuiltPage::showEvent(event);
}

void LibraryPage::rebuild() {
    auto* column = new TextColumn(16);
    addHeading(*column);
    addRecentFiles(*column);
    // A teacher's own lessons come first: whoever added them came for them.
    const std::vector<Shelf>& shelves = m_course.shelves();
    for (const Shelf& shelf : shelves | std::views::reverse) {
        addShelf(*column, shelf);
    }
    replaceContent(centred(column, 1180));
}

void LibraryPage::addHeading(TextColumn& column) {
    const auto& lessons = m_course.shelves().front().lessons;
    // A run with no prediction does not complete a lesson.
    const auto isToDo = [this](const std::shared_ptr<const Lesson>& lesson) {
        const Standing standing = m_course.progress().ofLesson(lesson->id);
        return standing == Standing::New || standing == Standing::Seen;
    };
    const auto done = std::ssize(lessons) - std::ranges::count_if(lessons, isToDo);
    const auto found = std::ranges::find_if(lessons, isToDo);
    const std::shared_ptr<const Lesson> next = found == lessons.end() ? lessons.front() : *found;

    column.addText(tr("Lessons"), Role::Heading);
    column.addText(tr("Each asks one question. You predict, and a run on real Redis settles it. "
                      "Done so far: %1 of %2.")
                       .arg(done)
                       .arg(lessons.size()),
                   Role::Muted, "lessonsDone");
    if (!m_course.progress().problem().empty()) {
        column.addText(toQString(m_course.progress().problem()), Role::WarningBanner, "unsaved");
    }
    QHBoxLayout* row = column.addRow();
    const bool atStart = next == lessons.front();
    column.addButton(
        atStart ? tr("Start with lesson 1")
                : tr("Go on with lesson %1").arg(found - lessons.begin() + 1),
        Role::Accent, "continue", [this, next] { m_course.open(next); }, row);
    column.addButton(
        tr("Open a folder of lessons…"), Role::Plain, "addFolder",
        [this] {
            const QString folder = QFileDialog::getExistingDirectory(this, tr("Open lessons"));
            if (!folder.isEmpty()) {
                m_course.addFolder(folder);
            }
        },
        row);
    column.addButton(
        tr("Export a revision sheet…"), Role::Plain, "exportSheet",
        [this] { offerRevisionSheet(m_course, this); }, row);
}

void LibraryPage::addShelf(TextColumn& column, const Shelf& shelf) {
    column.rows().addSpacing(8);
    if (shelf.folder != Shelf::builtIn) {
        QHBoxLayout* row = column.addRow();
        auto* path = new ElidedLabel(Role::Section);
        path->setText(QDir::toNativeSeparators(shelf.folder));
        row->insertWidget(0, path);
        column.addButton(
            tr("Take off this list"), Role::Link, "removeFolder",
            [this, folder = shelf.folder] { m_course.removeFolder(folder); }, row);
    }
    for (const Message& fault : shelf.faults) {
        column.addText(toQString(fault), Role::ErrorBanner, "fault");
    }
    auto* halves = new QHBoxLayout;
    halves->setSpacing(12);
    const std::array sides{new QVBoxLayout, new QVBoxLayout};
    QVBoxLayout* chapter = nullptr;
    for (std::size_t index = 0; index < shelf.lessons.size(); ++index) {
        const std::shared_ptr<const Lesson>& lesson = shelf.lessons[index];
        if (index == 0 || lesson->chapter != shelf.lessons[index - 1]->chapter) {
            auto* card = new QFrame;
            setRole(card, Role::Card);
            chapter = new QVBoxLayout(card);
            chapter->setContentsMargins(12, 12, 12, 12);
            chapter->setSpacing(4);
            chapter->addWidget(plainLabel(lesson->chapter.text(), Role::Section));
            sides.at(index * 2 < shelf.lessons.size() ? 0 : 1)->addWidget(card);
        }
        chapter->addWidget(lessonRow(lesson, index + 1));
    }
    for (QVBoxLayout* side : sides) {
        side->setSpacing(12);
        side->addStretch();
        halves->addLayout(side, 1);
    }
    column.rows().addLayout(halves);
}

QWidget* LibraryPage::lessonRow(const std::shared_ptr<const Lesson>& lesson, std::size_t number) {
    QPushButton* button = quietButton(QString::number(number), Role::Link);
    button->setFixedWidth(Theme::current().px(28));
    connect(button, &QPushButton::clicked, this, [this, lesson] { m_course.open(lesson); });
    auto* row = new ClickableRow(button, lesson->title.text());
    row->setObjectName("lesson:" + lesson->id);

    const Standing standing = m_course.progress().ofLesson(lesson->id);
    QLabel* mark = standing == Standing::Known    ? plainLabel(tr("✓ predicted"), Role::Good)
                   : standing == Standing::Missed ? plainLabel(tr("✗ missed"), Role::Warning)
                   : standing == Standing::Seen   ? plainLabel(tr("seen"), Role::Muted)
                                                  : plainLabel({});
    mark->setObjectName("standing");
    mark->setWordWrap(false);
    row->layout()->addWidget(mark);
    return row;
}

void LibraryPage::addRecentFiles(TextColumn& column) {
    const QStringList files = recentFiles();
    if (files.isEmpty()) {
        return;
    }
    column.rows().addSpacing(8);
    column.addText(tr("RECENT FILES"), Role::Section);
    QHBoxLayout* row = column.addRow();
    for (const QString& file : files.mid(0, 5)) {
        const QString name = fontMetrics().elidedText(QFileInfo(file).fileName(), Qt::ElideMiddle,
                                                      Theme::current().px(150));
        column
            .addButton(
                name, Role::Link, "recentFile", [this, file] { m_course.session().open(file); },
                row)
            ->setToolTip(plainToolTip(QDir::toNativeSeparators(file)));
    }
}

} // namespace cachestorm
