#pragma once

#include "core/analysis/analysis.h"

#include <QString>

namespace cachestorm {

/// A request, or a writer, with a lifeline of its own.
struct SequenceActor {
    QString name;   ///< "A"
    QString detail; ///< "node 1"
    RequestId request{};
    NodeId node{};
    std::vector<LockSpan> locks;
    std::vector<TimeRange> queries;
    std::vector<TimeRange> stops; ///< When it was paused or hung.
};

/// Where a step's arrow ends. `None` is a note across the diagram, such as an expiry or a pause.
enum class SequenceTarget : std::uint8_t { None, Redis, Database, Caller };

/// A row of one of the history's traces.
struct TracePosition {
    std::size_t trace = 0;
    std::size_t row = 0;
};

struct SequenceStep {
    Time at{};
    std::optional<std::size_t> actor; ///< None for what no actor did.
    SequenceTarget target = SequenceTarget::None;
    QString command; ///< As recorded, or a note's words.
    QString reply;
    QString shortCommand; ///< With values cut short, and a lock's value as its owner's letter.
    QString shortReply;
    QString caption; ///< "A deletes the lock. But it is B's lock now."
    QString remark;  ///< A second, smaller sentence; may be empty.
    bool harmful = false;
    bool changesLock = false;
    std::optional<TracePosition> position; ///< Where the actor's code is, if it has a trace.
};

/// Who had the lock in Redis, and until when it was to live.
struct SequenceLease {
    TimeRange during;
    Time deadline = never;
    std::optional<std::size_t> actor; ///< None for a request that is not in the diagram.
    bool cutShort = false;            ///< It ended in a wrong delete or a loss.
};

/// Two steps of one actor that were meant as one, with others in between.
struct SequenceGap {
    std::size_t first = 0;
    std::size_t last = 0;
    QString label;
};

/// What a few requests did to one key, step by step. It holds copies, in the current language.
struct Sequence {
    std::vector<SequenceActor> actors;
    std::vector<SequenceStep> steps; ///< In time order; empty if there is nothing to show.
    std::vector<SequenceLease> leases;
    std::vector<SequenceGap> gaps;
    QString lockName;        ///< Empty if no lock in Redis is involved.
    std::size_t keyStep = 0; ///< The step that does the harm, or else the last.
};

/// The requests that the finding names, and those that they harmed or that followed them.
Sequence sequenceOf(const Analysis& analysis, const Finding& finding);

/// The first few requests that took the key's lock, queried or wrote within the range. For a
/// variant in which nothing went wrong, pass the evidence of the variant in which something did.
Sequence sequenceOf(const Analysis& analysis, TimeRange range, KeyId key = KeyId::Hot);

} // namespace cachestorm
