#include "core/node/trace_builder.h"

#include <algorithm>

namespace cachestorm {
namespace {

/// A waiter that may yet win the lock needs only its first read and its last try.
constexpr std::size_t rowsInCase = 4;
constexpr std::size_t rowsKept = 96;

} // namespace

void TraceBuilder::begin(Step step, Time now, Command command) {
    add(step, now, never, std::move(command));
}

TraceBuilder::Row* TraceBuilder::openRow() {
    const auto open = std::ranges::find(m_rows.rbegin(), m_rows.rend(), never, &Row::end);
    return open == m_rows.rend() ? nullptr : &*open;
}

void TraceBuilder::end(Time now, std::string reply) {
    if (Row* open = openRow()) {
        open->end = now;
        open->reply = std::move(reply);
    }
}

void TraceBuilder::end(Time now, const Reply& reply) {
    if (Row* open = openRow();
        open != nullptr && (reply.failed() || reply.kind == Reply::Kind::Text)) {
        open->result = reply.failed() ? RowResult::Error : RowResult::Value;
    }
    end(now, reply.describe());
}

Step TraceBuilder::currentStep() const {
    if (const auto open = std::ranges::find(m_rows, never, &Row::end); open != m_rows.end()) {
        return open->step;
    }
    const bool pastFirstRead = !m_rows.empty() && m_rows.back().step != Step::AwaitThread &&
                               m_rows.back().step != Step::CheckBloom &&
                               m_rows.back().step != Step::AskAgain &&
                               m_rows.back().step != Step::ReadLocal;
    return pastFirstRead ? m_rows.back().step : Step::ReadCache;
}

void TraceBuilder::add(Step step, Time start, Time end, Command command, std::string reply) {
    const std::size_t most = m_kept ? rowsKept : rowsInCase;
    if (m_rows.size() >= most) {
        auto dropped = m_rows.begin() + static_cast<std::ptrdiff_t>(most / 4);
        if (dropped->end == never) {
            ++dropped;
        }
        std::next(dropped)->omittedBefore += dropped->omittedBefore + 1;
        m_rows.erase(dropped);
    }
    m_rows.reserve(rowsInCase);
    m_rows.push_back({step, 0, start, end, std::move(command), std::move(reply)});
}

void TraceBuilder::append(const TraceBuilder& other) {
    for (const Row& row : other.m_rows) {
        add(row.step, row.start, row.end, row.command, row.reply);
        m_rows.back().result = row.result;
    }
}

std::vector<TraceRow> TraceBuilder::rows(const std::string& query) const {
    std::vector<TraceRow> rows;
    rows.reserve(m_rows.size());
    for (const Row& row : m_rows) {
        rows.push_back(
            {row.step, row.start, row.end, {}, row.reply, row.omittedBefore, row.result});
        if (row.command) {
            rows.back().command = row.command.text();
        } else if (row.step == Step::Query) {
            rows.back().command = query;
        }
    }
    std::ranges::stable_sort(rows, {}, &TraceRow::start);
    return rows;
}

void TraceBuilder::clear() {
    m_rows.clear();
    m_kept = false;
}

} // namespace cachestorm
