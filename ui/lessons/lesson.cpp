#include "ui/lessons/lesson.h"

#include <QCollator>
#include <QDir>

#include <algorithm>

namespace cachestorm {
namespace {

Scenario withoutNames(Scenario scenario) {
    scenario.shared.name.clear();
    for (Layer& variant : scenario.variants) {
        variant.name.clear();
    }
    return scenario;
}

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

Scenario Lesson::named(Scenario written) const {
    written.shared.name = title.text().toStdString();
    for (std::size_t variant = 0; variant < written.variants.size(); ++variant) {
        written.variants[variant].name = variantNames[variant].text().toStdString();
    }
    return written;
}

bool Lesson::isPlayedBy(const Run& run) const {
    return withoutNames(run.scenarioAsPlayed()) == withoutNames(scenario);
}

TimeRange Lesson::evidenceIn(const Run& run) const {
    TimeRange range = evidenceRange;
    for (const Analysis& variant : run.variants()) {
        const auto found = std::ranges::find(variant.findings(), evidenceFinding, &Finding::kind);
        if (found != variant.findings().end()) {
            // What led up to the finding belongs in the picture.
            const Duration length = found->evidence.length();
            range = {std::max(found->evidence.from - length, Time::zero()),
                     found->evidence.to + (length / 4)};
            break;
        }
    }
    range.to = std::min(range.to, run.end());
    return range.from < range.to ? range : TimeRange{Time::zero(), run.end()};
}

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
