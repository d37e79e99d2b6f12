#pragma once

#include "core/scenario/ids.h"
#include "core/text/units.h"

namespace cachestorm {

/// What a click landed on.
struct Pick {
    std::size_t variant = 0;
    Time at{};
    KeyId key = KeyId::Hot;
    RequestId request = RequestId::None; ///< Set for a holder's bar or mark.
};

} // namespace cachestorm
