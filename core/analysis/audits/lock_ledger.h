#pragma once

#include "core/analysis/audits/claim.h"
#include "core/analysis/audits/fault_log.h"

#include <algorithm>
#include <functional>
#include <unordered_map>

namespace cachestorm {

struct WrongDelete {
    LockMark mark;
    KeyId key{};
};

/// Adds one to a list in time order, or replaces what was told about it before.
template <typename Entry, typename MarkOf>
void noteWrongDelete(std::vector<Entry>& list, const Entry& entry, MarkOf markOf) {
    const LockMark& mark = std::invoke(markOf, entry);
    const auto same = std::ranges::equal_range(
        list, mark.at, {}, [&](const Entry& other) { return std::invoke(markOf, other).at; });
    const auto told = std::ranges::find(
        same, mark.request, [&](const Entry& other) { return std::invoke(markOf, other).request; });
    if (told == same.end()) {
        list.insert(told, entry);
    } else {
        *told = entry;
    }
}

/// Hears what the ledger concludes.
class LockObserver {
public:
    virtual ~LockObserver() = default;

    /// A claim became a grant, or its deadline moved. `others` holds it too.
    virtual void granted(Claim& claim, Time at, std::vector<Claim>& others) = 0;
    /// Nothing more will be learnt about this grant.
    virtual void settled(const Claim& claim, Time now) = 0;
    virtual void overlapChanged(KeyId key, Time at, bool overlapping) = 0;
    /// Told again, with the same time and request, if the victim is found later.
    virtual void wrongDelete(const WrongDelete& wrong) = 0;
};

/// Works out from replies, which may have overtaken each other, who held each lock in Redis.
/// It reads no clock, so its conclusions depend on the order of the records alone, and it forgets
/// a lock as soon as nothing about it is open.
class LockLedger {
public:
    /// With `only`, other keys are left out.
    LockLedger(const FaultLog& faults, LockObserver& observer, std::optional<KeyId> only = {});

    void take(const LockEvent& event);
    void take(const Occurrence& occurrence);

    /// Visits the grants that have not settled, in no set order.
    void forEachOpen(const std::function<void(const Claim&)>& visit) const;
    [[nodiscard]] bool believes(KeyId key, RequestId request) const;

private:
    /// The last plain DEL that removed somebody's key.
    struct BlindDelete {
        LockMark mark;
        Time sent{};
        bool victimKnown = false;
        bool provenWrong = false;
    };
    struct Lock {
        KeyId key{};
        std::vector<Claim> claims;
        std::optional<BlindDelete> blindDelete;
        bool overlapping = false;
    };

    Claim& claimOf(Lock& lock, const LockEvent& event);
    void apply(Lock& lock, const LockEvent& event);
    void acquire(Lock& lock, Claim& claim, Time at);
    void endBelief(Lock& lock, Claim& claim, Time at);
    void checkOverlap(Lock& lock, Time at);

    void set(Lock& lock, Claim& claim, const LockEvent& event);
    void extend(Lock& lock, Claim& claim, const LockEvent& event);
    void deleteAny(Lock& lock, Claim& claim, const LockEvent& event);
    void remove(Lock& lock, const LockEvent& event);
    void wipe(const LockEvent& event);
    /// Ends a key that is known to have gone by `at`, with the best explanation.
    void explainEnd(Lock& lock, Claim& claim, std::size_t site, Time at);
    void blame(Lock& lock, Claim& victim);

    void settle(Lock& lock, Time now);
    void sweep(Time now);

    const FaultLog& m_faults;
    LockObserver& m_observer;
    std::optional<KeyId> m_only;
    std::uint8_t m_quorum = 1;
    std::unordered_map<KeyId, Lock> m_locks;
    Time m_nextSweep{};
};

} // namespace cachestorm
