#pragma once

#include "core/scenario/ids.h"

#include <string>
#include <vector>

namespace cachestorm {

/// What a cache read found.
struct Cached {
    enum class State : std::uint8_t {
        Row,
        NoRow,    ///< A null marker.
        Filtered, ///< The Bloom filter knows no such id.
        Miss,
        Failing, ///< A miss while a failed load is remembered.
        Error,
    };

    State state = State::Miss;
    std::uint32_t version = 0;
    std::int64_t expireAt = 0; ///< The stamp of `logical` and `xfetch` in Unix milliseconds, or 0.
    double loadMs = 0;         ///< `xfetch`: how long its load took.

    [[nodiscard]] bool answers() const {
        return state == State::Row || state == State::NoRow || state == State::Filtered;
    }

    bool operator==(const Cached&) const = default;
};

/// JSON that a person can read, of about 100 bytes.
std::string encodeValue(KeyId key, const Cached& value);

/// Parses a value only when its bytes differ from those last seen for the key.
class ValueDecoder {
public:
    /// What is not one of our values, as something typed into the console, is a miss.
    const Cached& decode(KeyId key, const std::string& bytes) {
        Seen& seen = m_recent[raw(key) & (m_recent.size() - 1)];
        if (seen.bytes != bytes) {
            seen.bytes = bytes;
            seen.value = parse(bytes);
        }
        return seen.value;
    }

private:
    struct Seen {
        std::string bytes;
        Cached value;
    };

    static Cached parse(const std::string& bytes);

    std::vector<Seen> m_recent{4096};
};

} // namespace cachestorm
