#include "ui/library/builtin_scenarios.h"

#include "core/text/paths.h"
#include "core/text/words.h"
#include "ui/library/data_file.h"
#include "ui/text/files.h"

#include <QDir>

#include <algorithm>

namespace cachestorm {
namespace {

/// The examples' names in the current language. Linguist does not read TOML, so they are repeated.
void translateExampleName(std::string& name) {
    static const std::vector<Message> known{
        Message::tr("One hot key expires, three ways"),
        Message::tr("No protection"),
        Message::tr("Mutex"),
        Message::tr("Logical expiry"),
        Message::tr("Flash sale: the product page expires at the peak"),
        Message::tr("Normal"),
        Message::tr("Holder crashes"),
        Message::tr("1,000 users with no pause, as fast as Redis answers"),
        Message::tr("How long should a fixed lease be?"),
        Message::tr("A hot key changes, again and again"),
        Message::tr("Four defences on the same traffic"),
        Message::tr("Timed refresh"),
        Message::tr("XFetch"),
        Message::tr("One slow second, and the database stays down"),
        Message::tr("Large pools, short timeout"),
        Message::tr("Pools sized to the database"),
    };
    if (const auto found = std::ranges::find(known, name, &Message::english);
        found != known.end()) {
        name = found->text();
    }
}

/// A lesson's scenario is written in English, and its lesson has the Chinese names.
void nameInChinese(Scenario& scenario, const QString& lessonFile) {
    const DataNode lesson = DataNode::read(lessonFile);
    scenario.shared.name = lesson.at("title").text().zh.toStdString();
    std::size_t variant = 0;
    for (const DataNode& name : lesson.at("variants").list("zh")) {
        scenario.variants.at(variant++).name = name.string();
    }
}

struct ScenarioResource {
    std::string name;
    QString path;

    [[nodiscard]] Scenario read() const {
        Scenario scenario = parseScenario(readWholeFile(path).toStdString(), name);
        if (path.startsWith(":/lessons")) {
            if (currentLanguage() == Language::Chinese) {
                nameInChinese(scenario, QFileInfo(path).dir().filePath("lesson.toml"));
            }
            return withoutExpectations(std::move(scenario));
        }
        translateExampleName(scenario.shared.name);
        for (Layer& variant : scenario.variants) {
            translateExampleName(variant.name);
        }
        return scenario;
    }
};

std::vector<ScenarioResource> scenarioResources() {
    std::vector<ScenarioResource> found;
    for (const QFileInfo& file : QDir(":/scenarios").entryInfoList(QDir::Files, QDir::Name)) {
        found.push_back({file.completeBaseName().toStdString(), file.filePath()});
    }
    for (const QFileInfo& folder : QDir(":/lessons").entryInfoList(QDir::Dirs, QDir::Name)) {
        found.push_back({folder.fileName().section('-', 1).toStdString(),
                         folder.filePath() + "/scenario.toml"});
    }
    return found;
}

Scenario readResourceNamed(const std::string& name, const Message& unknown) {
    const std::vector<ScenarioResource> resources = scenarioResources();
    return resources[indexOfName(name, namesIn(resources), unknown)].read();
}

} // namespace

Scenario withoutExpectations(Scenario scenario) {
    scenario.shared.expectations.clear();
    for (Layer& variant : scenario.variants) {
        variant.expectations.clear();
    }
    return scenario;
}

std::vector<BuiltinScenario> builtinScenarios() {
    std::vector<BuiltinScenario> scenarios;
    for (const ScenarioResource& resource : scenarioResources()) {
        scenarios.push_back({resource.name, resource.read().shared.name});
    }
    return scenarios;
}

Scenario builtinScenario(const std::string& name) {
    return readResourceNamed(name, Message::tr("There is no built-in scenario \"%1\"."));
}

Scenario findScenario(const std::string& fileOrName) {
    const std::filesystem::path file = pathOf(fileOrName);
    std::error_code ignored;
    const bool isFile =
        std::filesystem::exists(file, ignored) && !std::filesystem::is_directory(file, ignored);
    if (isFile || file.has_extension() || file.has_parent_path()) {
        return loadScenario(file);
    }
    return readResourceNamed(fileOrName,
                             Message::tr("\"%1\" is neither a file nor a built-in scenario."));
}

} // namespace cachestorm
