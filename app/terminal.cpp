#include "app/terminal.h"

#include "core/servers/system.h"
#include "core/text/words.h"

#include <QRegularExpression>

#include <atomic>
#include <iostream>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

constexpr const char* eraseLine = "\r\x1b[K";

std::atomic<bool> interruptSeen = false;

void noteInterrupt(int /*signal*/) {
    interruptSeen = true;
}

} // namespace

void printResult(std::string_view text) {
    if (!(std::cout << text << std::flush)) {
        throw badInput(Message::tr("The results could not be written to standard output."));
    }
}

void tell(const Message& message) {
    std::cerr << printable(message.text()) << '\n';
}

std::string printable(std::string_view text) {
    static const QRegularExpression controls(R"([^\P{Cc}\n])");
    return QString::fromUtf8(text).replace(controls, " ").toStdString();
}

bool canAsk() {
    return isTerminal(stdin) && isTerminal(stderr);
}

bool ask(const Message& question) {
    std::cerr << question.text() << " [y/N] ";
    std::string answer;
    std::getline(std::cin, answer);
    return folded(answer) == "y" || folded(answer) == "yes";
}

void catchInterrupts() {
    handleRequestsToEnd(noteInterrupt);
}

bool wasInterrupted() {
    return interruptSeen;
}

ProgressLine::ProgressLine() : m_rewrites(isTerminal(stderr)) {}

ProgressLine::~ProgressLine() {
    if (m_rewrites) {
        std::cerr << eraseLine;
    }
}

void ProgressLine::show(const Message& message) {
    const auto now = std::chrono::steady_clock::now();
    if (message.empty() || now < m_due) {
        return;
    }
    m_due = now + (m_rewrites ? 100ms : 2000ms);
    const std::string text = printable(message.text());
    std::cerr << (m_rewrites ? eraseLine + text : text + '\n');
}

} // namespace cachestorm
