#pragma once

#include "core/wire/effect.h"
#include "core/wire/lock_reader.h"
#include "core/wire/wire_notes.h"

#include <cstdint>
#include <string_view>
#include <unordered_map>

namespace cachestorm {

/// Tells misses, fills and invalidations from the effects on cached values. Redis does not
/// see the database, so a fill may stand for the query before it.
class CacheReader {
public:
    CacheReader(WireNotes& notes, LockReader& locks, bool fillsAreQueries)
        : m_notes(notes), m_locks(locks), m_fillsAreQueries(fillsAreQueries) {}

    void take(const Effect& effect, std::string_view id, bool globalLock);
    void restart();

private:
    /// The misses of one key since it was last absent.
    struct Misses {
        Time first{};
        Time last{};
        std::uint64_t unfilled = 0;
        Time firstFill = never;
        Time lastFill{};
        std::size_t valueHash = 0;
        bool filledUnderLock = false;
    };

    void read(const Effect& effect, std::string_view id);
    void fill(const Effect& effect, std::string_view id, bool globalLock);
    void noteQuery(const Effect& effect, KeyId key, RequestId request);
    void remove(const Effect& effect, std::string_view id);

    WireNotes& m_notes;
    LockReader& m_locks;
    bool m_fillsAreQueries;
    std::unordered_map<std::size_t, Misses> m_misses; ///< By a hash of the name.
    std::uint32_t m_queries = 0;
};

} // namespace cachestorm
