#pragma once

#include "core/analysis/spans.h"

namespace cachestorm {

/// One acquisition's key at one site.
struct StoredKey {
    Time from = never; ///< When its Set arrived.
    Time asked{};      ///< When its Set was sent.
    Time confirmed{};  ///< When the last command that found it there was sent.
    /// The deadline lies between these two.
    Time earliestDeadline = never;
    Time latestDeadline = never;
    Time ended = never; ///< It was gone by then, by the evidence of a reply.
    LockEnd end = LockEnd::StillHeld;
    Time deleteSent = never; ///< Of a delete with no reply yet.
    bool foundGone = false;  ///< A command of the holder's own found it gone.

    [[nodiscard]] bool began() const { return from != never; }
    [[nodiscard]] bool isOpen() const { return began() && ended == never; }
    /// `never` if it may still be there at `now`.
    [[nodiscard]] Time goneBy(Time now) const;
};

/// What the history has said so far about one request's attempt to get and hold one lock.
struct Acquisition {
    KeyId key{};
    RequestId request{};
    HolderId holder{};
    NodeId node{};
    std::uint8_t quorum = 1; ///< The sites that it needs; none for a local lock.
    std::array<StoredKey, redlockServers> storedKeys{};

    Time heldFrom = never;
    TimeRange believed{never, never};
    Duration lease = never;
    bool watched = false; ///< A watchdog was there to renew it.
    std::uint32_t renewals = 0;
    Time lastRenewal{};
    bool renewalInDoubt = false; ///< The last renewal got no reply.
    Time crashedAt = never;
    Time hungAt = never;
    bool hungForGood = false;
    bool abandoned = false;
    bool unheard = false; ///< The request had given up or died when the grant came.
    bool unlockRefused = false;
    /// It holds the lock through the key of an earlier request on its thread.
    bool reentered = false;
    bool deletedByLoser = false;
    bool checked = false; ///< A GET before its delete found its token.
    Time blockedSelfAt = never;
    TimeRange queued{never, never}; ///< While its work waited for a rebuild thread.
    RequestId deletedBy{};

    /// The first request that was granted the lock while this one still believed in it.
    struct Rival {
        RequestId request{};
        NodeId node{};
        TimeRange together;
        bool reentered = false;
    };
    std::optional<Rival> rival;

    /// Where a track shows it.
    struct Place {
        std::size_t lane = 0;
        std::size_t index = 0;
        std::optional<std::size_t> segment;
    };
    std::optional<Place> place;

    [[nodiscard]] bool acquired() const { return believed.from != never; }
    [[nodiscard]] bool believes() const { return acquired() && believed.to == never; }
    [[nodiscard]] bool isLocal() const { return quorum == 0; }
    /// Whether there is a span: a failed Redlock try has none.
    [[nodiscard]] bool isGrant() const { return heldFrom != never; }
    /// A re-entry has no key of its own, but may be one of two holders.
    [[nodiscard]] bool needsVerdict() const { return isGrant() || rival.has_value(); }
    /// The stored key whose end leaves fewer than a quorum.
    [[nodiscard]] const StoredKey& decidingKey(Time now) const;
    /// When a quorum of its keys will have expired.
    [[nodiscard]] Time deadline() const;
    /// The verdict if nothing more is heard by `now`.
    [[nodiscard]] LockSpan span(Time now) const;
};

} // namespace cachestorm
