#pragma once

#include <utility>

namespace cachestorm {

/// Runs when its scope ends, also if a crash destroys the coroutine. So it may keep the books, but
/// must never send anything.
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
