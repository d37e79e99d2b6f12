#include "core/analysis/audits/key_evidence.h"

#include <algorithm>
#include <cassert>

namespace cachestorm {
namespace {

void setDeadline(StoredKey& stored, const LockEvent& event) {
    stored.confirmed = event.sent;
    stored.earliestDeadline = event.ttl == never ? never : event.sent + event.ttl;
    stored.latestDeadline = event.ttl == never ? never : event.at + event.ttl;
}

void endStoredKey(StoredKey& stored, Time at, LockEnd end) {
    stored.ended = std::max(std::min(stored.ended, at), stored.from);
    stored.end = end;
}

Acquisition* ownerAt(std::vector<Acquisition>& acquisitions, std::size_t site) {
    const auto owner = std::ranges::find_if(acquisitions, [site](const Acquisition& acquisition) {
        return acquisition.storedKeys[site].isOpen();
    });
    return owner == acquisitions.end() ? nullptr : &*owner;
}

/// The latest acquisition whose key vanished unexplained since `since`.
Acquisition* unexplainedAt(std::vector<Acquisition>& acquisitions, std::size_t site, Time since) {
    Acquisition* found = nullptr;
    for (Acquisition& acquisition : acquisitions) {
        const StoredKey& stored = acquisition.storedKeys[site];
        if (stored.end == LockEnd::Unknown && stored.ended >= since) {
            found = &acquisition;
        }
    }
    return found;
}

} // namespace

void KeyEvidence::set(TrackedLock& lock, Acquisition& acquisition, const LockEvent& event) {
    StoredKey stored{.from = event.at, .asked = event.sent};
    setDeadline(stored, event);
    acquisition.storedKeys[event.site] = {};
    acquisition.lease = event.ttl;
    if (Acquisition* owner = ownerAt(lock.acquisitions, event.site)) {
        const StoredKey& theirs = owner->storedKeys[event.site];
        const bool theirsStands = theirs.earliestDeadline > event.at && theirs.deleteSent == never;
        if (theirsStands && stored.earliestDeadline <= theirs.from) {
            // The reply was held up: this key came and went before the owner's.
            endStoredKey(stored, event.at, LockEnd::Expired);
        } else if (theirs.deleteSent < theirs.latestDeadline &&
                   !m_events.primaryDeath({theirs.confirmed, event.at})) {
            // The reply to that delete decides how the key ended.
            endStoredKey(owner->storedKeys[event.site], event.at, LockEnd::Released);
        } else {
            explainEnd(lock, *owner, event.site, event.at);
        }
    }
    acquisition.storedKeys[event.site] = stored;
    if (const auto& blind = lock.blindDelete;
        blind && blind->provenWrong && !blind->victimKnown && event.sent <= blind->mark.at) {
        blame(lock, acquisition);
    }
    if (m_quorum == 1) {
        acquisition.heldFrom = std::min(acquisition.heldFrom, event.at);
    }
    if (acquisition.isGrant()) {
        m_observer.granted(acquisition, event.at, lock.acquisitions);
    }
}

void KeyEvidence::extend(TrackedLock& lock, Acquisition& acquisition, const LockEvent& event) {
    StoredKey& stored = acquisition.storedKeys[event.site];
    if (!stored.isOpen()) {
        return;
    }
    setDeadline(stored, event);
    acquisition.lease = event.ttl;
    acquisition.renewalInDoubt = false;
    if (acquisition.isGrant()) {
        m_observer.granted(acquisition, event.at, lock.acquisitions);
    }
}

void KeyEvidence::extendAny(TrackedLock& lock, const LockEvent& event) {
    if (Acquisition* owner = ownerAt(lock.acquisitions, event.site)) {
        extend(lock, *owner, event);
    }
}

void KeyEvidence::deleteOwn(Acquisition& acquisition, const LockEvent& event) {
    StoredKey& stored = acquisition.storedKeys[event.site];
    stored.deleteSent = never;
    if (stored.end == LockEnd::ServerLost) {
        stored.ended = never; // It survived after all.
    }
    if (stored.began()) {
        endStoredKey(stored, event.at, LockEnd::Released);
    }
}

void KeyEvidence::notOwner(TrackedLock& lock, Acquisition& acquisition, const LockEvent& event) {
    StoredKey& stored = acquisition.storedKeys[event.site];
    if (stored.isOpen() || (stored.end == LockEnd::Released && stored.ended >= event.sent)) {
        explainEnd(lock, acquisition, event.site, std::min(stored.ended, event.at));
    }
    stored.foundGone = true;
}

void KeyEvidence::wipe(TrackedLock& lock, const LockEvent& event) {
    if (Acquisition* owner = ownerAt(lock.acquisitions, event.site)) {
        StoredKey& stored = owner->storedKeys[event.site];
        endStoredKey(stored, std::min(event.at, stored.latestDeadline),
                     stored.latestDeadline <= event.at ? LockEnd::Expired : LockEnd::ServerLost);
    }
}

void KeyEvidence::deleteAny(TrackedLock& lock, Acquisition& acquisition, const LockEvent& event) {
    StoredKey& own = acquisition.storedKeys[event.site];
    own.deleteSent = never;
    const Acquisition* successor = ownerAt(lock.acquisitions, event.site);
    const bool overtaken =
        successor != nullptr && successor->storedKeys[event.site].from > event.sent;
    const bool mayBeOwn =
        (own.isOpen() && (own.latestDeadline > event.sent || acquisition.renewalInDoubt)) ||
        own.end == LockEnd::Released || (own.end == LockEnd::ServerLost && overtaken);
    const BlindDelete blind{.mark = {event.at, event.request, event.node},
                            .sent = event.sent,
                            .afterCheck = acquisition.checked,
                            .provenWrong = !mayBeOwn,
                            .byLoser = event.kind == LockEventKind::DeletedAsLoser};
    if (mayBeOwn) {
        endStoredKey(own, event.at, LockEnd::Released);
        if (own.earliestDeadline <= event.at) {
            // This proves nothing, unless the next holder's key turns out to have vanished.
            lock.blindDelete = blind;
        }
        return;
    }
    if (own.isOpen()) {
        explainEnd(lock, acquisition, event.site, event.at);
    }
    own.foundGone = true;
    lock.blindDelete = blind;
    Acquisition* victim = unexplainedAt(lock.acquisitions, event.site, event.sent);
    if (victim == nullptr || victim == &acquisition) {
        victim = ownerAt(lock.acquisitions, event.site);
    }
    if (victim != nullptr && victim->storedKeys[event.site].latestDeadline > event.sent) {
        blame(lock, *victim);
    } else {
        m_observer.wrongDelete({blind.mark, lock.key, blind.afterCheck, blind.byLoser});
    }
}

void KeyEvidence::blame(TrackedLock& lock, Acquisition& victim) {
    assert(lock.blindDelete.has_value());
    BlindDelete& blind = *lock.blindDelete;
    endStoredKey(victim.storedKeys[0], blind.mark.at, LockEnd::DeletedByOther);
    victim.deletedBy = blind.mark.request;
    victim.deletedByLoser = blind.byLoser;
    blind.mark.victim = victim.request;
    blind.victimKnown = true;
    m_observer.wrongDelete({blind.mark, lock.key, blind.afterCheck, blind.byLoser});
}

void KeyEvidence::remove(TrackedLock& lock, const LockEvent& event) {
    Acquisition* victim = ownerAt(lock.acquisitions, event.site);
    if (victim == nullptr || victim->storedKeys[event.site].from > event.sent) {
        victim = unexplainedAt(lock.acquisitions, event.site, event.sent);
    }
    if (victim != nullptr && victim->storedKeys[event.site].latestDeadline > event.sent) {
        endStoredKey(victim->storedKeys[event.site], event.at, LockEnd::Removed);
    }
}

void KeyEvidence::explainEnd(TrackedLock& lock, Acquisition& acquisition, std::size_t site,
                             Time at) {
    StoredKey& stored = acquisition.storedKeys[site];
    const auto& blind = lock.blindDelete;
    if (stored.earliestDeadline <= at) {
        endStoredKey(stored, std::min(at, stored.latestDeadline), LockEnd::Expired);
    } else if (const auto death = m_events.primaryDeath({stored.confirmed, at});
               death && m_quorum == 1) {
        endStoredKey(stored, *death, LockEnd::ServerLost);
    } else if (blind && !blind->victimKnown && blind->mark.request != acquisition.request &&
               blind->mark.at >= stored.confirmed && m_quorum == 1) {
        blame(lock, acquisition);
    } else {
        endStoredKey(stored, at, LockEnd::Unknown);
    }
}

} // namespace cachestorm
