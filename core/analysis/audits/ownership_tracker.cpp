#include "core/analysis/audits/ownership_tracker.h"

#include "core/analysis/audits/beliefs.h"

#include <algorithm>
#include <cassert>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

constexpr Duration ownershipSweepPeriod = 1s;
/// How long after a key's end a late reply may still change the verdict.
constexpr Duration lateReplyGrace = 1s;
/// The same while a reply is due, or while the request may be paused and not know of its grant yet.
constexpr Duration lateNewsGrace = 60s;

bool isSettled(const Acquisition& acquisition, Time now) {
    if (acquisition.believes()) {
        return false;
    }
    if (acquisition.isLocal() && !acquisition.reentered) {
        return !acquisition.abandoned || acquisition.crashedAt != never;
    }
    const bool mayYetLearn = !acquisition.acquired() && acquisition.crashedAt == never;
    return std::ranges::all_of(acquisition.storedKeys, [&](const StoredKey& stored) {
        if (stored.deleteSent != never && now - stored.deleteSent < lateNewsGrace) {
            return false;
        }
        if (!stored.began() || stored.end == LockEnd::Released) {
            return true;
        }
        if (stored.foundGone && stored.end != LockEnd::Unknown) {
            return true;
        }
        return stored.goneBy(now) <= now - (mayYetLearn ? lateNewsGrace : lateReplyGrace);
    });
}

} // namespace

OwnershipTracker::OwnershipTracker(const HistoryHeader& header, const EventLog& events,
                                   LockObserver& observer, std::optional<KeyId> only)
    : m_observer(observer), m_only(only), m_quorum(header.lockQuorum),
      m_evidence(events, observer, m_quorum) {
    assert(m_quorum <= redlockServers);
}

void OwnershipTracker::take(const LockEvent& event) {
    if (event.at >= m_nextSweep) {
        sweep(event.at);
    }
    if (event.site >= redlockServers || event.kind == LockEventKind::UnlockUnheard) {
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
        apply(lock, acquisitionOf(lock, event), event);
    }
    settle(lock, event.at);
    if (lock.acquisitions.empty() && !lock.blindDelete) {
        m_locks.erase(event.key);
    }
}

void OwnershipTracker::take(const FiredEvent& firedEvent) {
    const Event& event = firedEvent.event;
    if (event.kind != EventKind::Crash && event.kind != EventKind::Hang) {
        return;
    }
    for (auto& [key, lock] : m_locks) {
        for (Acquisition& acquisition : lock.acquisitions) {
            if (event.kind == EventKind::Hang && acquisition.request == firedEvent.request) {
                acquisition.hungAt = firedEvent.at;
                acquisition.hungForGood = !event.length;
            } else if (event.kind == EventKind::Crash && acquisition.node == firedEvent.node &&
                       (!acquisition.acquired() || acquisition.abandoned)) {
                // A holder that still believes in its lock gets its own Crashed event.
                acquisition.crashedAt = std::min(acquisition.crashedAt, firedEvent.at);
            }
        }
    }
}

void OwnershipTracker::forEachOpen(const std::function<void(const Acquisition&)>& visit) const {
    for (const auto& [key, lock] : m_locks) {
        for (const Acquisition& acquisition : lock.acquisitions) {
            if (acquisition.needsVerdict()) {
                visit(acquisition);
            }
        }
    }
}

std::span<const Acquisition> OwnershipTracker::openOn(KeyId key) const {
    const auto lock = m_locks.find(key);
    return lock == m_locks.end() ? std::span<const Acquisition>() : lock->second.acquisitions;
}

Time OwnershipTracker::believedSince(KeyId key, RequestId request) const {
    for (const Acquisition& acquisition : openOn(key)) {
        if (acquisition.request == request && acquisition.believes()) {
            return acquisition.believed.from;
        }
    }
    return never;
}

bool OwnershipTracker::reentered(KeyId key, RequestId request) const {
    return std::ranges::any_of(openOn(key), [request](const Acquisition& acquisition) {
        return acquisition.request == request && acquisition.reentered;
    });
}

Acquisition& OwnershipTracker::acquisitionOf(TrackedLock& lock, const LockEvent& event) {
    auto acquisition = std::ranges::find(lock.acquisitions, event.holder, &Acquisition::holder);
    if (acquisition != lock.acquisitions.end() && event.kind == LockEventKind::Set &&
        m_quorum == 1 && acquisition->isGrant() && !acquisition->believes()) {
        // A new try, after a grant that came to nothing.
        if (acquisition->storedKeys[0].isOpen()) {
            m_evidence.explainEnd(lock, *acquisition, 0, event.at);
        }
        m_observer.settled(*acquisition, event.at);
        lock.acquisitions.erase(acquisition);
        acquisition = lock.acquisitions.end();
    }
    if (acquisition != lock.acquisitions.end()) {
        return *acquisition;
    }
    return lock.acquisitions.emplace_back(Acquisition{.key = event.key,
                                                      .request = event.request,
                                                      .holder = event.holder,
                                                      .node = event.node,
                                                      .quorum = m_quorum});
}

void OwnershipTracker::apply(TrackedLock& lock, Acquisition& acquisition, const LockEvent& event) {
    StoredKey& stored = acquisition.storedKeys[event.site];
    switch (event.kind) {
    case LockEventKind::Acquired:
        acquisition.watched = event.ttl != never;
        beginBelief(lock, acquisition, event.at, m_observer);
        break;
    case LockEventKind::Reentered:
        acquisition.reentered = !acquisition.isGrant();
        beginBelief(lock, acquisition, event.at, m_observer);
        break;
    case LockEventKind::Abandoned:
        acquisition.abandoned = true;
        endBelief(lock, acquisition, event.at, m_observer);
        break;
    case LockEventKind::Crashed:
        acquisition.crashedAt = std::min(acquisition.crashedAt, event.at);
        [[fallthrough]];
    case LockEventKind::Unlocking:
        endBelief(lock, acquisition, event.at, m_observer);
        break;
    case LockEventKind::BlockedSelf:
        acquisition.blockedSelfAt = std::min(acquisition.blockedSelfAt, event.at);
        break;
    case LockEventKind::Queued:
        acquisition.queued.from = event.at;
        break;
    case LockEventKind::Dequeued:
        acquisition.queued.to = event.at;
        break;
    case LockEventKind::Unheard:
        acquisition.unheard = true;
        break;
    case LockEventKind::UnlockRefused:
        acquisition.unlockRefused = true;
        break;
    case LockEventKind::Renewed:
        ++acquisition.renewals;
        acquisition.lastRenewal = event.at;
        [[fallthrough]];
    case LockEventKind::RenewalRefused:
    case LockEventKind::RenewalFailed:
        acquisition.watched = true;
        acquisition.renewalInDoubt = event.kind == LockEventKind::RenewalFailed;
        break;
    case LockEventKind::Set:
        // One that re-entered has no key of its own.
        if (!acquisition.reentered) {
            m_evidence.set(lock, acquisition, event);
        }
        break;
    case LockEventKind::Extended:
        m_evidence.extend(lock, acquisition, event);
        break;
    case LockEventKind::Expiring:
        m_evidence.extendAny(lock, event);
        break;
    case LockEventKind::Checked:
        acquisition.checked = true;
        break;
    case LockEventKind::Deleting:
        // Redlock's many refused tries would otherwise all stay open.
        stored.deleteSent = stored.began() ? event.at : never;
        break;
    case LockEventKind::Deleted:
        KeyEvidence::deleteOwn(acquisition, event);
        break;
    case LockEventKind::DeletedAny:
    case LockEventKind::DeletedAsLoser:
        m_evidence.deleteAny(lock, acquisition, event);
        break;
    case LockEventKind::NotDeleted:
        stored.deleteSent = never;
        [[fallthrough]];
    case LockEventKind::NotOwner:
        m_evidence.notOwner(lock, acquisition, event);
        break;
    case LockEventKind::UnlockUnheard:
    case LockEventKind::Removed:
    case LockEventKind::Wiped:
        assert(false && "these have no holder");
        break;
    }
}

void OwnershipTracker::settle(TrackedLock& lock, Time now) {
    for (auto acquisition = lock.acquisitions.begin(); acquisition != lock.acquisitions.end();) {
        if (!isSettled(*acquisition, now)) {
            ++acquisition;
            continue;
        }
        if (acquisition->needsVerdict()) {
            m_observer.settled(*acquisition, now);
        }
        acquisition = lock.acquisitions.erase(acquisition);
    }
}

void OwnershipTracker::sweep(Time now) {
    m_nextSweep = now + ownershipSweepPeriod;
    for (auto entry = m_locks.begin(); entry != m_locks.end();) {
        TrackedLock& lock = entry->second;
        settle(lock, now);
        const bool quiet = !lock.blindDelete || now - lock.blindDelete->mark.at > lateNewsGrace;
        entry = lock.acquisitions.empty() && quiet ? m_locks.erase(entry) : std::next(entry);
    }
}

} // namespace cachestorm
