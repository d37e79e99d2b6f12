#include "ui/lessons/shelf.h"

#include <QCollator>
#include <QDir>

#include <algorithm>

namespace cachestorm {
namespace {

bool holdsLesson(const QDir& folder) {
    return folder.exists("lesson.toml") || folder.exists("scenario.toml");
}

QStringList lessonFoldersIn(const QDir& shelf) {
    if (shelf.exists("lesson.toml")) {
        return {shelf.path()};
    }
    QStringList folders;
    for (const QString& name : shelf.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        if (holdsLesson(shelf.filePath(name))) {
            folders.append(shelf.filePath(name));
        }
    }
    QCollator byNumber{QLocale(QLocale::English)};
    byNumber.setNumericMode(true);
    std::sort(folders.begin(), folders.end(), byNumber);
    return folders;
}

} // namespace

Shelf Shelf::load(const QString& folder) {
    Shelf shelf{folder};
    for (const QString& lesson : lessonFoldersIn(folder)) {
        try {
            shelf.lessons.push_back(std::make_shared<const Lesson>(loadLesson(lesson)));
        } catch (const Error& error) {
            shelf.faults.push_back(error.message());
        }
    }
    if (shelf.lessons.empty() && shelf.faults.empty()) {
        shelf.faults.push_back(Message::tr("There is no lesson in %1. A lesson is a folder with a "
                                           "lesson.toml and a scenario.toml.")
                                   .arg(folder.toStdString()));
    }
    return shelf;
}

} // namespace cachestorm
