#include "core/wire/key_pattern.h"

#include "core/text/message.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <fmt/format.h>

namespace cachestorm {
namespace {

/// Two bytes of length follow it.
constexpr std::string_view javaStringHeader{"\xac\xed\x00\x05t", 5};

/// Of the character that the text starts with; zero if it is a control or not UTF-8.
std::size_t printableLength(std::string_view text) {
    const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(text[index]); };
    if (byte(0) < 0x80) {
        return byte(0) >= 0x20 && byte(0) != 0x7f ? 1 : 0;
    }
    const auto length = static_cast<std::size_t>(std::countl_one(byte(0)));
    if (length < 2 || length > 4 || length > text.size()) {
        return 0;
    }
    unsigned code = byte(0) & (0x7fU >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((byte(i) & 0xc0U) != 0x80) {
            return 0;
        }
        code = (code << 6U) | (byte(i) & 0x3fU);
    }
    constexpr unsigned least[] = {0xa0, 0x800, 0x10000};
    const bool isCharacter = code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
    return code >= least[length - 2] && isCharacter ? length : 0;
}

} // namespace

std::string_view plainName(std::string_view name) {
    const std::size_t skipped = javaStringHeader.size() + 2;
    return name.size() > skipped && name.starts_with(javaStringHeader) ? name.substr(skipped)
                                                                       : name;
}

std::string escapedName(std::string_view name) {
    constexpr std::size_t longest = 120;
    std::string text;
    while (!name.empty() && text.size() < longest) {
        const std::size_t length = printableLength(name);
        text += length > 0 ? std::string(name.substr(0, length))
                           : fmt::format("\\x{:02x}", static_cast<unsigned char>(name[0]));
        name.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return name.empty() ? text : text + "…";
}

KeyPattern::KeyPattern(std::string_view name, std::string_view id)
    : m_hasId(!id.empty()), m_serialised(plainName(name).size() != name.size()) {
    name = plainName(name);
    const auto start = m_hasId ? static_cast<std::size_t>(id.data() - name.data()) : name.size();
    assert(start + id.size() <= name.size());
    m_before = name.substr(0, start);
    m_after = name.substr(start + id.size());
}

KeyPattern KeyPattern::parse(std::string_view text) {
    const std::string_view mark = text.find("{id}") == std::string_view::npos ? "*" : "{id}";
    const std::size_t start = plainName(text).find(mark);
    if (text.find(mark) != text.rfind(mark)) {
        throw badInput(
            Message::tr("The pattern \"%1\" may have only one {id} or *, as in product:{id}.")
                .arg(escapedName(text)));
    }
    return {text,
            start == std::string_view::npos ? "" : plainName(text).substr(start, mark.size())};
}

std::optional<std::string_view> KeyPattern::idIn(std::string_view name) const {
    name = plainName(name);
    const std::size_t fixed = m_before.size() + m_after.size();
    if (empty() || (m_hasId ? name.size() <= fixed : name.size() != fixed) ||
        !name.starts_with(m_before) || !name.ends_with(m_after)) {
        return {};
    }
    return name.substr(m_before.size(), name.size() - fixed);
}

std::string KeyPattern::nameFor(std::string_view id) const {
    std::string name = m_before + std::string(m_hasId ? id : "") + m_after;
    if (!m_serialised) {
        return name;
    }
    return std::string(javaStringHeader) + static_cast<char>(name.size() >> 8U) +
           static_cast<char>(name.size() & 0xffU) + name;
}

std::string KeyPattern::text() const {
    return escapedName(plainName(nameFor("{id}")));
}

} // namespace cachestorm
