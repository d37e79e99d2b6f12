#include "core/wire/proxy_filters.h"

#include "core/redis/command.h"
#include "core/text/words.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace cachestorm {
namespace {

/// No login is longer.
constexpr std::size_t longestLogin = 4096;
/// Enough for an error's text, or the first word of an array.
constexpr std::size_t replyStartLength = 256;

/// A quick test, which spares nearly every command the real one.
bool mayBeLogin(std::string_view command) {
    if (!command.starts_with('*')) {
        return true;
    }
    command.remove_prefix(std::min(command.find('\n'), command.size()));
    const auto agrees = [command](std::string_view start) {
        return start.starts_with(command.substr(0, start.size()));
    };
    return agrees("\n$4\r\nA") || agrees("\n$4\r\na") || agrees("\n$5\r\nH") || agrees("\n$5\r\nh");
}

std::vector<std::string_view> wordsOfCommand(std::string_view command) {
    if (command.starts_with('*')) {
        return leadingStrings(command);
    }
    std::vector<std::string_view> words;
    for (command = trimmed(command); !command.empty();) {
        words.push_back(command.substr(0, command.find(' ')));
        command = trimmed(command.substr(words.back().size()));
    }
    return words;
}

/// Clients send these to find out what the server has, and go on without.
bool isRoutineError(std::string_view text) {
    return text.starts_with("NOSCRIPT") || text.starts_with("NOPROTO") ||
           text.starts_with("ERR unknown subcommand") || text.starts_with("ERR Unknown subcommand");
}

} // namespace

void CommandFilter::pass(std::string_view bytes, std::string& out) {
    while (!bytes.empty()) {
        const std::string_view part = bytes.substr(0, m_scanner.scan(bytes));
        bytes.remove_prefix(part.size());
        const bool ends = m_scanner.atStart();
        if (m_passing) {
            out += part;
        } else if (ends && m_start.empty()) {
            passWhole(part, out);
        } else {
            m_start += part;
            m_passing = m_start.size() > longestLogin || !mayBeLogin(m_start);
            if (m_passing) {
                out += std::exchange(m_start, {});
            } else if (ends) {
                passWhole(std::exchange(m_start, {}), out);
            }
        }
        m_passing = m_passing && !ends;
    }
}

void CommandFilter::passWhole(std::string_view command, std::string& out) const {
    if (command.size() <= longestLogin && mayBeLogin(command)) {
        std::vector<std::string_view> words = wordsOfCommand(command);
        const std::string name = words.empty() ? "" : folded(words[0]);
        if (name == "auth" && (words.size() == 2 || words.size() == 3)) {
            out += Command::of("AUTH", m_user.name, m_user.password).wire();
            return;
        }
        for (std::size_t i = 2; name == "hello" && i + 2 < words.size(); i += 2) {
            if (folded(words[i]) == "auth") {
                words[i + 1] = m_user.name;
                words[i + 2] = m_user.password;
                out += Command::fromWords(words).wire();
                return;
            }
        }
    }
    out += command;
}

void ReplyFilter::pass(std::string_view bytes, bool dropsMessages, const ErrorListener& onError,
                       std::string& out) {
    while (!bytes.empty()) {
        std::string_view part = bytes.substr(0, m_scanner.scan(bytes));
        bytes.remove_prefix(part.size());
        const bool ends = m_scanner.atStart();
        if (m_fate == Fate::Open && m_start.empty() && part[0] != '-' && part[0] != '*' &&
            part[0] != '>') {
            m_fate = Fate::Passed;
        }
        if (m_fate == Fate::Passed) {
            out += part;
        } else if (m_fate == Fate::Open) {
            m_start += part;
            if (ends || m_start.size() >= replyStartLength) {
                const std::string_view start =
                    std::string_view(m_start).substr(0, replyStartLength);
                if (start[0] == '-' && onError && !isRoutineError(start.substr(1))) {
                    // What follows this phrase repeats the program's arguments.
                    onError(trimmed(start.substr(1, start.find(", with args") - 1)));
                }
                const std::vector<std::string_view> words = leadingStrings(start);
                const std::string_view first = words.empty() ? "" : words[0];
                m_subscribed = m_subscribed || first == "subscribe" || first == "psubscribe" ||
                               first == "ssubscribe";
                const bool isMessage = m_subscribed && (first == "message" || first == "pmessage" ||
                                                        first == "smessage");
                m_fate = dropsMessages && isMessage ? Fate::Dropped : Fate::Passed;
                out += m_fate == Fate::Passed ? std::string_view(m_start) : "";
                m_start.clear();
            }
        }
        m_fate = ends ? Fate::Open : m_fate;
    }
}

} // namespace cachestorm
