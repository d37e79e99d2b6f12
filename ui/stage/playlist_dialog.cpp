#include "ui/stage/playlist_dialog.h"

#include "ui/widgets/controls.h"

#include <QDialogButtonBox>
#include <QListWidget>
#include <QPushButton>
#include <QVBoxLayout>

#include <algorithm>

namespace cachestorm {

PlaylistDialog::PlaylistDialog(Course& course, QWidget* parent)
    : QDialog(parent), m_course(course), m_list(new QListWidget) {
    setWindowTitle(tr("Playlist"));
    resize(640, 560);
    m_list->setDragDropMode(QAbstractItemView::InternalMove);
    const std::vector<std::shared_ptr<const Lesson>> chosen = course.playlist();
    for (const auto& lesson : chosen) {
        addLesson(*lesson, true);
    }
    for (const Shelf& shelf : course.shelves()) {
        for (const auto& lesson : shelf.lessons) {
            if (std::ranges::count(chosen, lesson->id, &Lesson::id) == 0) {
                addLesson(*lesson, false);
            }
        }
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    for (const auto& [text, by] : {std::pair{tr("Move up"), -1}, {tr("Move down"), 1}}) {
        QPushButton* button = buttons->addButton(text, QDialogButtonBox::ResetRole);
        button->setObjectName(by < 0 ? "up" : "down");
        connect(button, &QPushButton::clicked, this, [this, step = by] { moveCurrent(step); });
    }
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(
        plainLabel(tr("Tick the lessons of your lecture, and put them in order. The slides "
                      "then go from one of them to the next."),
                   Role::Muted));
    layout->addWidget(m_list);
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &PlaylistDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &PlaylistDialog::reject);
}

void PlaylistDialog::addLesson(const Lesson& lesson, bool chosen) {
    auto* item = new QListWidgetItem(
        QString("%1. %2").arg(QString::number(m_course.numberOf(lesson)), lesson.title.text()),
        m_list);
    item->setData(Qt::UserRole, lesson.id);
    item->setCheckState(chosen ? Qt::Checked : Qt::Unchecked);
}

void PlaylistDialog::moveCurrent(int by) {
    const int from = m_list->currentRow();
    if (from >= 0 && from + by >= 0 && from + by < m_list->count()) {
        m_list->insertItem(from + by, m_list->takeItem(from));
        m_list->setCurrentRow(from + by);
    }
}

void PlaylistDialog::accept() {
    QStringList ids;
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->checkState() == Qt::Checked) {
            ids << m_list->item(row)->data(Qt::UserRole).toString();
        }
    }
    m_course.setPlaylist(ids);
    QDialog::accept();
}

} // namespace cachestorm
