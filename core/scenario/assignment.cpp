#include "core/scenario/assignment.h"

#include "core/text/words.h"

#include <algorithm>
#include <tuple>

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
    std::string key;
    std::string_view value;
    std::tie(key, value) = splitAssignment(text);
    constexpr std::string_view expect = "expect.";
    if (!key.starts_with(expect)) {
        scenario.setEverywhere(key, settingNamed(key).parse(value));
        return;
    }
    std::vector<Expectation> wanted;
    if (isListOfFindings(key)) {
        addExpectedFindings(wanted, key, value);
    } else {
        wanted.push_back(Expectation::parse(metricNamed(key.substr(expect.size())), value));
    }
    const auto isReplaced = [&, name = key.substr(expect.size())](const Expectation& old) {
        return old.key() == name || std::ranges::any_of(wanted, [&](const Expectation& each) {
                   return each.hasSameSubject(old);
               });
    };
    for (Layer& variant : scenario.variants) {
        std::erase_if(variant.expectations, isReplaced);
    }
    std::vector<Expectation>& shared = scenario.shared.expectations;
    std::erase_if(shared, isReplaced);
    shared.insert(shared.end(), wanted.begin(), wanted.end());
}

} // namespace cachestorm
