#include "ui/session/scenario_document.h"

#include "core/scenario/comments.h"
#include "ui/text/files.h"
#include "ui/text/language.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <algorithm>

namespace cachestorm {
namespace {

/// "Mutex" for "Mutex 2".
QString withoutOrdinal(const std::string& name) {
    return QString::fromStdString(name).remove(QRegularExpression(" \\d+$"));
}

std::string unusedVariantName(const Scenario& scenario, const QString& stem) {
    std::string name = stem.toStdString();
    for (int ordinal = 2; std::ranges::count(scenario.variants, name, &Layer::name) > 0;
         ++ordinal) {
        name = stem.toStdString() + " " + std::to_string(ordinal);
    }
    return name;
}

const Choice& strategyChoiceOf(const Variant& variant) {
    const Setting& strategy = settingNamed("strategy");
    return *std::ranges::find(strategy.choices,
                              std::get<std::string>(strategy.get(variant.settings)), &Choice::name);
}

bool isNamedAfterStrategy(const Variant& variant) {
    const Choice& choice = strategyChoiceOf(variant);
    const QStringList names{QString::fromStdString(choice.name), toQString(choice.label),
                            QString::fromStdString(choice.label.english())};
    return names.contains(withoutOrdinal(variant.name), Qt::CaseInsensitive);
}

/// A column headed "Mutex" that runs something else would be a wrong picture.
void renameAfterNewStrategies(Scenario& scenario, const std::vector<Variant>& before) {
    const std::vector<Variant> after = scenario.resolve();
    for (std::size_t i = 0; i < scenario.variants.size(); ++i) {
        if (before[i].settings.strategy != after[i].settings.strategy &&
            isNamedAfterStrategy(before[i])) {
            scenario.variants[i].name =
                unusedVariantName(scenario, toQString(strategyChoiceOf(after[i]).label));
        }
    }
}

} // namespace

ScenarioDocument::ScenarioDocument() : m_variants(m_scenario.resolve()) {}

QString ScenarioDocument::title() const {
    if (!m_scenario.shared.name.empty()) {
        return QString::fromStdString(m_scenario.shared.name);
    }
    return file().isEmpty() ? tr("Untitled scenario") : QFileInfo(file()).completeBaseName();
}

std::string ScenarioDocument::textFor(const Scenario& scenario) const {
    return rewrittenToml(scenario, m_file.text);
}

bool ScenarioDocument::changedOnDisk() const {
    // A file that is gone holds nothing to lose.
    return QFileInfo(file()).isFile() && readWholeFile(file()).toStdString() != m_textOnDisk;
}

void ScenarioDocument::replace(Scenario scenario, ScenarioFile file) {
    m_variants = scenario.resolve();
    m_scenario = std::move(scenario);
    m_saved = m_scenario;
    m_file = std::move(file);
    m_textOnDisk = m_file.text;
    m_textEdited = false;
    Q_EMIT changed();
}

void ScenarioDocument::edit(Scenario scenario) {
    m_variants = scenario.resolve();
    m_scenario = std::move(scenario);
    Q_EMIT changed();
}

void ScenarioDocument::editText(std::string text) {
    Scenario typed = parseScenario(text, title().toStdString());
    m_variants = typed.resolve();
    if (typed.shared.name.empty()) {
        typed.shared.name = m_scenario.shared.name;
    }
    m_scenario = std::move(typed);
    m_file.text = std::move(text);
    m_textEdited = true;
    Q_EMIT changed();
}

void ScenarioDocument::setValue(const Setting& setting, const Value& value,
                                std::optional<std::size_t> variant) {
    Scenario edited = m_scenario;
    if (variant && setting.perVariant && !edited.variants.empty()) {
        edited.variants.at(*variant).settings[setting.name] = value;
    } else {
        edited.setEverywhere(setting.name, value);
    }
    renameAfterNewStrategies(edited, m_variants);
    edit(std::move(edited));
}

void ScenarioDocument::checkRoomForVariant() const {
    if (m_variants.size() >= mostVariants) {
        throw badInput(Message::tr("The window has room for four variants. Remove one first."));
    }
}

void ScenarioDocument::addFixedVariant(const Scenario& scenario, std::size_t original,
                                       const Fix& fix) {
    checkRoomForVariant();
    Scenario edited = scenario.withVariantsListed();
    Layer added = edited.variants.at(original);
    added.name = unusedVariantName(edited, tr("With the fix"));
    added.expectations.clear();
    edited.variants.insert(edited.variants.begin() + static_cast<std::ptrdiff_t>(original) + 1,
                           std::move(added));
    edit(withFix(std::move(edited), original + 1, fix));
}

void ScenarioDocument::addVariant(std::optional<std::size_t> original) {
    checkRoomForVariant();
    Scenario edited = m_scenario.withVariantsListed();
    Layer added = original ? edited.variants.at(*original) : Layer{};
    const QString stem =
        original ? withoutOrdinal(added.name)
                 : toQString(strategyChoiceOf(Scenario{edited.shared, {}}.resolve().front()).label);
    added.name = unusedVariantName(edited, stem);
    edited.variants.push_back(std::move(added));
    edit(std::move(edited));
}

void ScenarioDocument::renameVariant(std::size_t variant, const QString& name) {
    Scenario edited = m_scenario.withVariantsListed();
    const std::string wanted = name.trimmed().toStdString();
    edited.variants.at(variant).name.clear();
    if (wanted.empty() || std::ranges::count(edited.variants, wanted, &Layer::name) > 0) {
        throw badInput(Message::tr("A variant needs a name that no other variant has."));
    }
    edited.variants.at(variant).name = wanted;
    edit(std::move(edited));
}

void ScenarioDocument::removeVariant(std::size_t variant) {
    if (m_variants.size() == 1) {
        throw badInput(Message::tr("A scenario needs at least one variant."));
    }
    Scenario edited = m_scenario.withVariantsListed();
    edited.variants.erase(edited.variants.begin() + static_cast<std::ptrdiff_t>(variant));
    edit(std::move(edited));
}

void ScenarioDocument::save(Scenario scenario, const QString& file) {
    static_cast<void>(scenario.resolve());
    std::string text = textFor(scenario);
    writeWholeFile(file, QByteArray::fromStdString(text));
    replace(std::move(scenario), {file, std::move(text)});
}

} // namespace cachestorm
