#pragma once

#include "core/analysis/finding.h"
#include "core/explore/race.h"

#include <map>

namespace cachestorm {

/// A way to break a variant, cut down to the fewest requests and faults.
struct Break {
    Finding finding; ///< As `run` reports it for the scenario.
    Faults faults;
    int requests = 0;
    Scenario scenario;
};

struct ExploredVariant {
    std::string name;
    std::vector<Break> breaks;            ///< One for each kind, cause and smallest set of faults.
    std::map<Faults, std::int64_t> races; ///< How many were run with each set of faults.
    bool finished = false;                ///< No race was left to try.
    bool onSimplerServers = false;
};

struct Exploration {
    Faults allowed;
    std::vector<ExploredVariant> variants;
    std::int64_t runs = 0; ///< With those that cut the breaks down.
    Duration elapsed{};
    bool interrupted = false;

    [[nodiscard]] bool broke() const;
    [[nodiscard]] bool finished() const;
};

struct ResultRow {
    std::vector<std::string> cells; ///< The faults, the result, and how many races had them.
    std::optional<std::size_t> breakIndex;
};

std::vector<std::string> resultHeadings();
/// What the variant survived and what it did not: a row for each break, or else for the faults.
std::vector<ResultRow> resultRowsOf(const ExploredVariant& variant, const Faults& allowed);
/// "Pause, with 2 requests".
Message describe(const Break& found);
/// How much was searched, and what that does and does not show.
std::vector<Message> conclusionsOf(const Exploration& exploration);
Message progressOf(const Exploration& exploration);
/// What `explore --json` prints.
std::string toJson(const Exploration& exploration);

} // namespace cachestorm
