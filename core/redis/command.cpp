#include "core/redis/command.h"

#include "core/text/words.h"

#include <boost/crc.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace cachestorm {
namespace {

void appendLength(fmt::memory_buffer& wire, char marker, std::size_t length) {
    const fmt::format_int digits(length);
    wire.push_back(marker);
    wire.append(digits.data(), digits.data() + digits.size());
    wire.append(std::string_view("\r\n"));
}

} // namespace

Script::Script(std::string scriptName, std::string scriptSource)
    : name(std::move(scriptName)), source(std::move(scriptSource)) {
    std::array<unsigned char, SHA_DIGEST_LENGTH> digest{};
    SHA1(reinterpret_cast<const unsigned char*>(source.data()), source.size(), digest.data());
    sha = fmt::format("{:02x}", fmt::join(digest, ""));
}

std::uint16_t slotOf(std::string_view key) {
    if (const auto open = key.find('{'); open != std::string_view::npos) {
        const auto close = key.find('}', open);
        if (close != std::string_view::npos && close > open + 1) {
            key = key.substr(open + 1, close - open - 1);
        }
    }
    boost::crc_xmodem_t crc;
    crc.process_bytes(key.data(), key.size());
    return crc.checksum() % slotCount;
}

// hiredis's formatter would take arrays of pointers and lengths, and allocate a second time.
Command::Command(WordSpan head, WordSpan tail, std::string_view key) : m_slot(slotOf(key)) {
    fmt::memory_buffer wire;
    appendLength(wire, '*', head.size() + tail.size());
    for (const WordSpan part : {head, tail}) {
        for (const std::string_view word : part) {
            appendLength(wire, '$', word.size());
            wire.append(word);
            wire.append(std::string_view("\r\n"));
        }
    }
    auto bytes = std::make_shared_for_overwrite<char[]>(wire.size());
    std::copy_n(wire.data(), wire.size(), bytes.get());
    m_wire = std::move(bytes);
    m_size = static_cast<std::uint32_t>(wire.size());
}

Command Command::fromWords(std::span<const std::string_view> words) {
    return {words, {}, words.size() > 1 ? words[1] : ""};
}

Command Command::fromScript(const Script& script, int keyCount,
                            std::span<const std::string_view> words) {
    const fmt::format_int count(keyCount);
    const std::string_view head[] = {"EVALSHA", script.sha, {count.data(), count.size()}};
    Command command(head, words, keyCount > 0 ? words[0] : "");
    command.m_script = &script;
    return command;
}

Command Command::withSource() const {
    const std::vector<std::string_view> all = words();
    const std::string_view head[] = {"EVAL", m_script->source};
    Command command(head, std::span(all).subspan(2), "");
    command.m_slot = m_slot;
    return command;
}

std::vector<std::string_view> Command::words() const {
    std::vector<std::string_view> found;
    std::string_view rest = wire();
    rest.remove_prefix(rest.find('\n') + 1);
    while (!rest.empty()) {
        const auto length = numberIn<std::size_t>(rest.substr(1));
        rest.remove_prefix(rest.find('\n') + 1);
        found.push_back(rest.substr(0, length));
        rest.remove_prefix(length + 2);
    }
    return found;
}

std::string Command::text() const {
    std::vector<std::string_view> all = words();
    if (m_script != nullptr) {
        all[1] = m_script->name;
    }
    return fmt::format("{}", fmt::join(all, " "));
}

std::string Command::scriptLine(std::size_t number) const {
    std::istringstream source(m_script != nullptr ? m_script->source : "");
    std::string line;
    while (number > 0 && std::getline(source, line)) {
        --number;
    }
    return std::string(trimmed(line));
}

} // namespace cachestorm
