#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace cachestorm {

/// The names of one family of keys, such as "product:{id}". Without `{id}` it is one key.
class KeyPattern {
public:
    /// Matches nothing.
    KeyPattern() = default;
    /// The family of `name`, of which `id` is a part. With an empty id, that key alone.
    KeyPattern(std::string_view name, std::string_view id);
    /// `*` may stand for `{id}`. Throws Error if there is more than one of them.
    static KeyPattern parse(std::string_view text);

    [[nodiscard]] bool empty() const { return m_before.empty() && !m_hasId; }
    [[nodiscard]] bool hasId() const { return m_hasId; }
    /// The id in a name that matches; empty if the pattern is one key.
    [[nodiscard]] std::optional<std::string_view> idIn(std::string_view name) const;
    [[nodiscard]] std::string nameFor(std::string_view id) const;
    /// For people: bytes that are not text are escaped.
    [[nodiscard]] std::string text() const;

    bool operator==(const KeyPattern&) const = default;

private:
    std::string m_before;
    std::string m_after;
    bool m_hasId = false;
    bool m_serialised = false;
};

/// Where a program keeps its cached values and its locks. An empty one is still to be learnt.
struct KeyPatterns {
    KeyPattern cache;
    KeyPattern lock;
};

/// The text of a name, also if Java serialised it, as Spring's RedisTemplate does by default.
std::string_view plainName(std::string_view name);
/// At most 120 bytes of a name, with `\xNN` for each byte that is not printable UTF-8.
std::string escapedName(std::string_view name);

} // namespace cachestorm
