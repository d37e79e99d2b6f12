#include "core/redis/command_cap.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <mutex>
#include <thread>
#include <utility>

namespace cachestorm {

/// The commands of the last second, by millisecond.
struct CommandCap::Window {
    /// One more millisecond than a second has, because the newest has only just begun.
    static constexpr std::int64_t length = 1001;
    static constexpr std::int64_t paceStep = 20;

    std::unique_lock<std::mutex> advance() {
        std::unique_lock lock(mutex);
        const std::int64_t present =
            std::chrono::floor<std::chrono::milliseconds>(std::chrono::steady_clock::now() - origin)
                .count();
        if (present / paceStep != now / paceStep) {
            pacedInStep = 0;
        }
        for (now = std::max(now, present - length); now < present;) {
            total -= std::exchange(counts[++now % length], 0);
        }
        return lock;
    }

    void add() {
        ++counts[now % length];
        ++total;
    }

    std::mutex mutex;
    std::chrono::steady_clock::time_point origin = std::chrono::steady_clock::now();
    std::array<std::int64_t, length> counts{};
    std::int64_t total = 0;
    std::int64_t now = 0;
    std::int64_t pacedInStep = 0;
    std::int64_t restUntil = 0;
};

CommandCap::CommandCap(std::int64_t perSecond)
    : m_perSecond(perSecond), m_window(std::make_shared<Window>()) {}

std::shared_ptr<CommandCap> CommandCap::share() const {
    auto other = std::make_shared<CommandCap>(m_perSecond);
    other->m_window = m_window;
    return other;
}

bool CommandCap::admit() {
    if (m_exceeded) {
        return false;
    }
    const auto lock = m_window->advance();
    if (m_window->total >= m_perSecond) {
        m_window->restUntil = m_window->now + Window::length;
        m_exceeded = true;
        return false;
    }
    m_window->add();
    return true;
}

bool CommandCap::admitPaced() {
    const auto lock = m_window->advance();
    const std::int64_t half = m_perSecond / 2;
    // Heartbeats alone can fill half of a tiny allowance, and must not starve the clean-up.
    const std::int64_t room = std::max<std::int64_t>(half, 20);
    if (m_window->now < m_window->restUntil || m_window->total >= room ||
        m_window->pacedInStep > half / (1000 / Window::paceStep)) {
        return false;
    }
    ++m_window->pacedInStep;
    m_window->add();
    return true;
}

void CommandCap::awaitPaced() {
    while (!admitPaced()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
}

void CommandCap::charge() {
    const auto lock = m_window->advance();
    m_window->add();
}

} // namespace cachestorm
