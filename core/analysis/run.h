#pragma once

#include "core/analysis/analysis.h"
#include "core/history/recording.h"

namespace cachestorm {

/// What a run says about its expectations. Without any it has passed.
enum class RunVerdict : std::uint8_t {
    Passed,
    Missed,
    MissedWhileDisturbed,
    NotTested, ///< All were met, but an event never fired.
};

/// A recording with its analyses: what the window, the terminal and the reports show, whether it
/// is live, finished or opened from a file. It belongs to one thread.
class Run {
public:
    /// Empty, for a storm to fill. Throws Error as Scenario::resolve does.
    explicit Run(Scenario scenario);
    explicit Run(Recording recording);
    Run(const Run&) = delete;
    Run& operator=(const Run&) = delete;

    void append(std::size_t variant, const Slice& slice);
    void setInfo(RunInfo info);
    /// For a real program, whose layout shows only as it runs.
    void setHeader(std::size_t variant, HistoryHeader header);

    [[nodiscard]] const Recording& recording() const { return m_recording; }
    [[nodiscard]] const std::vector<Analysis>& variants() const { return m_variants; }
    /// The end of the longest history.
    [[nodiscard]] Time end() const;
    /// The scenario's, or else the history's.
    [[nodiscard]] std::string name() const;
    [[nodiscard]] RunVerdict verdict() const;
    [[nodiscard]] bool passed() const { return verdict() == RunVerdict::Passed; }
    [[nodiscard]] bool untested() const;
    /// What whoever reads the results must know: why it ended early, and Redis's first errors.
    [[nodiscard]] std::vector<Message> notices() const;
    [[nodiscard]] bool disturbed() const;
    /// The key whose lock is most worth following; none if no key has had a lock of its own.
    [[nodiscard]] std::optional<KeyId> mostTroubledKey() const;
    /// The scenario with whatever was done by hand added as events. Throws Error if there is none.
    [[nodiscard]] Scenario scenarioAsPlayed() const;

private:
    void findUnfiredEvents();

    Recording m_recording;
    std::vector<Analysis> m_variants;
};

/// What `run --json` and `report --json` print.
std::string toJson(const Run& run);
/// The time series of every variant, under the metrics' names.
std::string toCsv(const Run& run);

} // namespace cachestorm
