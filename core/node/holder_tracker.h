#pragma once

#include "core/scenario/ids.h"

namespace cachestorm {

class Job;
class Node;

/// Numbers the tries for locks, and remembers the latest holder of the hot key's lock, so that
/// events can aim at it.
class HolderTracker {
public:
    HolderId nextId() { return HolderId{++m_ids}; }

    void noteGrant(HolderId holder, Node& node, Job& worker) { m_hot = {holder, &node, &worker}; }
    /// `worker` is null once nobody works under the lock, although its key may still exist.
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
