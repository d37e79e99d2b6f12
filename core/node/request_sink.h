#pragma once

#include "core/history/records.h"
#include "core/node/recorder.h"
#include "core/scenario/settings.h"

#include <cstdint>
#include <functional>

namespace cachestorm {

/// Who waits for a request, through all its tries.
struct Caller {
    Time arrived{};
    std::uint32_t retries = 0;
    bool isUser = false; ///< Of a closed loop.
};

/// Where the traffic's requests go. It counts each of them, tries it again as often as the callers
/// do, and gives it exactly one outcome.
class RequestSink {
public:
    /// Sends a request planned for `planned` to the next live node. Call Recorder::tick first. With
    /// `fromUser` it comes from a closed-loop user, and its outcome is passed to `onUserAnswered`.
    void arrive(KeyId key, Time planned, bool fromUser);
    [[nodiscard]] std::uint64_t unanswered() const { return m_unanswered; }

    std::function<void(Outcome, Duration latency)> onUserAnswered;

protected:
    RequestSink(Loop& loop, Recorder& recorder, const Settings::Traffic& traffic)
        : m_loop(loop), m_recorder(recorder), m_traffic(traffic) {}
    ~RequestSink() = default;

    /// One try, with a request id of its own, since the last try may still be at work.
    virtual void ask(KeyId key, Time planned, const Caller& caller, bool waited) = 0;
    virtual Duration drawRetryDelay() = 0;

    RequestId nextRequest() { return RequestId{++m_tries}; }
    /// False if the caller has no tries left.
    bool askAgain(KeyId key, Caller caller, bool waited);
    /// Asks again, or else concludes it for that reason.
    void failTry(const Unanswered& request, const Caller& caller, bool waited);
    void conclude(Outcome outcome, const Caller& caller);
    /// Whatever has no outcome yet ends as unfinished.
    void abandonRest();

private:
    Loop& m_loop;
    Recorder& m_recorder;
    const Settings::Traffic& m_traffic;
    std::uint64_t m_tries = 0;
    std::uint64_t m_unanswered = 0;
    std::uint64_t m_betweenTries = 0;
};

} // namespace cachestorm
