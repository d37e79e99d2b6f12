#include "core/wire/monitor_parser.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace cachestorm {
namespace {

// These bound the memory that one command takes.
constexpr std::size_t longestWord = 1024;
constexpr std::size_t mostWords = 4096;
constexpr std::size_t mostCalls = 1024;

/// Takes a number and the text after it from the front of the line.
template <typename Number>
bool takeNumberAnd(std::string_view& line, Number& number, std::string_view next) {
    const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), number);
    line.remove_prefix(static_cast<std::size_t>(end - line.data()));
    if (error != std::errc() || !line.starts_with(next)) {
        return false;
    }
    line.remove_prefix(next.size());
    return true;
}

/// Takes what follows a backslash.
char takeEscaped(std::string_view& line) {
    constexpr std::string_view letters = "nrtab";
    constexpr std::string_view meanings = "\n\r\t\a\b";
    const char letter = line.front();
    if (unsigned char byte = 0; letter == 'x' && line.size() >= 3) {
        std::from_chars(line.data() + 1, line.data() + 3, byte, 16);
        line.remove_prefix(3);
        return static_cast<char>(byte);
    }
    line.remove_prefix(1);
    const std::size_t known = letters.find(letter);
    return known == std::string_view::npos ? letter : meanings[known];
}

/// Takes a word and its closing quote. False if the line ends first.
bool takeQuoted(std::string_view& line, std::string& word) {
    word.clear();
    for (;;) {
        const auto plain = static_cast<std::size_t>(
            std::ranges::find_if(
                line, [](char character) { return character == '"' || character == '\\'; }) -
            line.begin());
        word.append(line.data(), std::min(plain, longestWord - word.size()));
        if (plain == line.size() || (line[plain] == '\\' && plain + 1 == line.size())) {
            return false;
        }
        const bool ends = line[plain] == '"';
        line.remove_prefix(plain + 1);
        if (ends) {
            return true;
        }
        if (const char character = takeEscaped(line); word.size() < longestWord) {
            word += character;
        }
    }
}

/// 1700000000.123456 [0 127.0.0.1:50312] "GET" "product:1"
bool readMonitorLine(std::string_view line, Executed& command) {
    std::uint32_t seconds = 0;
    std::uint32_t micros = 0;
    line.remove_prefix(line.starts_with('+') ? 1 : 0);
    if (!takeNumberAnd(line, seconds, ".") || !takeNumberAnd(line, micros, " [") ||
        micros >= 1'000'000 || !takeNumberAnd(line, command.database, " ")) {
        return false;
    }
    const std::size_t clientEnd = line.find("] \"");
    if (clientEnd > longestWord) {
        return false;
    }
    command.unixMicros = (std::int64_t{seconds} * 1'000'000) + micros;
    command.client = line.substr(0, clientEnd);
    command.calls.clear();
    line.remove_prefix(clientEnd + 1);
    std::size_t count = 0;
    for (; line.starts_with(" \"") && count < mostWords; ++count) {
        line.remove_prefix(2);
        if (!takeQuoted(line, count < command.words.size() ? command.words[count]
                                                           : command.words.emplace_back())) {
            return false;
        }
    }
    command.words.resize(count);
    for (char& letter : command.words.front()) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return count == mostWords || line.find_first_not_of(' ') == std::string_view::npos;
}

} // namespace

MonitorParser::Line MonitorParser::take(std::string_view line) {
    if (!readMonitorLine(line, m_line)) {
        return Line::Unreadable;
    }
    if (m_line.client == "lua") {
        m_callsComeFirst = m_callsComeFirst || (!m_holdsScript && m_sawCommand);
        std::vector<Words>& calls = m_holdsScript ? m_script.calls : m_earlyCalls;
        if (calls.size() < mostCalls) {
            calls.push_back(m_line.words);
        }
        return Line::ScriptCall;
    }
    flush();
    m_sawCommand = true;
    if (m_line.isScript() && !m_callsComeFirst) {
        std::swap(m_script, m_line);
        m_holdsScript = true;
    } else {
        if (m_line.isScript()) {
            m_line.calls.swap(m_earlyCalls);
        }
        m_listener(m_line);
    }
    m_earlyCalls.clear();
    return Line::Command;
}

void MonitorParser::flush() {
    if (std::exchange(m_holdsScript, false)) {
        m_listener(m_script);
    }
}

} // namespace cachestorm
