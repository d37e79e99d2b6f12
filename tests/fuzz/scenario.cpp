#include "core/scenario/comments.h"
#include "tests/fuzz/fuzzer.h"

namespace cachestorm {

/// A scenario that is accepted reads back the same, also once it is edited and saved.
void tryInput(std::string_view input) {
    Scenario scenario = parseScenario(input, "fuzz");
    mayRefuse([&] { static_cast<void>(scenario.resolve()); });

    require(!failureOf([&] {
        require(parseScenario(toToml(scenario), "fuzz") == scenario);
        scenario.setEverywhere("seed", std::int64_t{42});
        require(parseScenario(rewrittenToml(scenario, input), "fuzz") == scenario);
    }));
}

} // namespace cachestorm
