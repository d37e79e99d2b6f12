#pragma once

#include "core/scenario/ids.h"

namespace cachestorm {

class Job;
class Node;

/// Numbers the tries for locks, and follows the latest to get the hot key's, at which events aim.
class HolderTracker {
public:
    HolderId nextId() { return HolderId{++m_ids}; }

    void noteGrant(HolderId holder, Node& node, Job& worker) { m_hot = {holder, &node, &worker}; }
    /// Null once nobody works under the lock, which may still stand.
    void noteWorker(HolderId holder, Job* worker) {
        if (holder == m_hot.id) {
            m_hot.worker = worker;
        }
    }
    void noteEnd(HolderId holder) {
        if (holder == m_hot.id) {
            m_hot = {};
        }
    }

    /// Each is null if there is none.
    [[nodiscard]] Node* node() const { return m_hot.node; }
    [[nodiscard]] Job* worker() const { return m_hot.worker; }

private:
    struct Holder {
        HolderId id = HolderId::None;
        Node* node = nullptr;
        Job* worker = nullptr;
    };

    std::uint32_t m_ids = 0;
    Holder m_hot;
};

} // namespace cachestorm
