#include "tests/fuzz/fuzzer.h"
#include "ui/lessons/verdict.h"

#include <QFile>
#include <QTemporaryDir>

namespace cachestorm {
namespace {

void write(const QString& path, std::string_view text) {
    QFile file(path);
    require(file.open(QIODevice::WriteOnly) && file.write(text.data(), std::ssize(text)) >= 0);
}

} // namespace

/// The input as a lesson.toml. One that is accepted can judge a run without a failure.
void tryInput(std::string_view input) {
    static const QTemporaryDir folder;
    write(folder.filePath("scenario.toml"), "variant = [{}, { strategy = 'logical' }]");
    write(folder.filePath("lesson.toml"), input);
    const Lesson lesson = loadLesson(folder.path());

    const Run run(lesson.scenario);
    require(!failureOf([&] {
        const Verdict verdict = Verdict::of(lesson, run);
        withFigures(lesson.verdict.en + lesson.verdict.zh, verdict.figures);
        figureRows(lesson, verdict.figures);
        require(lesson.evidenceIn(run).from >= Time::zero());
    }));
}

} // namespace cachestorm
