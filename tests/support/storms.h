#pragma once

#include "core/storm/storm.h"

#include <gmock/gmock.h>

namespace cachestorm {

/// Runs a scenario, on the virtual clock unless it says otherwise or needs real time. Only a run
/// that the machine disturbed is repeated.
inline std::unique_ptr<Run> runStorm(std::string_view toml, const ServerOptions& options = {}) {
    ServerProvider servers(options);
    for (int attempt = 1;; ++attempt) {
        auto run = std::make_unique<Run>(parseScenario(toml, "test"));
        Storm(*run, servers, ClockKind::Virtual).wait();
        if (!run->disturbed() || attempt == 4) {
            return run;
        }
    }
}

/// Runs a scenario whose `expect` lines are the test.
inline std::unique_ptr<Run> expectPasses(std::string_view toml) {
    auto run = runStorm(toml);
    for (const Analysis& variant : run->variants()) {
        EXPECT_FALSE(variant.checks().empty()) << variant.variant().name << " expects nothing";
        for (const Check& check : variant.checks()) {
            EXPECT_TRUE(check.met)
                << variant.variant().name << ": " << check.expectation.key() << " is "
                << check.measured << ", not " << check.expectation.text();
        }
    }
    return run;
}

/// The same, and in real time too, which holds the two clocks together. Returns the virtual run.
inline std::unique_ptr<Run> expectPassesOnBothClocks(std::string_view toml) {
    {
        SCOPED_TRACE("in real time");
        expectPasses("clock = 'real'\n" + std::string(toml));
    }
    return expectPasses(toml);
}

inline std::vector<FindingKind> findingKinds(const Run& run, std::size_t variant) {
    std::vector<FindingKind> kinds;
    for (const Finding& finding : run.variants().at(variant).findings()) {
        kinds.push_back(finding.kind);
    }
    return kinds;
}

} // namespace cachestorm
