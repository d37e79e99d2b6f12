#include "app/commands.h"
#include "app/preparation.h"
#include "app/terminal.h"
#include "core/scenario/setting_table.h"
#include "core/text/words.h"
#include "ui/inspector/listing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cachestorm {
namespace {

QJsonObject javaAsJson(const Variant& variant) {
    QJsonObject settings;
    for (const Setting& setting : settingTable()) {
        settings.insert(setting.name.c_str(), formatValue(setting.get(variant.settings)).c_str());
    }
    return {{"name", variant.name.c_str()},
            {"settings", settings},
            {"java", Listing(variant.settings).code()}};
}

QString javaUnderHeading(const Variant& variant) {
    // Java would end the comment at a line break, also at one written as a Unicode escape.
    const QString name = QString::fromStdString(variant.name).simplified().remove('\\');
    return "// " + name + "\n\n" + Listing(variant.settings).code() + '\n';
}

} // namespace

ExitStatus javaCommand(const Arguments& arguments) {
    const Scenario scenario = scenarioToRun(arguments);
    const std::vector<Variant> variants =
        within(Message::verbatim(arguments.source), [&] { return scenario.resolve(); });
    if (arguments.json) {
        QJsonArray json;
        std::ranges::transform(variants, std::back_inserter(json), javaAsJson);
        printResult(
            QJsonDocument(QJsonObject{{"format", 1}, {"variants", json}}).toJson().toStdString());
    } else {
        QStringList texts;
        std::ranges::transform(variants, std::back_inserter(texts), javaUnderHeading);
        printResult(texts.join('\n').toStdString());
    }
    return ExitStatus::Done;
}

} // namespace cachestorm
