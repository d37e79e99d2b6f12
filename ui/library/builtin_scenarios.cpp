#include "ui/library/builtin_scenarios.h"

#include "core/scenario/words.h"

#include <QDir>
#include <QFile>

namespace cachestorm {
namespace {

struct ScenarioResource {
    std::string name;
    QString path;

    [[nodiscard]] Scenario read() const {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly)) {
            throw badInput(Message::tr("Cannot read %1: %2.")
                               .arg(path.toStdString())
                               .arg(file.errorString().toStdString()));
        }
        return parseScenario(file.readAll().toStdString(), name);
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
    const std::filesystem::path file(std::u8string(fileOrName.begin(), fileOrName.end()));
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
