#pragma once

#include "core/scenario/ids.h"
#include "core/text/units.h"

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cachestorm {

/// A Lua script. It must outlive every command made from it.
struct Script {
    Script(std::string name, std::string source);

    std::string name;
    std::string source;
    std::string sha;
};

inline constexpr std::uint16_t slotCount = 16384;
/// A key's slot in a Cluster.
std::uint16_t slotOf(std::string_view key);

/// A command in wire form: made once, then cheap to copy and to send again.
class Command {
public:
    Command() = default;

    /// The second word, if there is one, is the key that routes it.
    template <typename... Words> static Command of(const Words&... words) {
        const std::string_view all[] = {words...};
        return fromWords(all);
    }
    static Command fromWords(std::span<const std::string_view> words);

    /// EVALSHA with `keyCount` keys and then the arguments; the first key routes it.
    template <typename... Words>
    static Command script(const Script& script, int keyCount, const Words&... words) {
        const std::string_view all[] = {words...};
        return fromScript(script, keyCount, all);
    }
    static Command fromScript(const Script& script, int keyCount,
                              std::span<const std::string_view> words);

    /// For people: the words, with a script's name in place of its hash.
    [[nodiscard]] std::string text() const;
    /// A line of its script, counted from 1; empty if there is none.
    [[nodiscard]] std::string scriptLine(std::size_t number) const;

    explicit operator bool() const { return m_wire != nullptr; }

    [[nodiscard]] std::string_view wire() const { return {m_wire.get(), m_size}; }
    [[nodiscard]] std::uint16_t slot() const { return m_slot; }
    [[nodiscard]] bool runsScript() const { return m_script != nullptr; }
    /// The same script call as EVAL, for a server that does not have the script.
    [[nodiscard]] Command withSource() const;

private:
    using WordSpan = std::span<const std::string_view>;

    Command(WordSpan head, WordSpan tail, std::string_view key);
    [[nodiscard]] std::vector<std::string_view> words() const;

    std::shared_ptr<const char[]> m_wire;
    const Script* m_script = nullptr;
    std::uint32_t m_size = 0;
    std::uint16_t m_slot = 0;
};

} // namespace cachestorm
