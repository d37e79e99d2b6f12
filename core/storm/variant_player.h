#pragma once

#include "core/storm/scheduler.h"
#include "core/storm/variant_runner.h"

#include <functional>
#include <optional>

namespace cachestorm {

/// Plays one prepared variant from time zero to its end, and hands over what is recorded.
class VariantPlayer {
public:
    /// Why the run cannot go on. It is asked once a window.
    using Trouble = std::function<std::optional<Error>()>;
    using Inject = std::function<void(Event)>;

    VariantPlayer(const VariantTask& task, const TrafficSite& site, Scheduler& scheduler,
                  Trouble trouble, Inject inject)
        : m_task(task), m_site(site), m_scheduler(scheduler), m_findTrouble(std::move(trouble)),
          m_inject(std::move(inject)) {}

    /// Blocks while the loop turns. `finish` ends what is under way, and returns the last slice.
    void play(const std::function<Slice()>& finish);

private:
    [[nodiscard]] bool shouldStop(Time now);
    [[nodiscard]] bool isOver();
    void endWindow();

    const VariantTask& m_task;
    TrafficSite m_site;
    Scheduler& m_scheduler;
    Trouble m_findTrouble;
    Inject m_inject;
    Time m_end{};
    Time m_cutOff = never;
    bool m_over = false;
    std::optional<Error> m_trouble;
};

/// Calls `run`, and puts its progress, its failure and its end into the mailbox.
void runReported(const VariantTask& task, const std::function<void(const Progress&)>& run);

} // namespace cachestorm
