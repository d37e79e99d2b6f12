#pragma once

#include "core/text/message.h"
#include "core/text/units.h"

#include <mutex>
#include <optional>
#include <thread>

namespace cachestorm {

/// Calls `beat` on a thread of its own, until it throws Error or this is destroyed.
class Heartbeat {
public:
    Heartbeat(Duration period, std::function<void()> beat);

    /// The Error that `beat` threw, if any.
    [[nodiscard]] std::optional<Error> failure() const;

private:
    mutable std::mutex m_mutex;
    std::optional<Error> m_failure;
    std::jthread m_thread;
};

} // namespace cachestorm
