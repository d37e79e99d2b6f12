#pragma once

#include "core/service/service_plan.h"
#include "core/storm/storm.h"

#include <QDeadlineTimer>

namespace cachestorm {

/// A storm with all that it needs kept alive, and what the user has asked of it.
class LiveStorm {
public:
    /// Throws Error as Storm does.
    LiveStorm(std::shared_ptr<Run> run, std::shared_ptr<ServerProvider> servers,
              ClockKind byDefault, const std::optional<ServicePlan>& services);

    [[nodiscard]] const std::shared_ptr<Run>& run() const { return m_run; }
    [[nodiscard]] const Storm& storm() const { return *m_storm; }
    /// Injected, but not yet in the history.
    [[nodiscard]] std::vector<Event> armed() const;

    Storm::Phase poll();
    void stop() { m_storm->stop(); }
    /// In one variant, or in all that it suits. Throws Error if it suits none.
    void inject(const Event& event, std::optional<std::size_t> variant);
    /// Holds a `set` back, so that a dragged slider makes a few events and not hundreds.
    /// False if a running storm cannot take it.
    [[nodiscard]] bool queueChange(const Event& change, std::optional<std::size_t> variant);
    /// Sends the changes that are due. Throws Error if one is refused.
    void sendChanges();

private:
    struct Order {
        Event event;
        std::optional<std::size_t> variant;
    };

    std::shared_ptr<Run> m_run;
    std::shared_ptr<ServerProvider> m_servers;
    std::unique_ptr<Storm> m_storm;
    std::vector<Order> m_armed;
    std::vector<std::size_t> m_firedEventsSeen;
    std::vector<Order> m_changes;
    QDeadlineTimer m_nextChanges;
};

} // namespace cachestorm
