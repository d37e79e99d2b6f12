#pragma once

#include "core/scenario/scenario.h"

namespace cachestorm {

/// The Tomcat, HikariCP and Redisson settings that match the scenario's first variant, as a
/// Spring Boot `application.properties` with the Java in comments.
std::string springSettingsOf(const Scenario& scenario);

} // namespace cachestorm
