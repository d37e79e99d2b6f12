#pragma once

#include "core/scenario/scenario.h"

#include <set>

namespace cachestorm {

/// What a search may do to a system, under the names of `--faults`.
NAMED_ENUM(Fault, Slow, FailDb, Hang, Pause, Crash, Partition, Evict, Write, Drop);
using Faults = std::set<Fault>;

/// Reads "none" or names with commas between them. Throws Error.
Faults parseFaults(std::string_view text);
/// "No fault", "Pause + Write".
Message describe(const Faults& faults);

/// A request, an expiry or a fault.
struct Move {
    Event event;
    std::optional<Fault> fault;

    [[nodiscard]] bool isRequest() const { return event.kind == EventKind::Burst; }
};

/// A few requests and faults in time order: one ordering that a search tries.
struct Race {
    static constexpr int mostRequests = 3;
    static constexpr int mostFaults = 2;

    std::vector<Move> moves;

    [[nodiscard]] int requests() const;
    [[nodiscard]] int faultCount() const;
    [[nodiscard]] Faults faults() const;
    [[nodiscard]] Time lastMove() const { return moves.empty() ? Time{} : moves.back().event.at; }
};

/// A variant without its traffic and events, on which races are run.
class Subject {
public:
    explicit Subject(const Variant& variant);

    [[nodiscard]] const Settings& settings() const { return m_settings; }
    /// Whether replicas or MySQL were left out, as the virtual clock has neither.
    [[nodiscard]] bool onSimplerServers() const { return m_onSimplerServers; }
    /// Time enough for one request to find the value missing, load it and store it.
    [[nodiscard]] Duration loadSpan() const;

    /// Long enough for all that the race sets off to be seen.
    [[nodiscard]] Duration durationOf(const Race& race) const;
    [[nodiscard]] Scenario scenarioOf(const Race& race, Duration duration) const;

private:
    Scenario m_base;
    Settings m_settings;
    bool m_onSimplerServers = false;
};

} // namespace cachestorm
