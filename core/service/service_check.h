#pragma once

#include "core/service/probe.h"
#include "core/service/service_plan.h"
#include "core/wire/key_pattern.h"

#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace cachestorm {

struct CheckReport {
    std::string service;
    /// What the program uses, once it has answered.
    std::optional<KeyPatterns> patterns;
    std::vector<Message> notices;
    /// Those done so far, in the order of `Probe`.
    std::vector<ProbeResult> probes;
    bool interrupted = false;

    [[nodiscard]] std::size_t count(ProbeVerdict verdict) const;
    /// Every probe was played, and none broke.
    [[nodiscard]] bool passed() const { return !interrupted && count(ProbeVerdict::Broke) == 0; }
    [[nodiscard]] Message tally() const;
};

/// What `check --json` prints.
std::string toJson(const CheckReport& report);

/// The load that a check sends, for `loadToConfirm`. Throws Error.
ServicePlan planCheck(const Service& service);

/// Starts a program and plays probes on it, on a thread of its own. With no probes it only tests
/// the connection and learns the keys. No method blocks, but the destructor stops it and waits.
class ServiceCheck {
public:
    struct Status {
        CheckReport report;
        Message progress;
        std::optional<Error> failure;
        bool ended = false; ///< The program's processes are gone too.
    };

    /// `servers` outlives it. Throws Error.
    ServiceCheck(const Service& service, ServerProvider& servers,
                 std::vector<Probe> probes = {allOf<Probe>.begin(), allOf<Probe>.end()});

    /// The evidence in it then belongs to the caller's thread.
    [[nodiscard]] Status poll() const;
    void stop() { m_thread.request_stop(); }

private:
    void run(const ServicePlan& plan, ServerProvider& servers, std::vector<Probe> probes,
             const std::stop_token& stop);
    void update(const std::function<void(Status&)>& edit);

    mutable std::mutex m_mutex;
    Status m_status;
    std::jthread m_thread;
};

} // namespace cachestorm
