#pragma once

#include "core/redis/client.h"

namespace cachestorm {

/// One command for each key in a range.
struct KeySweep {
    std::uint64_t first = 1;
    std::uint64_t last = 1;
    std::function<Command(KeyId)> commandFor;
    std::function<void(KeyId, const Reply&)> onReply;
    Loop::Callback done;
};

/// Keeps a bounded number in flight, so that a million keys take no more memory than a thousand.
void sweepKeys(Client& client, KeySweep sweep);

} // namespace cachestorm
