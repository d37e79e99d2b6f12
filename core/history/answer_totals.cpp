#include "core/history/answer_totals.h"

#include <algorithm>

namespace cachestorm {

void AnswerTotals::add(const AnswerCount& answers) {
    const Time arrived = std::max(std::min(answers.arrived, answers.at), Time{});
    const auto window = static_cast<std::size_t>(arrived / windowLength);
    m_windows.resize(std::max(m_windows.size(), window + 1));
    m_blocks.resize((m_windows.size() / blockLength) + 1);
    m_windows[window].at(raw(answers.answerer)) += answers.count;
    m_blocks[window / blockLength].at(raw(answers.answerer)) += answers.count;
}

std::uint64_t AnswerTotals::sum(Answerer answerer, std::size_t first, std::size_t last) const {
    std::uint64_t total = 0;
    for (last = std::min(last, m_windows.size()); first < last;) {
        const bool wholeBlock = first % blockLength == 0 && first + blockLength <= last;
        total += (wholeBlock ? m_blocks[first / blockLength] : m_windows[first]).at(raw(answerer));
        first += wholeBlock ? blockLength : 1;
    }
    return total;
}

std::size_t AnswerTotals::bytesUsed() const {
    return (m_windows.capacity() + m_blocks.capacity()) * sizeof(Counts);
}

} // namespace cachestorm
