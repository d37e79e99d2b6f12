#pragma once

#include "core/fixing/proof.h"

#include <QObject>

#include <future>
#include <list>

namespace cachestorm {

class Session;

/// Tries the fixes of one finding of the session's run in the background, and puts one to use.
class FixProver : public QObject {
    Q_OBJECT

public:
    enum class State : std::uint8_t {
        Idle,        ///< There is no finding, or it has no fix.
        AwaitingEnd, ///< A proof would take the processor from the live run.
        Trying,
        Untried, ///< It can be tried in real time.
        Proven,
        Rejected,
    };

    explicit FixProver(Session& session, QObject* parent = nullptr);
    ~FixProver() override;

    /// Starts on the virtual clock, unless this finding is the one at hand.
    void open(std::size_t variant, const Finding& finding);
    void close();
    void tryInRealTime();
    /// Stops a try, and leaves the fix untried.
    void stop();

    [[nodiscard]] State state() const { return m_result.state; }
    [[nodiscard]] const Message& words() const { return m_result.words; }

    /// Runs the fix as a variant beside the one that needs it, with what was done by hand.
    void compare();
    /// Changes that variant in the scenario.
    void apply();

Q_SIGNALS:
    void changed();

private:
    struct Result {
        State state = State::Idle;
        Message words;
        Fix fix;
    };
    struct Job {
        std::stop_source stop;
        std::future<void> done;
    };

    static Result prove(const Variant& variant, const Finding& finding, ServerProvider& servers,
                        ClockKind clock, const std::stop_token& stop);
    void start(ClockKind clock);
    void show(Result result);
    void stopJobs();
    [[nodiscard]] Variant variantAsPlayed() const;
    /// Where the run's variant is in a scenario. Throws Error if it has gone.
    [[nodiscard]] std::size_t variantIn(const Scenario& scenario) const;

    Session& m_session;
    std::size_t m_variant = 0;
    std::optional<Finding> m_finding;
    Result m_result;
    std::list<Job> m_jobs; ///< All but the last have been told to stop.
};

} // namespace cachestorm
