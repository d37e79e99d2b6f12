#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

namespace cachestorm {

/// `--max-commands`, shared by every thread that uses one server.
class CommandCap {
public:
    explicit CommandCap(std::int64_t perSecond);
    /// For another run: it draws on the same allowance, but has not been exceeded.
    [[nodiscard]] std::shared_ptr<CommandCap> share() const;

    /// False from the first command that would exceed the cap in any one second; it is not sent.
    bool admit();
    /// For setting up and cleaning up. False means "ask again soon": such work is spread out,
    /// takes at most half the allowance, and lets a second pass after the cap was reached.
    bool admitPaced();
    /// Blocks until admitPaced agrees.
    void awaitPaced();
    /// Counts a command that cannot wait or be refused, such as AUTH or a heartbeat.
    void charge();

    [[nodiscard]] bool exceeded() const { return m_exceeded; }
    [[nodiscard]] std::int64_t perSecond() const { return m_perSecond; }

private:
    struct Window;

    std::int64_t m_perSecond;
    std::shared_ptr<Window> m_window;
    std::atomic<bool> m_exceeded = false;
};

} // namespace cachestorm
