#pragma once

#include "core/text/message.h"

#include <chrono>
#include <string_view>

namespace cachestorm {

/// To standard output. Throws Error if it cannot be written.
void printResult(std::string_view text);
/// One line to standard error.
void tell(const Message& message);
/// Without control characters, by which a stranger's file could steer the terminal.
std::string printable(std::string_view text);

[[nodiscard]] bool canAsk();
/// Whether the user answers yes.
bool ask(const Message& question);

/// From now on SIGINT, SIGTERM and SIGHUP only make wasInterrupted() true.
void catchInterrupts();
[[nodiscard]] bool wasInterrupted();

/// Progress on standard error: one line rewritten on a terminal, a line now and then in a log.
class ProgressLine {
public:
    ProgressLine();
    ~ProgressLine();
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;

    void show(const Message& message);

private:
    bool m_rewrites;
    std::chrono::steady_clock::time_point m_due;
};

} // namespace cachestorm
