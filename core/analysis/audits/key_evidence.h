#pragma once

#include "core/analysis/audits/event_log.h"
#include "core/analysis/audits/tracked_lock.h"

namespace cachestorm {

/// Concludes from one site's replies whose key it held. A command acted at some time between its
/// sending and its reply, and replies on different connections may overtake each other.
///
/// | Evidence                                       | Conclusion                                  |
/// |------------------------------------------------|---------------------------------------------|
/// | Set                                            | The key is the asker's, for the TTL         |
/// | ... while another's key stands, and the new    | The reply was late: the new key came and    |
/// |     one could have expired before that was set | went first                                  |
/// | ... while the owner's delete is on its way     | The owner released it                       |
/// | ... while another's key is open otherwise      | That key is gone (see below)                |
/// | Extended, Expiring                             | The deadline of the open key moves          |
/// | Deleted                                        | The asker released its own key              |
/// | DeletedAny, and the asker's key may be there   | The asker released it                       |
/// | DeletedAny, and the asker's key was gone       | A wrong delete, of the owner's key or of    |
/// |                                                | one that has just vanished                  |
/// | NotOwner, NotDeleted                           | The asker's key is gone (see below)         |
/// | Removed                                        | The key that stood before was evicted       |
/// | Wiped                                          | Every open key went with the server         |
///
/// A key that is gone gets the first explanation that fits:
///
/// | Evidence                                       | Conclusion     |
/// |------------------------------------------------|----------------|
/// | Its earliest deadline has passed               | Expired        |
/// | A primary died since it was last seen          | ServerLost     |
/// | Another's plain DEL has no known victim        | DeletedByOther |
/// | None of these                                  | Unknown        |
class KeyEvidence {
public:
    KeyEvidence(const EventLog& events, LockObserver& observer, std::uint8_t quorum)
        : m_events(events), m_observer(observer), m_quorum(quorum) {}

    void set(TrackedLock& lock, Acquisition& acquisition, const LockEvent& event);
    void extend(TrackedLock& lock, Acquisition& acquisition, const LockEvent& event);
    void extendAny(TrackedLock& lock, const LockEvent& event);
    static void deleteOwn(Acquisition& acquisition, const LockEvent& event);
    void deleteAny(TrackedLock& lock, Acquisition& acquisition, const LockEvent& event);
    void notOwner(TrackedLock& lock, Acquisition& acquisition, const LockEvent& event);
    static void remove(TrackedLock& lock, const LockEvent& event);
    static void wipe(TrackedLock& lock, const LockEvent& event);
    /// Ends a key that is known to have gone by `at`.
    void explainEnd(TrackedLock& lock, Acquisition& acquisition, std::size_t site, Time at);

private:
    void blame(TrackedLock& lock, Acquisition& victim);

    const EventLog& m_events;
    LockObserver& m_observer;
    std::uint8_t m_quorum;
};

} // namespace cachestorm
