#pragma once

#include "core/history/records.h"
#include "core/redis/command.h"
#include "core/redis/reply.h"

namespace cachestorm {

/// The steps of one job, kept cheaply until it is known whether anyone will want them.
class TraceBuilder {
public:
    /// Starts a step, which lasts until `end`.
    void begin(Step step, Time now, Command command = {});
    void end(Time now, std::string reply = {});
    void end(Time now, const Reply& reply);
    /// A step that is over.
    void add(Step step, Time start, Time end, Command command = {}, std::string reply = {});
    /// What another job did on this one's behalf, beside the step under way: a renewal.
    void append(const TraceBuilder& other);

    /// Marks the trace as one that will be recorded in the history.
    void keep() { m_kept = true; }
    [[nodiscard]] bool kept() const { return m_kept; }

    /// The step under way, or else the last. The first read may have no row.
    [[nodiscard]] Step currentStep() const;
    /// `query` is the statement of a Query step.
    [[nodiscard]] std::vector<TraceRow> rows(const std::string& query) const;
    void clear();

private:
    struct Row {
        Step step;
        std::uint32_t omittedBefore;
        Time start;
        Time end;
        Command command;
        std::string reply;
        RowResult result = RowResult::Other;
    };

    Row* openRow();

    std::vector<Row> m_rows;
    bool m_kept = false;
};

} // namespace cachestorm
