#include "core/analysis/audits/lock_ledger.h"

#include "core/analysis/audits/beliefs.h"

#include <algorithm>
#include <cassert>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

constexpr Duration ledgerSweepPeriod = 1s;
/// How long after a key's end a late reply may still change the verdict.
constexpr Duration lateReplyGrace = 1s;
/// The same while a reply is due, or the asker may be paused and yet to learn of its grant.
constexpr Duration lateNewsGrace = 60s;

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

LockLedger::LockLedger(const HistoryHeader& header, const FaultLog& faults, LockObserver& observer,
                       std::optional<KeyId> only)
    : m_observer(observer), m_only(only), m_quorum(header.lockQuorum),
      m_evidence(faults, observer, m_quorum) {
    assert(m_quorum <= redlockServers);
}

void LockLedger::take(const LockEvent& event) {
    if (event.at >= m_nextSweep) {
        sweep(event.at);
    }
    if (event.site >= redlockServers) {
        return;
    }
    if (event.kind == LockEventKind::Wiped) {
        for (auto& [key, lock] : m_locks) {
            KeyEvidence::wipe(lock, event);
        }
        return;
    }
    if (m_only && event.key != *m_only) {
        return;
    }
    TrackedLock& lock = m_locks[event.key];
    lock.key = event.key;
    if (event.kind == LockEventKind::Removed) {
        KeyEvidence::remove(lock, event);
    } else {
        apply(lock, claimOf(lock, event), event);
    }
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
                // A holder that still believes in its lock gets its own Crashed event.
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

Time LockLedger::believedSince(KeyId key, RequestId request) const {
    if (const auto lock = m_locks.find(key); lock != m_locks.end()) {
        for (const Claim& claim : lock->second.claims) {
            if (claim.request == request && claim.believes()) {
                return claim.believed.from;
            }
        }
    }
    return never;
}

Claim& LockLedger::claimOf(TrackedLock& lock, const LockEvent& event) {
    auto claim = std::ranges::find(lock.claims, event.holder, &Claim::holder);
    if (claim != lock.claims.end() && event.kind == LockEventKind::Set && m_quorum == 1 &&
        claim->isGrant() && !claim->believes()) {
        // A new try, after a grant that came to nothing.
        if (claim->tenures[0].isOpen()) {
            m_evidence.explainEnd(lock, *claim, 0, event.at);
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

void LockLedger::apply(TrackedLock& lock, Claim& claim, const LockEvent& event) {
    Tenure& tenure = claim.tenures[event.site];
    switch (event.kind) {
    case LockEventKind::Acquired:
        claim.watched = event.ttl != never;
        beginBelief(lock, claim, event.at, m_observer);
        break;
    case LockEventKind::Abandoned:
        claim.abandoned = true;
        endBelief(lock, claim, event.at, m_observer);
        break;
    case LockEventKind::Crashed:
        claim.crashedAt = std::min(claim.crashedAt, event.at);
        [[fallthrough]];
    case LockEventKind::Unlocking:
        endBelief(lock, claim, event.at, m_observer);
        break;
    case LockEventKind::BlockedSelf:
        claim.blockedSelfAt = std::min(claim.blockedSelfAt, event.at);
        break;
    case LockEventKind::Unheard:
        claim.unheard = true;
        break;
    case LockEventKind::UnlockRefused:
        claim.unlockRefused = true;
        break;
    case LockEventKind::Renewed:
        ++claim.renewals;
        claim.lastRenewal = event.at;
        [[fallthrough]];
    case LockEventKind::RenewalRefused:
    case LockEventKind::RenewalFailed:
        claim.watched = true;
        claim.renewalInDoubt = event.kind == LockEventKind::RenewalFailed;
        break;
    case LockEventKind::Set:
        m_evidence.set(lock, claim, event);
        break;
    case LockEventKind::Extended:
        m_evidence.extend(lock, claim, event);
        break;
    case LockEventKind::Expiring:
        m_evidence.extendAny(lock, event);
        break;
    case LockEventKind::Checked:
        claim.checked = true;
        break;
    case LockEventKind::Deleting:
        // Redlock's many refused tries would otherwise all stay open.
        tenure.deleteSent = tenure.began() ? event.at : never;
        break;
    case LockEventKind::Deleted:
        KeyEvidence::deleteOwn(claim, event);
        break;
    case LockEventKind::DeletedAny:
        m_evidence.deleteAny(lock, claim, event);
        break;
    case LockEventKind::NotDeleted:
        tenure.deleteSent = never;
        [[fallthrough]];
    case LockEventKind::NotOwner:
        m_evidence.notOwner(lock, claim, event);
        break;
    case LockEventKind::Removed:
    case LockEventKind::Wiped:
        assert(false && "these have no holder");
        break;
    }
}

void LockLedger::settle(TrackedLock& lock, Time now) {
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
        TrackedLock& lock = entry->second;
        settle(lock, now);
        const bool quiet = !lock.blindDelete || now - lock.blindDelete->mark.at > lateNewsGrace;
        entry = lock.claims.empty() && quiet ? m_locks.erase(entry) : std::next(entry);
    }
}

} // namespace cachestorm
