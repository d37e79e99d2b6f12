#pragma once

#include "core/wire/executed.h"

#include <functional>
#include <string_view>

namespace cachestorm {

/// Reads the lines of MONITOR, and joins each script to the commands that it called.
class MonitorParser {
public:
    /// It may move from the command.
    using Listener = std::function<void(Executed& command)>;
    enum class Line : std::uint8_t { Command, ScriptCall, Unreadable };

    explicit MonitorParser(Listener listener) : m_listener(std::move(listener)) {}

    /// One line, without its end.
    Line take(std::string_view line);
    /// Whether it holds a script back, since more of its calls may follow.
    [[nodiscard]] bool holdsScript() const { return m_holdsScript; }
    /// No more of them follow.
    void flush();

private:
    Listener m_listener;
    Executed m_line;
    Executed m_script;
    bool m_holdsScript = false;
    bool m_sawCommand = false;
    bool m_callsComeFirst = false; ///< As in some releases of Redis 6.
    std::vector<Words> m_earlyCalls;
};

} // namespace cachestorm
