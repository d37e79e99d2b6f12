#include "core/node/keys.h"

#include "core/text/words.h"

#include <fmt/format.h>

namespace cachestorm {

std::string Keys::value(KeyId key) const {
    return m_prefix + "product:" + fmt::to_string(raw(key));
}

std::string Keys::lock(KeyId key) const {
    return m_prefix + "lock:product:" + (key == KeyId::Global ? "all" : fmt::to_string(raw(key)));
}

std::string Keys::beside(std::string_view role, std::string_view name) const {
    return fmt::format("{}{}:{{{}}}", m_prefix, role, name);
}

std::optional<KeyId> Keys::lockNamed(std::string_view name) const {
    // The global lock has no number, which reads as its id, 0.
    const auto id = numberIn<std::uint64_t>(name.substr(name.rfind(':') + 1));
    return lock(KeyId{id}) == name ? std::optional(KeyId{id}) : std::nullopt;
}

const Command& Keys::get(KeyId key) {
    auto& [cachedKey, command] = m_recentGets[raw(key) & (m_recentGets.size() - 1)];
    if (cachedKey != key) {
        cachedKey = key;
        command = Command::of("GET", value(key));
    }
    return command;
}

} // namespace cachestorm
