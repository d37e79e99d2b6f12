#include "core/wire/resp_scanner.h"

#include "core/text/words.h"

#include <algorithm>

namespace cachestorm {
namespace {

/// More than Redis accepts, and too little to overflow a sum.
constexpr std::uint64_t largestRespCount = std::uint64_t{1} << 40U;

bool hasCount(char type) {
    return std::string_view("$*>%~=!|").find(type) != std::string_view::npos;
}

} // namespace

std::size_t RespScanner::scan(std::string_view bytes) {
    std::size_t at = 0;
    m_values = bytes.empty() ? m_values : std::max<std::uint64_t>(m_values, 1);
    while (at < bytes.size() && m_values > 0) {
        if (m_bulk > 0) {
            const auto skipped =
                static_cast<std::size_t>(std::min<std::uint64_t>(m_bulk, bytes.size() - at));
            at += skipped;
            m_bulk -= skipped;
            m_values -= m_bulk == 0 ? 1 : 0;
            continue;
        }
        if (!m_inLine) {
            m_inLine = true;
            m_type = bytes[at];
            m_number = 0;
            m_negative = false;
        }
        const std::size_t end = std::min(bytes.find('\n', at), bytes.size());
        for (const char character : hasCount(m_type) ? bytes.substr(at, end - at) : "") {
            m_negative = m_negative || character == '-';
            if (character >= '0' && character <= '9') {
                m_number = std::min((m_number * 10) + (character - '0'), largestRespCount);
            }
        }
        at = end;
        if (end < bytes.size()) {
            ++at;
            endLine();
        }
    }
    return at;
}

void RespScanner::endLine() {
    m_inLine = false;
    if (m_negative || !hasCount(m_type)) {
        --m_values;
    } else if (m_type == '$' || m_type == '=' || m_type == '!') {
        m_bulk = m_number + 2;
    } else {
        // Attributes stand before a value, and are none themselves.
        const std::uint64_t parts = m_type == '%' || m_type == '|' ? 2 * m_number : m_number;
        m_values = std::min(m_values + parts, largestRespCount) - (m_type == '|' ? 0 : 1);
    }
}

std::vector<std::string_view> leadingStrings(std::string_view message) {
    std::vector<std::string_view> strings;
    if (!message.starts_with('*') && !message.starts_with('>')) {
        return strings;
    }
    for (std::size_t at = message.find('\n');
         at < message.size() && message.substr(at + 1).starts_with('$');) {
        const auto length = numberIn<std::size_t>(message.substr(at + 2));
        const std::size_t lineEnd = message.find('\n', at + 1);
        if (lineEnd == std::string_view::npos || length >= message.size() - lineEnd) {
            break;
        }
        strings.push_back(message.substr(lineEnd + 1, length));
        at = lineEnd + length + 2;
    }
    return strings;
}

} // namespace cachestorm
