#pragma once

#include "core/wire/effect.h"

#include <cstdint>
#include <string_view>
#include <unordered_map>

namespace cachestorm {

/// Follows which keys Redis holds, since MONITOR shows no replies. It keeps no names or values.
class Keyspace {
public:
    /// With `seesEverything`, Redis began empty and tells of each expiry.
    explicit Keyspace(bool seesEverything)
        : m_hearsExpiries(seesEverything), m_knowsAll(seesEverything) {}

    /// Just before the command.
    [[nodiscard]] Presence presence(const Executed& command, std::string_view name) const;
    [[nodiscard]] bool follows(const Executed& command, std::string_view name) const;
    void apply(const Executed& command, const Effect& effect);
    void expired(int database, std::string_view name);
    void clear();

private:
    struct Entry {
        std::int64_t goneAt; ///< Unix microseconds.
        bool claimed;
    };

    void makeRoom();

    bool m_hearsExpiries;
    bool m_knowsAll; ///< A key with no entry is absent.
    std::unordered_map<std::uint64_t, Entry> m_entries;
};

} // namespace cachestorm
