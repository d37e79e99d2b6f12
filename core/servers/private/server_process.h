#pragma once

#include "core/servers/private/sandbox.h"
#include "core/text/units.h"

#include <mutex>
#include <stop_token>

namespace cachestorm {

/// Throws Error if a stop was asked for.
void checkNotStopped(const std::stop_token& stop);

/// Polls while servers start. Throws Error after half a minute, or when stopped.
void awaitCondition(const std::function<bool()>& holds, const Message& timeout,
                    const std::stop_token& stop, Duration period = std::chrono::milliseconds(2));

/// A private server that can be killed and started again, and says when it ends or freezes
/// unasked. Safe from any thread.
class ServerProcess {
public:
    /// The password is kept out of what is quoted from the log.
    ServerProcess(const Sandbox& sandbox, Process::Launch launch, std::string password);

    /// Does not wait for it. A failure, or an Error from `prepare`, shows as trouble.
    void start(const std::function<void()>& prepare = {});
    /// It is dead on return.
    void kill();
    /// Throws Error if the server ends first.
    void awaitReady(const std::function<bool()>& answers, const std::stop_token& stop);

    /// Only after a start that succeeded, and before a kill.
    [[nodiscard]] int id() const;
    [[nodiscard]] bool wasKilled() const;
    [[nodiscard]] bool isRunning() const;
    [[nodiscard]] std::optional<Error> trouble();
    /// The last lines of its log.
    [[nodiscard]] std::string lastWords() const;

private:
    const Sandbox& m_sandbox;
    Process::Launch m_launch;
    std::string m_password;
    std::string m_name;
    mutable std::mutex m_mutex;
    std::unique_ptr<Process> m_process;
    std::optional<Error> m_startFailure;
    std::optional<std::chrono::steady_clock::time_point> m_stoppedSince;
};

} // namespace cachestorm
