#include "app/commands.h"
#include "app/preparation.h"
#include "app/qt_application.h"
#include "app/terminal.h"
#include "core/text/words.h"
#include "ui/lessons/shelf.h"
#include "ui/stage/export_slides.h"

#include <QFileInfo>

#include <algorithm>

namespace cachestorm {
namespace {

/// The indices of the lessons that the user means.
std::vector<std::size_t> lessonsMeant(const std::string& typed, const Shelf& shelf) {
    std::vector<std::size_t> indices;
    std::vector<std::string> names;
    for (std::size_t index = 0; index < shelf.lessons.size(); ++index) {
        if (typed == "all" || shelf.folder != Shelf::builtIn ||
            typed == std::to_string(index + 1)) {
            indices.push_back(index);
        }
        names.push_back(shelf.lessons[index]->id.toStdString());
    }
    if (indices.empty()) {
        indices.push_back(indexOfName(typed, names, Message::tr("There is no lesson \"%1\".")));
    }
    return indices;
}

} // namespace

ExitStatus slidesCommand(const Arguments& arguments, QtApplication& qt) {
    const QString source = QString::fromStdString(arguments.source);
    const Shelf shelf =
        Shelf::load(source != "all" && QFileInfo(source).isDir() ? source : Shelf::builtIn);
    if (!shelf.faults.empty()) {
        throw badInput(shelf.faults.front());
    }
    const std::vector<std::size_t> indices = lessonsMeant(arguments.source, shelf);
    for (const std::string& file : arguments.outputs) {
        checkSlidesFile(QString::fromStdString(file));
        checkWritable(file);
    }
    qt.drawOffscreen();
    ServerProvider servers(arguments.servers);
    catchInterrupts();
    std::vector<RecordedLesson> recorded;
    for (ProgressLine progress; const std::size_t index : indices) {
        const std::shared_ptr<const Lesson>& lesson = shelf.lessons[index];
        const Message doing = Message::tr("Recording lesson %1 of %2…")
                                  .arg(std::to_string(recorded.size() + 1))
                                  .arg(std::to_string(indices.size()));
        std::optional<RecordedLesson> next = recordLesson(lesson, index + 1, servers, [&] {
            progress.show(doing);
            return !wasInterrupted();
        });
        if (!next) {
            return ExitStatus::Interrupted;
        }
        recorded.push_back(std::move(*next));
    }
    for (const std::string& file : arguments.outputs) {
        exportSlides(recorded, QString::fromStdString(file));
        tell(Message::tr("Saved %1").arg(file));
    }
    if (!std::ranges::all_of(recorded, &Verdict::settled, &RecordedLesson::verdict)) {
        tell(unsettledSlidesWarning());
        return ExitStatus::Inconclusive;
    }
    return ExitStatus::Done;
}

} // namespace cachestorm
