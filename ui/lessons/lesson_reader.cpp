#include "ui/lessons/lesson.h"

#include "core/scenario/assignment.h"
#include "core/scenario/limits.h"
#include "ui/lessons/shelf.h"
#include "ui/library/builtin_scenarios.h"
#include "ui/library/data_file.h"

#include <QDir>
#include <QRegularExpression>

#include <cmath>

namespace cachestorm {
namespace {

constexpr std::size_t mostLessonChoices = 6;

/// In the order of TrackKind.
TrackKind lessonTrackNamed(const std::string& name) {
    return static_cast<TrackKind>(indexOfName(
        name,
        {"requests", "database", "latency", "lock", "watchdog", "stale", "breaker", "servers"},
        Message::tr("There is no track \"%1\".")));
}

FindingKind lessonFindingNamed(const std::string& name) {
    std::vector<std::string> names;
    for (const FindingKind kind : allOf<FindingKind>) {
        if (isHarm(kind)) {
            names.push_back(nameOf(kind));
        }
    }
    return *valueNamed<FindingKind>(
        names[indexOfName(name, names, Message::tr("There is no finding \"%1\"."))]);
}

/// Titles and variants' names go into scenarios, which must be fit to save.
void checkFitsScenario(const DataNode& node, const Bilingual& name) {
    for (const QString& text : {name.en, name.zh}) {
        if (text.contains(QRegularExpression("[\\x00-\\x1f]")) ||
            text.toStdString().size() > limits::nameBytes) {
            node.fail(Message::tr("A name is one line of at most %1 bytes.")
                          .arg(formatCount(limits::nameBytes)));
        }
    }
}

void readVariantNames(Lesson& lesson, const DataNode& file) {
    for (const Variant& variant : lesson.scenario.resolve()) {
        lesson.variantNames.push_back({QString::fromStdString(variant.name), {}});
    }
    const DataNode* names = file.find("variants");
    if (names == nullptr) {
        return;
    }
    names->allowOnly({"zh"});
    const std::vector<DataNode>& chinese = names->list("zh");
    if (chinese.size() != lesson.variantNames.size()) {
        names->fail(Message::tr("This needs one name for each of the scenario's variants."));
    }
    for (std::size_t variant = 0; variant < chinese.size(); ++variant) {
        lesson.variantNames[variant].zh = QString::fromStdString(chinese[variant].string());
        checkFitsScenario(chinese[variant], lesson.variantNames[variant]);
    }
}

std::vector<Condition> readConditions(const Lesson& lesson, const DataNode& owner) {
    std::vector<Condition> conditions;
    for (const DataNode& node : owner.list("when")) {
        conditions.push_back(node.parsed([&](const std::string& typed) {
            return Condition::parse(typed, lesson.variantNames.size());
        }));
    }
    return conditions;
}

void readPrediction(Lesson& lesson, const DataNode& predict) {
    lesson.question = predict.text({"choice", "figure", "tolerance"});
    for (const DataNode& choice : predict.list("choice")) {
        lesson.choices.push_back({choice.text({"when"}), readConditions(lesson, choice)});
        if (lesson.choices.back().when.empty()) {
            choice.fail(Message::tr("A choice needs \"when\": what the run shows if it is right."));
        }
    }
    if (const DataNode* figure = predict.find("figure")) {
        lesson.number = figure->parsed([&](const std::string& typed) {
            return Measure::parse(typed, lesson.variantNames.size());
        });
    }
    const std::size_t count = lesson.choices.size();
    if (lesson.number ? count > 0 : count < 2 || count > mostLessonChoices) {
        predict.fail(Message::tr("A prediction has either a \"figure\" or from 2 to %1 choices.")
                         .arg(formatCount(mostLessonChoices)));
    }
    if (const DataNode* tolerance = predict.find("tolerance")) {
        lesson.tolerance = tolerance->number();
        if (std::isnan(lesson.tolerance) || lesson.tolerance < 0 || lesson.tolerance > 1) {
            tolerance->fail(Message::tr("A tolerance is a share from 0 to 1: 0.25 is a quarter."));
        }
    }
}

void readScenario(Lesson& lesson, const QString& file) {
    const Scenario written = parseScenario(readLessonFile(file), file.toStdString());
    const std::vector<Variant> variants =
        within(Message::verbatim(file.toStdString()), [&] { return written.resolve(); });
    for (std::size_t variant = 0; variant < variants.size(); ++variant) {
        for (const Expectation& expectation : variants[variant].expectations) {
            if (expectation.finding) {
                throw badInput(
                    Message::tr("%1: a lesson's scenario can expect only metrics, not findings.")
                        .arg(file.toStdString()));
            }
            lesson.verdictNeeds.push_back(
                {.measure = {variant, expectation.metric}, .range = expectation});
        }
    }
    lesson.scenario = withoutExpectations(written);
}

void readVerdict(Lesson& lesson, const DataNode& verdict) {
    lesson.verdict = verdict.text({"when"});
    std::ranges::copy(readConditions(lesson, verdict), std::back_inserter(lesson.verdictNeeds));
    verdict.blame([&] {
        return placeholdersIn(lesson.verdict.en + lesson.verdict.zh, lesson.variantNames.size());
    });
}

void readEvidence(Lesson& lesson, const DataNode& evidence) {
    evidence.allowOnly({"finding", "from", "to"});
    if (const DataNode* finding = evidence.find("finding")) {
        lesson.evidenceFinding = finding->parsed(lessonFindingNamed);
    }
    if (const DataNode* from = evidence.find("from")) {
        lesson.evidenceRange.from = from->parsed(parseDuration);
    }
    if (const DataNode* to = evidence.find("to")) {
        lesson.evidenceRange.to = to->parsed(parseDuration);
    }
    if (lesson.evidenceRange.from >= lesson.evidenceRange.to) {
        evidence.fail(Message::tr("\"from\" must come before \"to\"."));
    }
}

void readExperiment(Lesson& lesson, const DataNode& experiment) {
    lesson.experiment = experiment.text({"set"});
    if (experiment.list("set").empty()) {
        return;
    }
    Scenario changed = lesson.scenario;
    for (const DataNode& change : experiment.list("set")) {
        change.parsed([&](const std::string& typed) { applyAssignment(changed, typed); });
    }
    experiment.blame([&] { return changed.resolve(); });
    lesson.experimentScenario = withoutExpectations(std::move(changed));
}

void readProductionScenario(Lesson& lesson, const QString& file) {
    Scenario production =
        withoutExpectations(parseScenario(readLessonFile(file), file.toStdString()));
    within(Message::verbatim(file.toStdString()), [&] {
        applyAssignment(production, "clock=virtual");
        if (production.resolve().size() != lesson.variantNames.size()) {
            throw badInput(Message::tr("It needs as many variants as scenario.toml has."));
        }
    });
    lesson.productionScenario = std::move(production);
}

LessonPicture lessonPictureNamed(const std::string& name) {
    indexOfName(name, {"sequence", "tracks"}, Message::tr("There is no picture \"%1\"."));
    return *valueNamed<LessonPicture>(folded(name));
}

void readComparison(Lesson& lesson, const DataNode& file) {
    std::vector<Measure>& measures = lesson.compared.measures;
    for (const DataNode& figure : file.list("compare")) {
        measures.push_back(
            figure.parsed([](const std::string& name) { return Measure::parse("1." + name, 1); }));
    }
    if (measures.empty()) {
        lesson.compared = {{lesson.number.value_or(lesson.figures.front())}, false};
    } else if (measures.size() != 1 && measures.size() != lesson.variantNames.size()) {
        file.at("compare").fail(Message::tr("This needs one metric, or one for each variant."));
    }
    if (const DataNode* picture = file.find("picture")) {
        lesson.picture = picture->parsed(lessonPictureNamed);
    } else if (std::ranges::all_of(lesson.scenario.resolve(), hasFewRequests)) {
        lesson.picture = LessonPicture::Sequence;
    }
}

void readWhatShows(Lesson& lesson, const DataNode& file) {
    for (const DataNode& track : file.list("tracks")) {
        lesson.tracks.push_back(track.parsed(lessonTrackNamed));
    }
    for (const DataNode& setting : file.list("settings")) {
        lesson.settings.push_back(
            setting.parsed([](const std::string& name) { return settingNamed(name).name; }));
    }
    for (const DataNode& figure : file.list("figures")) {
        lesson.figures.push_back(
            figure.parsed([](const std::string& name) { return Measure::parse("1." + name, 1); }));
    }
    if (lesson.figures.empty()) {
        lesson.figures = {{0, Metric::DbQueries}, {0, Metric::MaxMs}};
    }
    const DataNode* console = file.find("console");
    lesson.offersConsole = console != nullptr && console->flag();
}

} // namespace

Lesson loadLesson(const QString& folder) {
    const QDir directory(folder);
    const DataNode file = DataNode::read(directory.filePath("lesson.toml"));
    file.allowOnly({"chapter", "title", "variants", "tracks", "figures", "compare", "picture",
                    "settings", "console", "situation", "predict", "verdict", "evidence", "why",
                    "production", "try", "follow_up"});

    Lesson lesson;
    lesson.folder = folder;
    lesson.id = folder.startsWith(Shelf::builtIn) ? directory.dirName().section('-', 1)
                                                  : directory.absolutePath();
    readScenario(lesson, directory.filePath("scenario.toml"));
    readVariantNames(lesson, file);

    lesson.chapter = file.optionalText("chapter");
    lesson.title = file.at("title").text();
    checkFitsScenario(file.at("title"), lesson.title);
    lesson.situation = file.at("situation").text();
    readPrediction(lesson, file.at("predict"));
    readVerdict(lesson, file.at("verdict"));
    if (const DataNode* evidence = file.find("evidence")) {
        readEvidence(lesson, *evidence);
    }
    lesson.why = file.at("why").text();
    lesson.production = file.optionalText("production");
    if (const DataNode* experiment = file.find("try")) {
        readExperiment(lesson, *experiment);
    }
    lesson.followUp = file.optionalText("follow_up");
    readWhatShows(lesson, file);
    readComparison(lesson, file);
    if (directory.exists("production.toml")) {
        readProductionScenario(lesson, directory.filePath("production.toml"));
    }
    return lesson;
}

} // namespace cachestorm
