#include "app/commands.h"
#include "app/terminal.h"
#include "app/text_table.h"
#include "ui/library/builtin_scenarios.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace cachestorm {

ExitStatus listCommand(const Arguments& arguments) {
    QJsonArray json;
    std::vector<TextRow> rows;
    for (const auto& [name, title] : builtinScenarios()) {
        json.append(QJsonObject{{"name", name.c_str()}, {"title", title.c_str()}});
        rows.push_back({name, title});
    }
    printResult(arguments.json ? QJsonDocument(json).toJson().toStdString()
                               : alignColumns(rows, 2));
    return ExitStatus::Done;
}

} // namespace cachestorm
