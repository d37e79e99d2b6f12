#include "ui/stage/recorded_lesson.h"

#include "core/storm/storm.h"

namespace cachestorm {
namespace {

/// Null if it was stopped.
std::shared_ptr<const Run> undisturbedRunOf(const Scenario& scenario, ServerProvider& servers,
                                            const std::function<bool()>& goesOn) {
    constexpr int mostTries = 3;
    for (int tries = 1;; ++tries) {
        const auto run = std::make_shared<Run>(scenario);
        Storm storm(*run, servers);
        storm.wait([&](Storm::Phase /*phase*/) {
            if (!goesOn()) {
                storm.stop();
            }
        });
        if (!goesOn()) {
            return nullptr;
        }
        if (!run->disturbed() || tries == mostTries) {
            return run;
        }
    }
}

} // namespace

std::optional<RecordedLesson> recordLesson(std::shared_ptr<const Lesson> lesson, std::size_t number,
                                           ServerProvider& servers,
                                           const std::function<bool()>& goesOn) {
    RecordedLesson recorded{.lesson = std::move(lesson), .number = number};
    const Lesson& written = *recorded.lesson;
    if (!written.rehearsal().isEmpty()) {
        recorded.run = written.openRehearsal();
    }
    if (!recorded.run || !written.isPlayedBy(*recorded.run)) {
        recorded.run = undisturbedRunOf(written.named(written.scenario), servers, goesOn);
    }
    if (recorded.run && written.experimentScenario) {
        recorded.changedRun =
            undisturbedRunOf(written.named(*written.experimentScenario), servers, goesOn);
    }
    if (!recorded.run || !goesOn()) {
        return std::nullopt;
    }
    recorded.verdict = Verdict::of(written, *recorded.run);
    return recorded;
}

} // namespace cachestorm
