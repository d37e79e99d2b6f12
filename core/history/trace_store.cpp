#include "core/history/trace_store.h"

#include <algorithm>

namespace cachestorm {
namespace {

constexpr std::size_t traceBlockBytes = std::size_t{64} << 10;

std::vector<TraceRow> rowsInBlock(std::string_view block, std::size_t skipped) {
    ByteReader traces(block);
    for (; skipped > 0; --skipped) {
        traces.text();
    }
    return readTraceRows(traces.text(), Vocabulary::ofEnums());
}

} // namespace

std::vector<TraceRow> readTraceRows(std::string_view bytes, const Vocabulary& vocabulary) {
    std::vector<TraceRow> rows;
    for (ByteReader reader(bytes); !reader.atEnd();) {
        TraceRow& row = rows.emplace_back();
        row.step = vocabulary.valueAt<Step>(reader.number());
        row.start = reader.time();
        const Duration length = reader.time();
        row.end = length == never || row.start == never ? never : row.start + length;
        row.command = reader.text();
        row.reply = reader.text();
        row.omittedBefore = reader.number<std::uint32_t>();
        if (!vocabulary.values<RowResult>().empty()) {
            row.result = vocabulary.valueAt<RowResult>(reader.number());
        }
    }
    return rows;
}

TraceStore::TraceStore(std::deque<TraceSummary> summaries, std::vector<Block> blocks)
    : m_summaries(std::move(summaries)), m_sealed(std::move(blocks)),
      m_firstOpen(m_summaries.size()) {}

void TraceStore::append(const Trace& trace) {
    ByteWriter writer;
    for (const TraceRow& row : trace.rows) {
        writer.number(raw(row.step));
        writer.time(row.start);
        writer.time(row.end == never ? never : row.end - row.start);
        writer.text(row.command);
        writer.text(row.reply);
        writer.number(row.omittedBefore);
        writer.number(raw(row.result));
    }
    m_open.text(writer.bytes());
    m_summaries.push_back(trace.summary);
    if (m_open.bytes().size() >= traceBlockBytes) {
        m_sealed.push_back({m_firstOpen, compress(m_open.bytes())});
        m_open = {};
        m_firstOpen = m_summaries.size();
    }
}

std::vector<TraceRow> TraceStore::rows(std::size_t index) const {
    try {
        if (index >= m_firstOpen) {
            return rowsInBlock(m_open.bytes(), index - m_firstOpen);
        }
        const Block& block =
            *std::prev(std::ranges::upper_bound(m_sealed, index, {}, &Block::first));
        return rowsInBlock(decompress(block.frame), index - block.first);
    } catch (const Damaged&) {
        return {};
    }
}

std::vector<TraceStore::Block> TraceStore::blocks() const {
    std::vector<Block> all = m_sealed;
    if (m_firstOpen < m_summaries.size()) {
        all.push_back({m_firstOpen, compress(m_open.bytes())});
    }
    return all;
}

std::size_t TraceStore::bytesUsed() const {
    std::size_t bytes = (m_summaries.size() * sizeof(TraceSummary)) + m_open.bytes().capacity();
    for (const Block& block : m_sealed) {
        bytes += sizeof block + block.frame.size();
    }
    return bytes;
}

} // namespace cachestorm
