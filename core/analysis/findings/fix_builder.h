#pragma once

#include "core/analysis/audits/audits.h"

#include <optional>

namespace cachestorm {

/// The fixes that several causes share, sized for one run. Each is empty where it cannot work.
class FixBuilder {
public:
    FixBuilder(const Audits& audits, const Variant& variant, const Settings& settings);

    /// The longest that a load is likely to take.
    [[nodiscard]] Duration load() const { return m_load; }
    /// The same for a round trip to Redis.
    [[nodiscard]] Duration roundTrip() const;
    /// Whether one holder at a time cannot keep up with the requests for a counter.
    [[nodiscard]] bool lockIsSaturated() const;
    [[nodiscard]] bool hasEvent(EventKind kind) const;

    /// Waiters outlast a holder that takes this long.
    [[nodiscard]] Fix longerWait(Duration hold) const;
    /// The fix, with a wait that outlasts the holder. Empty if that would leave callers unanswered.
    [[nodiscard]] Fix withPatience(Fix fix, Duration hold) const;
    [[nodiscard]] Fix longerLease(Duration hold) const;
    /// A lock whose holder is gone ends before the waits do.
    [[nodiscard]] Fix shorterLease() const;
    /// The same for a holder that lives on, so that nothing may renew its lease.
    [[nodiscard]] Fix fixedLease() const;
    [[nodiscard]] Fix mutex() const;
    [[nodiscard]] Fix oldValues() const;
    [[nodiscard]] Fix sharedLock() const;
    [[nodiscard]] Fix reentrantLock() const;
    /// One load for many misses. Readers wait for it only if they have time for a second.
    [[nodiscard]] std::vector<Fix> oneLoad() const;
    [[nodiscard]] Fix versionGuard() const;
    [[nodiscard]] Fix moreThreads() const;
    [[nodiscard]] Fix moreConnections() const;
    [[nodiscard]] Fix moreRebuildThreads() const;

    /// Without the changes that are in force. None if the main one is, or if the variant's events
    /// would undo it or could not happen with it.
    [[nodiscard]] std::optional<Fix> offered(Fix fix) const;

private:
    /// Mends the mistakes that taking a lock would bring to light.
    [[nodiscard]] Fix withSoundLock(Fix fix) const;
    [[nodiscard]] double hotShare() const;

    const Audits& m_audits;
    const Variant& m_variant;
    const Settings& m_settings;
    Duration m_load;
};

/// The next of 1, 2, 3, 5, 10, 20 and so on.
std::int64_t roundedUp(double amount);
/// The same in milliseconds.
Duration roundedUp(Duration duration);
/// Both sets of changes; empty if either is.
Fix both(Fix first, const Fix& second);

} // namespace cachestorm
