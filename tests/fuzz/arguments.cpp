#include "core/scenario/assignment.h"
#include "core/servers/own/urls.h"
#include "core/tuning/axis.h"
#include "tests/fuzz/fuzzer.h"

namespace cachestorm {

/// The input as the value of --set and --vary, for the setting or metric that its first byte picks,
/// and as an address.
void tryInput(std::string_view input) {
    mayRefuse([&] { parseRedisUrl(input); });
    mayRefuse([&] { parseMysqlUrl(input); });
    if (input.empty()) {
        return;
    }
    const auto pick = static_cast<std::uint8_t>(input.front());
    const std::string typed = '=' + std::string(input.substr(1));
    const Setting& setting = settingTable()[pick % settingTable().size()];
    for (const std::string& key :
         {setting.name, "expect." + metricTable()[pick % metricCount].name}) {
        mayRefuse([&] {
            Scenario scenario;
            applyAssignment(scenario, key + typed);
            require(
                !failureOf([&] { require(parseScenario(toToml(scenario), "fuzz") == scenario); }));
        });
    }
    for (const auto parseAxis : {parseListAxis, parseRangeAxis}) {
        mayRefuse([&] {
            const SweepAxis axis = parseAxis(setting.name + typed);
            for (std::size_t i = 0; i < axis.size(); ++i) {
                require(!axis.display(i).text().empty() &&
                        setting.parse(axis.typed[i]) == axis.values[i]);
            }
        });
    }
}

} // namespace cachestorm
