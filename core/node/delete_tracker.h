#pragma once

#include <functional>
#include <string>
#include <unordered_map>

namespace cachestorm {

/// Matches Redis's notifications of deletes with the run's own deletes. An unmatched one was done
/// from outside. A notification may come before or after the reply to its command.
class DeleteTracker {
public:
    /// Without it nothing is tracked, as on a server that sends no notifications.
    std::function<void(const std::string& key)> onOutsideDelete;

    void deleting(const std::string& key);
    void replied(const std::string& key, bool deleted);
    void notified(const std::string& key);
    /// Notifications may have been lost.
    void forgetDueNotifications();

private:
    struct Outstanding {
        int unanswered = 0;
        int notificationsDue = 0;
    };

    void settle(const std::string& key, int unanswered, int notificationsDue);

    std::unordered_map<std::string, Outstanding> m_outstanding;
};

} // namespace cachestorm
