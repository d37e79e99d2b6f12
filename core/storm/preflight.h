#pragma once

#include "core/servers/provider.h"

namespace cachestorm {

/// Sends a few requests and a write through the variant's own code, on keys of their own, so that
/// Redis sees every command and script that the run will use. Throws Error, naming what it refused.
void runPreflight(Deployment& deployment, Settings settings);

} // namespace cachestorm
