#include "core/scenario/assignment.h"

#include "core/text/words.h"

namespace cachestorm {

std::pair<std::string, std::string_view> splitAssignment(std::string_view text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string_view::npos) {
        throw badInput(Message::tr("\"%1\" is not of the form KEY=VALUE.").arg(excerpt(text)));
    }
    std::string_view value = trimmed(text.substr(equals + 1));
    if (value.size() >= 2 && value.starts_with('"') && value.find('"', 1) == value.size() - 1) {
        value = value.substr(1, value.size() - 2);
    }
    return {folded(text.substr(0, equals)), value};
}

void applyAssignment(Scenario& scenario, std::string_view text) {
    const auto [key, value] = splitAssignment(text);
    constexpr std::string_view expect = "expect.";
    if (!key.starts_with(expect)) {
        scenario.setEverywhere(key, settingNamed(key).parse(value));
        return;
    }
    const Expectation wanted = Expectation::parse(metricNamed(key.substr(expect.size())), value);
    const auto sameMetric = [&](const Expectation& each) { return each.metric == wanted.metric; };
    for (Layer& variant : scenario.variants) {
        std::erase_if(variant.expectations, sameMetric);
    }
    std::erase_if(scenario.shared.expectations, sameMetric);
    scenario.shared.expectations.push_back(wanted);
}

} // namespace cachestorm
