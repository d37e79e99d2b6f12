#pragma once

#include "core/history/header.h"
#include "core/node/recorder.h"
#include "core/text/message.h"
#include "core/wire/executed.h"
#include "core/wire/key_pattern.h"
#include "core/wire/lock_reader.h"
#include "core/wire/seen_step.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace cachestorm {

/// Turns the commands that Redis executed into a history's records. It judges effects: a lock is a
/// key that is created only if absent, renewed and deleted, whichever library or script does it.
/// It notes locks, fills and names, and with `fillsAreQueries` also queries.
class Recogniser {
public:
    struct Options {
        KeyPatterns patterns; ///< What is empty is learnt.
        /// True if Redis began empty and `expired` is called, as behind the proxy.
        bool seesEverything = true;
        /// False if somebody else sees the database and notes the queries.
        bool fillsAreQueries = true;
        /// Numbers the id in a key's name. Without it ids are numbered as they come, from 1.
        std::function<std::optional<KeyId>(std::string_view id)> keyOf;
    };

    using Holder = LockHolder;

    explicit Recogniser(Options options);
    ~Recogniser();

    /// An id that the program is being asked for. It shows which part of a name is the id.
    void expectId(std::string id);
    /// Given, or else the best so far. One that is known when recording starts no longer changes.
    [[nodiscard]] KeyPatterns patterns() const;

    /// Until then, and after null, it follows the keys and learns, and notes nothing. It may be
    /// called again for another history.
    void recordInto(Recorder* recorder);
    /// Called from inside `take`, after the step's records. Also while nothing is recorded.
    void onStep(std::function<void(const SeenStep&)> listener);

    /// `node` is None for a client that is not the program: its deletes are noted as Removed.
    /// Redis acted at most `age` ago.
    void take(const Executed& command, NodeId node, Duration age = {});
    /// For a log: shows it each command some time before `take` does, at the same address. What
    /// comes later tells the patterns, and whether a doubtful try for a lock succeeded.
    void foresee(const Executed& command);
    /// For a log: see LockReader.
    std::vector<LockEvent> forgetHoldersBefore(Time limit);
    [[nodiscard]] Time earliestEnd() const;
    /// Redis said that this key ran out.
    void expired(int database, std::string_view name);
    /// Redis was killed, with every key. Notes Wiped.
    void wiped();
    /// The node's process was killed. Notes Crashed for its holders.
    void crashed(NodeId node);
    /// A holder that has lost its key has done its work, but its unlock cannot reach Redis.
    void finished(RequestId holder);

    /// Oldest grant first.
    [[nodiscard]] std::vector<Holder> holders() const;
    [[nodiscard]] const LockHabits& habits() const;
    /// For Recorder::Probes: the program's commands so far.
    [[nodiscard]] std::uint64_t commands() const;
    /// Sets `globalLock`, and adds to `unobserved` what the commands cannot tell. Call it once the
    /// patterns are known, and again at the end, when the doubts are.
    void describe(HistoryHeader& header) const;
    /// What whoever reads the results must know: the keys taken, and what could not be told.
    [[nodiscard]] std::vector<Message> notices() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

} // namespace cachestorm
