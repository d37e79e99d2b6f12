#pragma once

#include <utility>

namespace cachestorm {

/// Runs a function when its scope ends, even if a node's crash destroys the coroutine. The function
/// may update counters and the history, but must never send a command.
template <typename Cleanup> class OnExit {
public:
    explicit OnExit(Cleanup cleanup) : m_cleanup(std::move(cleanup)) {}
    ~OnExit() { m_cleanup(); }
    OnExit(const OnExit&) = delete;
    OnExit& operator=(const OnExit&) = delete;

private:
    Cleanup m_cleanup;
};

} // namespace cachestorm
