#pragma once

#include "core/analysis/audits/key_evidence.h"

#include <algorithm>
#include <functional>
#include <span>
#include <unordered_map>

namespace cachestorm {

/// Follows every lock from its first try until nothing more can be learnt about it, and then
/// forgets it. The rules are in key_evidence.h and beliefs.h. It reads no clock, so its conclusions
/// depend on the order of the records alone.
class OwnershipTracker {
public:
    /// With `only`, other keys are left out.
    OwnershipTracker(const HistoryHeader& header, const EventLog& events, LockObserver& observer,
                     std::optional<KeyId> only = {});

    void take(const LockEvent& event);
    void take(const FiredEvent& firedEvent);

    /// Visits the grants that have not settled, in no set order.
    void forEachOpen(const std::function<void(const Acquisition&)>& visit) const;
    /// What has not settled on one lock.
    [[nodiscard]] std::span<const Acquisition> openOn(KeyId key) const;
    /// `never` unless the request believes that it holds the lock.
    [[nodiscard]] Time believedSince(KeyId key, RequestId request) const;
    /// Whether it believes because its thread already owned the lock.
    [[nodiscard]] bool reentered(KeyId key, RequestId request) const;
    [[nodiscard]] bool believes(KeyId key, RequestId request) const {
        return believedSince(key, request) != never;
    }

private:
    Acquisition& acquisitionOf(TrackedLock& lock, const LockEvent& event);
    void apply(TrackedLock& lock, Acquisition& acquisition, const LockEvent& event);
    void settle(TrackedLock& lock, Time now);
    void sweep(Time now);

    LockObserver& m_observer;
    std::optional<KeyId> m_only;
    std::uint8_t m_quorum;
    KeyEvidence m_evidence;
    std::unordered_map<KeyId, TrackedLock> m_locks;
    Time m_nextSweep{};
};

} // namespace cachestorm
