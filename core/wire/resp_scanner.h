#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace cachestorm {

/// Finds where each message of RESP2 or RESP3 ends, and keeps none of its bytes. A line of no
/// known type is a message, as an inline command is.
class RespScanner {
public:
    /// How many of these bytes belong to the current message. It is at least one of any.
    std::size_t scan(std::string_view bytes);
    /// Whether the next byte starts a message.
    [[nodiscard]] bool atStart() const { return m_values == 0; }

private:
    void endLine();

    std::uint64_t m_values = 0; ///< Still to come, at any depth, with the current one.
    std::uint64_t m_bulk = 0;   ///< Bytes still to skip.
    std::uint64_t m_number = 0;
    char m_type = 0;
    bool m_inLine = false;
    bool m_negative = false;
};

/// The whole strings at the front of an array or a push. Empty for any other message.
std::vector<std::string_view> leadingStrings(std::string_view message);

} // namespace cachestorm
