#pragma once

#include "core/wire/effect.h"
#include "core/wire/key_pattern.h"

#include <cstdint>
#include <deque>
#include <map>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

namespace cachestorm {

/// Learns where a program keeps its cache and its locks. A cached value is read and then written.
/// A lock is created only if absent, and is released, is named for a key being read, or is called
/// one.
class KeyLearner {
public:
    explicit KeyLearner(KeyPatterns given) : m_fixed(std::move(given)), m_best(m_fixed) {}

    void expectId(std::string id);
    void take(const Executed& command, std::span<const Effect> effects);
    [[nodiscard]] const KeyPatterns& patterns() const { return m_best; }
    /// What is known by now no longer changes.
    void fix();
    /// Other families that look like a cache or a lock.
    [[nodiscard]] std::vector<std::string> others() const;

private:
    struct Family {
        KeyPattern pattern;
        std::string firstName;
        bool manyNames = false;
        std::uint64_t fills = 0;
        std::uint64_t claims = 0;
        std::uint64_t claimsOfReadIds = 0;
        bool filledUnderLock = false;
        bool plainlyWritten = false;
        bool released = false;
        bool calledLock = false;

        [[nodiscard]] bool mayBeCache() const {
            return fills > 0 && (plainlyWritten || !calledLock);
        }
        [[nodiscard]] bool mayBeLock() const {
            return claims > 0 && (released || calledLock || claimsOfReadIds > 0);
        }
    };

    [[nodiscard]] std::string_view idIn(std::string_view name) const;
    void noteChange(const Effect& effect, bool claims);
    void choose();

    KeyPatterns m_fixed;
    KeyPatterns m_best;
    std::deque<std::string> m_expectedIds;
    std::unordered_set<std::size_t> m_readNames; ///< Hashes, like the ids.
    std::unordered_set<std::size_t> m_readIds;
    std::unordered_set<std::size_t> m_lockedIds;
    std::map<std::string, Family> m_families;
    std::uint64_t m_changes = 0;
};

} // namespace cachestorm
