#include "core/analysis/audits/key_evidence.h"

#include <algorithm>
#include <cassert>

namespace cachestorm {
namespace {

void setDeadline(Tenure& tenure, const LockEvent& event) {
    tenure.confirmed = event.sent;
    tenure.earliestDeadline = event.ttl == never ? never : event.sent + event.ttl;
    tenure.latestDeadline = event.ttl == never ? never : event.at + event.ttl;
}

void endTenure(Tenure& tenure, Time at, LockEnd end) {
    tenure.ended = std::max(std::min(tenure.ended, at), tenure.from);
    tenure.end = end;
}

Claim* ownerAt(std::vector<Claim>& claims, std::size_t site) {
    const auto owner = std::ranges::find_if(
        claims, [site](const Claim& claim) { return claim.tenures[site].isOpen(); });
    return owner == claims.end() ? nullptr : &*owner;
}

/// The latest claim whose key vanished unexplained since `since`.
Claim* unexplainedAt(std::vector<Claim>& claims, std::size_t site, Time since) {
    Claim* found = nullptr;
    for (Claim& claim : claims) {
        const Tenure& tenure = claim.tenures[site];
        if (tenure.end == LockEnd::Unknown && tenure.ended >= since) {
            found = &claim;
        }
    }
    return found;
}

} // namespace

void KeyEvidence::set(TrackedLock& lock, Claim& claim, const LockEvent& event) {
    Tenure tenure{.from = event.at, .asked = event.sent};
    setDeadline(tenure, event);
    claim.tenures[event.site] = {};
    claim.lease = event.ttl;
    if (Claim* owner = ownerAt(lock.claims, event.site)) {
        const Tenure& theirs = owner->tenures[event.site];
        const bool theirsStands = theirs.earliestDeadline > event.at && theirs.deleteSent == never;
        if (theirsStands && tenure.earliestDeadline <= theirs.from) {
            // The reply was held up: this key came and went before the owner's.
            endTenure(tenure, event.at, LockEnd::Expired);
        } else if (theirs.deleteSent < theirs.latestDeadline &&
                   !m_faults.primaryDeath({theirs.confirmed, event.at})) {
            // The reply to that delete has the last word.
            endTenure(owner->tenures[event.site], event.at, LockEnd::Released);
        } else {
            explainEnd(lock, *owner, event.site, event.at);
        }
    }
    claim.tenures[event.site] = tenure;
    if (const auto& blind = lock.blindDelete;
        blind && blind->provenWrong && !blind->victimKnown && event.sent <= blind->mark.at) {
        blame(lock, claim);
    }
    if (m_quorum == 1) {
        claim.heldFrom = std::min(claim.heldFrom, event.at);
    }
    if (claim.isGrant()) {
        m_observer.granted(claim, event.at, lock.claims);
    }
}

void KeyEvidence::extend(TrackedLock& lock, Claim& claim, const LockEvent& event) {
    Tenure& tenure = claim.tenures[event.site];
    if (!tenure.isOpen()) {
        return;
    }
    setDeadline(tenure, event);
    claim.lease = event.ttl;
    claim.renewalInDoubt = false;
    if (claim.isGrant()) {
        m_observer.granted(claim, event.at, lock.claims);
    }
}

void KeyEvidence::extendAny(TrackedLock& lock, const LockEvent& event) {
    if (Claim* owner = ownerAt(lock.claims, event.site)) {
        extend(lock, *owner, event);
    }
}

void KeyEvidence::deleteOwn(Claim& claim, const LockEvent& event) {
    Tenure& tenure = claim.tenures[event.site];
    tenure.deleteSent = never;
    if (tenure.end == LockEnd::ServerLost) {
        tenure.ended = never; // It survived after all.
    }
    if (tenure.began()) {
        endTenure(tenure, event.at, LockEnd::Released);
    }
}

void KeyEvidence::notOwner(TrackedLock& lock, Claim& claim, const LockEvent& event) {
    Tenure& tenure = claim.tenures[event.site];
    if (tenure.isOpen() || (tenure.end == LockEnd::Released && tenure.ended >= event.sent)) {
        explainEnd(lock, claim, event.site, std::min(tenure.ended, event.at));
    }
    tenure.foundGone = true;
}

void KeyEvidence::wipe(TrackedLock& lock, const LockEvent& event) {
    if (Claim* owner = ownerAt(lock.claims, event.site)) {
        Tenure& tenure = owner->tenures[event.site];
        endTenure(tenure, std::min(event.at, tenure.latestDeadline),
                  tenure.latestDeadline <= event.at ? LockEnd::Expired : LockEnd::ServerLost);
    }
}

void KeyEvidence::deleteAny(TrackedLock& lock, Claim& claim, const LockEvent& event) {
    Tenure& own = claim.tenures[event.site];
    own.deleteSent = never;
    const Claim* successor = ownerAt(lock.claims, event.site);
    const bool overtaken = successor != nullptr && successor->tenures[event.site].from > event.sent;
    const bool mayBeOwn =
        (own.isOpen() && (own.latestDeadline > event.sent || claim.renewalInDoubt)) ||
        own.end == LockEnd::Released || (own.end == LockEnd::ServerLost && overtaken);
    const BlindDelete blind{.mark = {event.at, event.request, event.node},
                            .sent = event.sent,
                            .afterCheck = claim.checked,
                            .provenWrong = !mayBeOwn};
    if (mayBeOwn) {
        endTenure(own, event.at, LockEnd::Released);
        if (own.earliestDeadline <= event.at) {
            // No proof, unless the next holder's key turns out to have vanished.
            lock.blindDelete = blind;
        }
        return;
    }
    if (own.isOpen()) {
        explainEnd(lock, claim, event.site, event.at);
    }
    own.foundGone = true;
    lock.blindDelete = blind;
    Claim* victim = unexplainedAt(lock.claims, event.site, event.sent);
    if (victim == nullptr || victim == &claim) {
        victim = ownerAt(lock.claims, event.site);
    }
    if (victim != nullptr && victim->tenures[event.site].latestDeadline > event.sent) {
        blame(lock, *victim);
    } else {
        m_observer.wrongDelete({blind.mark, lock.key, blind.afterCheck});
    }
}

void KeyEvidence::blame(TrackedLock& lock, Claim& victim) {
    assert(lock.blindDelete.has_value());
    BlindDelete& blind = *lock.blindDelete;
    endTenure(victim.tenures[0], blind.mark.at, LockEnd::DeletedByOther);
    victim.deletedBy = blind.mark.request;
    blind.mark.victim = victim.request;
    blind.victimKnown = true;
    m_observer.wrongDelete({blind.mark, lock.key, blind.afterCheck});
}

void KeyEvidence::remove(TrackedLock& lock, const LockEvent& event) {
    Claim* victim = ownerAt(lock.claims, event.site);
    if (victim == nullptr || victim->tenures[event.site].from > event.sent) {
        victim = unexplainedAt(lock.claims, event.site, event.sent);
    }
    if (victim != nullptr && victim->tenures[event.site].latestDeadline > event.sent) {
        endTenure(victim->tenures[event.site], event.at, LockEnd::Removed);
    }
}

void KeyEvidence::explainEnd(TrackedLock& lock, Claim& claim, std::size_t site, Time at) {
    Tenure& tenure = claim.tenures[site];
    const auto& blind = lock.blindDelete;
    if (tenure.earliestDeadline <= at) {
        endTenure(tenure, std::min(at, tenure.latestDeadline), LockEnd::Expired);
    } else if (const auto death = m_faults.primaryDeath({tenure.confirmed, at});
               death && m_quorum == 1) {
        endTenure(tenure, *death, LockEnd::ServerLost);
    } else if (blind && !blind->victimKnown && blind->mark.request != claim.request &&
               blind->mark.at >= tenure.confirmed && m_quorum == 1) {
        blame(lock, claim);
    } else {
        endTenure(tenure, at, LockEnd::Unknown);
    }
}

} // namespace cachestorm
