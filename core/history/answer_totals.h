#pragma once

#include "core/history/slice.h"

namespace cachestorm {

/// Counts requests by the window of their arrival and by who answered them. Earlier counts can
/// change, because an answer is counted in the window in which its request arrived.
class AnswerTotals {
public:
    void add(const AnswerCount& answers);
    /// Over the windows from `first` up to `last`.
    [[nodiscard]] std::uint64_t sum(Answerer answerer, std::size_t first, std::size_t last) const;
    [[nodiscard]] std::size_t bytesUsed() const;

private:
    static constexpr std::size_t blockLength = 64;
    using Counts = std::array<std::uint32_t, countOf<Answerer>>;

    std::vector<Counts> m_windows;
    std::vector<Counts> m_blocks;
};

} // namespace cachestorm
