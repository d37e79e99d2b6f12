#include "core/node/witness.h"

namespace cachestorm {

void Witness::deleting(const std::string& key) {
    settle(key, 1, 0);
}

void Witness::replied(const std::string& key, bool deleted) {
    settle(key, -1, deleted ? 1 : 0);
}

void Witness::notified(const std::string& key) {
    settle(key, 0, -1);
}

void Witness::forgiveDebts() {
    std::erase_if(m_accounts, [](const auto& entry) { return entry.second.unanswered == 0; });
}

void Witness::settle(const std::string& key, int unanswered, int notificationsDue) {
    if (!onOutsideDelete) {
        return;
    }
    Account& account = m_accounts[key];
    account.unanswered += unanswered;
    account.notificationsDue += notificationsDue;
    if (account.unanswered > 0 || account.notificationsDue > 0) {
        return;
    }
    const bool unexplained = account.notificationsDue < 0;
    m_accounts.erase(key);
    if (unexplained) {
        onOutsideDelete(key);
    }
}

} // namespace cachestorm
