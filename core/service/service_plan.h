#pragma once

#include "core/redis/command_cap.h"
#include "core/scenario/scenario.h"
#include "core/servers/provider.h"
#include "core/service/service_file.h"

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace cachestorm {

/// A scenario fitted to real programs.
struct ServicePlan {
    /// Without the settings for a program's own code. It has a variant for each service, or several
    /// if the scenario's variants still differ.
    Scenario scenario;
    std::vector<Service> services; ///< By variant.
    std::vector<std::string> unusedSettings;
};

/// Starts and contacts nothing. Throws Error for an event, a setting or an expectation that cannot
/// be real on one of the services.
ServicePlan planServiceStorm(const Scenario& scenario, const std::vector<Service>& services);

/// Throws Error for an expectation on one of these metrics.
void refuseUnobserved(const Variant& variant, const std::set<Metric>& unobserved);
/// Throws Error if they name the user's own Redis or MySQL.
void requirePrivateServers(const ServerOptions& options);

/// What the user must agree to, if a program or its database is not on this machine.
std::optional<Message> loadToConfirm(const ServicePlan& plan, const ServerOptions& options);
/// The cap on requests to such a program; null if it needs none.
std::shared_ptr<CommandCap> requestCapFor(const std::vector<Service>& services,
                                          const ServerOptions& options);

} // namespace cachestorm
