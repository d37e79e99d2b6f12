#pragma once

#include "core/history/bytes.h"
#include "core/history/records.h"
#include "core/history/vocabulary.h"

#include <deque>

namespace cachestorm {

/// Keeps the traces. Their summaries are always readable; their rows stay compressed until they are
/// needed.
class TraceStore {
public:
    /// The rows of consecutive traces.
    struct Block {
        std::size_t first = 0;
        std::string frame;
    };

    TraceStore() = default;
    /// From a recording. Blocks are in order, and the first starts at trace 0.
    TraceStore(std::deque<TraceSummary> summaries, std::vector<Block> blocks);

    void append(const Trace& trace);

    [[nodiscard]] const std::deque<TraceSummary>& summaries() const { return m_summaries; }
    /// None if a recording's block proves to be damaged.
    [[nodiscard]] std::vector<TraceRow> rows(std::size_t index) const;
    [[nodiscard]] std::vector<Block> blocks() const;
    [[nodiscard]] std::size_t bytesUsed() const;

private:
    std::deque<TraceSummary> m_summaries;
    std::vector<Block> m_sealed;
    ByteWriter m_open;
    std::size_t m_firstOpen = 0;
};

/// The rows of one trace, from its text in a block. Throws Damaged.
std::vector<TraceRow> readTraceRows(std::string_view bytes, const Vocabulary& vocabulary);

} // namespace cachestorm
