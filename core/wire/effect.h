#pragma once

#include "core/text/units.h"
#include "core/wire/executed.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace cachestorm {

/// What is known about a key at one moment.
struct Presence {
    bool present = false;
    bool certain = true; ///< If not, `present` is only the likelier.
};

/// What a command does to one key. Its texts point into the command.
struct Effect {
    enum class Kind : std::uint8_t {
        Read,
        Exists,
        HasField, ///< `value` is the field.
        Store,    ///< Sets the value, and the TTL.
        SetField, ///< Writes into a hash. `value` is the field.
        AddHold,  ///< Raises a number in a hash. `value` is the field.
        DropHold,
        Expire,
        Delete,
        DeleteAll,
    };
    enum class Condition : std::uint8_t { Always, IfAbsent, IfPresent };

    Kind kind{};
    std::string_view command;
    std::string_view name;
    std::string_view value;
    Duration ttl = never;
    Condition condition = Condition::Always;
    bool keepsTtl = false;
    // The recogniser adds these.
    Presence before;
    bool applied = true; ///< Its condition held.

    [[nodiscard]] bool isClaim() const { return condition == Condition::IfAbsent; }
    [[nodiscard]] bool reads() const {
        return kind == Kind::Read || kind == Kind::Exists || kind == Kind::HasField;
    }
    [[nodiscard]] bool writes() const {
        return kind == Kind::Store || kind == Kind::SetField || kind == Kind::AddHold;
    }
};

/// Replaces `effects` with those of a command, or of all that a script called, in order.
void findEffects(const Executed& command, std::vector<Effect>& effects);

} // namespace cachestorm
