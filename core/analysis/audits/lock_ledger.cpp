#include "core/analysis/audits/lock_ledger.h"

#include <algorithm>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

constexpr Duration ledgerSweepPeriod = 1s;
/// How long after a key's end a late reply may still change the verdict.
constexpr Duration lateReplyGrace = 1s;
/// The same while a reply is due, or the asker may be paused and yet to learn of its grant.
constexpr Duration lateNewsGrace = 60s;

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

bool isSettled(const Claim& claim, Time now) {
    if (claim.believes()) {
        return false;
    }
    if (claim.isLocal()) {
        return !claim.abandoned || claim.crashedAt != never;
    }
    const bool mayYetLearn = !claim.acquired() && claim.crashedAt == never;
    return std::ranges::all_of(claim.tenures, [&](const Tenure& tenure) {
        if (tenure.deleteSent != never && now - tenure.deleteSent < lateNewsGrace) {
            return false;
        }
        if (!tenure.began() || tenure.end == LockEnd::Released) {
            return true;
        }
        if (tenure.foundGone && tenure.end != LockEnd::Unknown) {
            return true;
        }
        return tenure.goneBy(now) <= now - (mayYetLearn ? lateNewsGrace : lateReplyGrace);
    });
}

} // namespace

LockLedger::LockLedger(const FaultLog& faults, LockObserver& observer, std::optional<KeyId> only)
    : m_faults(faults), m_observer(observer), m_only(only) {
    const LockKind kind = faults.settingsAt({}).lock.kind;
    if (kind == LockKind::Local) {
        m_quorum = 0;
    } else if (kind == LockKind::Redlock) {
        m_quorum = redlockQuorum;
    }
}

void LockLedger::take(const LockEvent& event) {
    if (event.at >= m_nextSweep) {
        sweep(event.at);
    }
    if (event.site >= redlockServers) {
        return;
    }
    if (event.kind == LockEventKind::Wiped) {
        wipe(event);
        return;
    }
    if (m_only && event.key != *m_only) {
        return;
    }
    Lock& lock = m_locks[event.key];
    lock.key = event.key;
    apply(lock, event);
    settle(lock, event.at);
    if (lock.claims.empty() && !lock.blindDelete) {
        m_locks.erase(event.key);
    }
}

void LockLedger::take(const Occurrence& occurrence) {
    const Event& event = occurrence.event;
    if (event.action != Action::Crash && event.action != Action::Hang) {
        return;
    }
    for (auto& [key, lock] : m_locks) {
        for (Claim& claim : lock.claims) {
            if (event.action == Action::Hang && claim.request == occurrence.request) {
                claim.hungAt = occurrence.at;
                claim.hungForGood = !event.length;
            } else if (event.action == Action::Crash && claim.node == occurrence.node &&
                       (!claim.acquired() || claim.abandoned)) {
                // Believers get a Crashed of their own.
                claim.crashedAt = std::min(claim.crashedAt, occurrence.at);
            }
        }
    }
}

void LockLedger::forEachOpen(const std::function<void(const Claim&)>& visit) const {
    for (const auto& [key, lock] : m_locks) {
        for (const Claim& claim : lock.claims) {
            if (claim.isGrant()) {
                visit(claim);
            }
        }
    }
}

bool LockLedger::believes(KeyId key, RequestId request) const {
    const auto lock = m_locks.find(key);
    return lock != m_locks.end() &&
           std::ranges::any_of(lock->second.claims, [&](const Claim& claim) {
               return claim.request == request && claim.believes();
           });
}

Claim& LockLedger::claimOf(Lock& lock, const LockEvent& event) {
    auto claim = std::ranges::find(lock.claims, event.holder, &Claim::holder);
    if (claim != lock.claims.end() && event.kind == LockEventKind::Set && m_quorum == 1 &&
        claim->isGrant() && !claim->believes()) {
        // A new try, after a grant that came to nothing.
        if (claim->tenures[0].isOpen()) {
            explainEnd(lock, *claim, 0, event.at);
        }
        m_observer.settled(*claim, event.at);
        lock.claims.erase(claim);
        claim = lock.claims.end();
    }
    if (claim != lock.claims.end()) {
        return *claim;
    }
    return lock.claims.emplace_back(Claim{.key = event.key,
                                          .request = event.request,
                                          .holder = event.holder,
                                          .node = event.node,
                                          .quorum = m_quorum});
}

void LockLedger::apply(Lock& lock, const LockEvent& event) {
    if (event.kind == LockEventKind::Removed) {
        remove(lock, event);
        return;
    }
    Claim& claim = claimOf(lock, event);
    Tenure& tenure = claim.tenures[event.site];
    switch (event.kind) {
    case LockEventKind::Acquired:
        acquire(lock, claim, event.at);
        break;
    case LockEventKind::Abandoned:
        claim.abandoned = true;
        endBelief(lock, claim, event.at);
        break;
    case LockEventKind::Crashed:
        claim.crashedAt = std::min(claim.crashedAt, event.at);
        [[fallthrough]];
    case LockEventKind::Unlocking:
        endBelief(lock, claim, event.at);
        break;
    case LockEventKind::BlockedSelf:
        claim.blockedSelfAt = std::min(claim.blockedSelfAt, event.at);
        break;
    case LockEventKind::Renewed:
        ++claim.renewals;
        claim.lastRenewal = event.at;
        [[fallthrough]];
    case LockEventKind::RenewalRefused:
    case LockEventKind::RenewalFailed:
        claim.renewalInDoubt = event.kind == LockEventKind::RenewalFailed;
        break;
    case LockEventKind::Set:
        set(lock, claim, event);
        break;
    case LockEventKind::Extended:
        extend(lock, claim, event);
        break;
    case LockEventKind::Expiring:
        if (Claim* owner = ownerAt(lock.claims, event.site)) {
            extend(lock, *owner, event);
        }
        break;
    case LockEventKind::Deleting:
        // Redlock's many refused tries would otherwise all stay open.
        tenure.deleteSent = tenure.began() ? event.at : never;
        break;
    case LockEventKind::Deleted:
        tenure.deleteSent = never;
        if (tenure.end == LockEnd::ServerLost) {
            tenure.ended = never; // It survived after all.
        }
        if (tenure.began()) {
            endTenure(tenure, event.at, LockEnd::Released);
        }
        break;
    case LockEventKind::DeletedAny:
        deleteAny(lock, claim, event);
        break;
    case LockEventKind::NotDeleted:
        tenure.deleteSent = never;
        [[fallthrough]];
    case LockEventKind::NotOwner:
        if (tenure.isOpen() || (tenure.end == LockEnd::Released && tenure.ended >= event.sent)) {
            explainEnd(lock, claim, event.site, std::min(tenure.ended, event.at));
        }
        tenure.foundGone = true;
        break;
    case LockEventKind::Removed:
    case LockEventKind::Wiped:
        break;
    }
}

void LockLedger::acquire(Lock& lock, Claim& claim, Time at) {
    if (claim.acquired() || claim.crashedAt != never) {
        return;
    }
    claim.believed.from = at;
    if (!claim.isGrant()) {
        std::array<Time, redlockServers> starts{};
        std::ranges::transform(claim.tenures, starts.begin(), [](const Tenure& tenure) {
            return tenure.end == LockEnd::Released ? never : tenure.from;
        });
        std::ranges::sort(starts);
        claim.heldFrom = std::min(starts[redlockQuorum - 1], at);
        m_observer.granted(claim, claim.heldFrom, lock.claims);
    }
    if (claim.isLocal()) {
        return;
    }
    Claim* latest = nullptr;
    for (Claim& other : lock.claims) {
        if (other.believes() && other.request != claim.request) {
            latest = &other;
        }
    }
    if (latest != nullptr) {
        // After a pause the newcomer may be the one whose key has gone.
        const bool cameTooLate = claim.heldFrom < latest->heldFrom;
        Claim& loser = cameTooLate ? claim : *latest;
        const Claim& winner = cameTooLate ? *latest : claim;
        if (!loser.rival) {
            loser.rival = {winner.request, winner.node, {at, never}};
        }
    }
    checkOverlap(lock, at);
}

void LockLedger::endBelief(Lock& lock, Claim& claim, Time at) {
    if (!claim.believes()) {
        return;
    }
    claim.believed.to = at;
    for (Claim& other : lock.claims) {
        if (other.rival && (&other == &claim || other.rival->request == claim.request)) {
            other.rival->together.to = std::min(other.rival->together.to, at);
        }
    }
    if (lock.overlapping) {
        checkOverlap(lock, at);
    }
}

void LockLedger::checkOverlap(Lock& lock, Time at) {
    const auto first = std::ranges::find_if(lock.claims, &Claim::believes);
    const bool overlapping = std::any_of(first, lock.claims.end(), [&](const Claim& other) {
        return other.believes() && other.request != first->request;
    });
    if (std::exchange(lock.overlapping, overlapping) != overlapping) {
        m_observer.overlapChanged(lock.key, at, overlapping);
    }
}

void LockLedger::set(Lock& lock, Claim& claim, const LockEvent& event) {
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

void LockLedger::extend(Lock& lock, Claim& claim, const LockEvent& event) {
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

void LockLedger::deleteAny(Lock& lock, Claim& claim, const LockEvent& event) {
    Tenure& own = claim.tenures[event.site];
    own.deleteSent = never;
    const Claim* successor = ownerAt(lock.claims, event.site);
    const bool overtaken = successor != nullptr && successor->tenures[event.site].from > event.sent;
    const bool mayBeOwn =
        (own.isOpen() && (own.latestDeadline > event.sent || claim.renewalInDoubt)) ||
        own.end == LockEnd::Released || (own.end == LockEnd::ServerLost && overtaken);
    const BlindDelete blind{.mark = {event.at, event.request, event.node},
                            .sent = event.sent,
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
        m_observer.wrongDelete({blind.mark, lock.key});
    }
}

void LockLedger::blame(Lock& lock, Claim& victim) {
    BlindDelete& blind = *lock.blindDelete;
    endTenure(victim.tenures[0], blind.mark.at, LockEnd::DeletedByOther);
    victim.deletedBy = blind.mark.request;
    blind.mark.victim = victim.request;
    blind.victimKnown = true;
    m_observer.wrongDelete({blind.mark, lock.key});
}

void LockLedger::remove(Lock& lock, const LockEvent& event) {
    Claim* victim = ownerAt(lock.claims, event.site);
    if (victim == nullptr || victim->tenures[event.site].from > event.sent) {
        victim = unexplainedAt(lock.claims, event.site, event.sent);
    }
    if (victim != nullptr && victim->tenures[event.site].latestDeadline > event.sent) {
        endTenure(victim->tenures[event.site], event.at, LockEnd::Removed);
    }
}

void LockLedger::wipe(const LockEvent& event) {
    for (auto& [key, lock] : m_locks) {
        if (Claim* owner = ownerAt(lock.claims, event.site)) {
            Tenure& tenure = owner->tenures[event.site];
            endTenure(tenure, std::min(event.at, tenure.latestDeadline),
                      tenure.latestDeadline <= event.at ? LockEnd::Expired : LockEnd::ServerLost);
        }
    }
}

void LockLedger::explainEnd(Lock& lock, Claim& claim, std::size_t site, Time at) {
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

void LockLedger::settle(Lock& lock, Time now) {
    for (auto claim = lock.claims.begin(); claim != lock.claims.end();) {
        if (!isSettled(*claim, now)) {
            ++claim;
            continue;
        }
        if (claim->isGrant()) {
            m_observer.settled(*claim, now);
        }
        claim = lock.claims.erase(claim);
    }
}

void LockLedger::sweep(Time now) {
    m_nextSweep = now + ledgerSweepPeriod;
    for (auto entry = m_locks.begin(); entry != m_locks.end();) {
        Lock& lock = entry->second;
        settle(lock, now);
        const bool quiet = !lock.blindDelete || now - lock.blindDelete->mark.at > lateNewsGrace;
        entry = lock.claims.empty() && quiet ? m_locks.erase(entry) : std::next(entry);
    }
}

} // namespace cachestorm
