#pragma once

#include "core/analysis/audits/acquisition.h"

#include <algorithm>
#include <functional>
#include <vector>

namespace cachestorm {

struct WrongDelete {
    LockMark mark;
    KeyId key{};
    bool afterCheck = false; ///< A GET had just found the deleter's own token.
    bool byLoser = false;    ///< The deleter's try had been refused.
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

/// Hears what is concluded about locks.
class LockObserver {
public:
    virtual ~LockObserver() = default;

    /// An acquisition became a grant, or its deadline moved. `others` holds it too.
    virtual void granted(Acquisition& acquisition, Time at, std::vector<Acquisition>& others) = 0;
    /// Nothing more will be learnt about this grant.
    virtual void settled(const Acquisition& acquisition, Time now) = 0;
    virtual void overlapChanged(KeyId key, Time at, bool overlapping) = 0;
    /// Told again, with the same time and request, if the victim is found later.
    virtual void wrongDelete(const WrongDelete& wrong) = 0;
};

/// The last plain DEL that removed somebody's key.
struct BlindDelete {
    LockMark mark;
    Time sent{};
    bool afterCheck = false;
    bool victimKnown = false;
    bool provenWrong = false;
    bool byLoser = false;
};

/// All that is still open about one lock.
struct TrackedLock {
    KeyId key{};
    std::vector<Acquisition> acquisitions;
    std::optional<BlindDelete> blindDelete;
    bool overlapping = false;
};

} // namespace cachestorm
