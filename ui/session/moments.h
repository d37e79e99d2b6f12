#pragma once

#include "core/analysis/run.h"

namespace cachestorm {

enum class Towards : std::uint8_t { Start, End };

/// The nearest moment past `from` at which something happened in any variant: an event, a finding,
/// or a change to the value or the lock of `key`. With no key, the most troubled.
std::optional<Time> nextMoment(const Run& run, std::optional<KeyId> key, Time from,
                               Towards direction);

} // namespace cachestorm
