#include "core/node/delete_tracker.h"

namespace cachestorm {

void DeleteTracker::deleting(const std::string& key) {
    settle(key, 1, 0);
}

void DeleteTracker::replied(const std::string& key, bool deleted) {
    settle(key, -1, deleted ? 1 : 0);
}

void DeleteTracker::notified(const std::string& key) {
    settle(key, 0, -1);
}

void DeleteTracker::forgetDueNotifications() {
    std::erase_if(m_outstanding, [](const auto& entry) { return entry.second.unanswered == 0; });
}

void DeleteTracker::settle(const std::string& key, int unanswered, int notificationsDue) {
    if (!onOutsideDelete) {
        return;
    }
    Outstanding& outstanding = m_outstanding[key];
    outstanding.unanswered += unanswered;
    outstanding.notificationsDue += notificationsDue;
    if (outstanding.unanswered > 0 || outstanding.notificationsDue > 0) {
        return;
    }
    const bool unexplained = outstanding.notificationsDue < 0;
    m_outstanding.erase(key);
    if (unexplained) {
        onOutsideDelete(key);
    }
}

} // namespace cachestorm
