#pragma once

#include "core/analysis/run.h"
#include "core/servers/provider.h"

#include <stop_token>

namespace cachestorm {

/// Runs on the virtual clock, whatever `clock` says, and on the calling thread. The provider keeps
/// the servers and their connections, so a further run costs little. Several threads may simulate
/// at once. Throws Error where ServerProvider::virtualClockObstacle names one, and for a history
/// that outgrows Storm::historyLimit.
class Simulator {
public:
    explicit Simulator(ServerProvider& servers) : m_servers(servers) {}

    /// After a stop it has what was recorded until then.
    [[nodiscard]] History simulate(const Variant& variant, const std::stop_token& stop = {}) const;
    /// One variant after another. After a stop the run is marked interrupted.
    [[nodiscard]] std::unique_ptr<Run> run(const Scenario& scenario,
                                           const std::stop_token& stop = {}) const;

private:
    ServerProvider& m_servers;
};

} // namespace cachestorm
