#pragma once

#include "core/node/app_context.h"

#include <optional>

namespace cachestorm {

/// The cache after a long time of the run's first traffic. Each key lives until it expires or is
/// written, and then has no fresh value until its next reader has loaded it.
class SteadyState {
public:
    explicit SteadyState(AppContext& app);

    /// The time that a key's value has left, in whole milliseconds; zero if it has no fresh value.
    Duration drawTimeLeft(KeyId key);

private:
    AppContext& m_app;
    double m_totalWeight = 0;
    double m_readsPerSecond;
};

} // namespace cachestorm
