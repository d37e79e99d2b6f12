#pragma once

#include <chrono>
#include <functional>
#include <thread>

namespace cachestorm {

/// Long enough for a busy machine; a test that passes never waits for it.
inline constexpr std::chrono::seconds patience{20};

/// Polls what no loop hears of.
inline bool eventually(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return true;
}

} // namespace cachestorm
