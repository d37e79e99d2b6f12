#pragma once

#include "core/node/node.h"

namespace cachestorm {

struct LockState;
using LockStatePtr = std::shared_ptr<LockState>;

/// The key of the lock that guards a row.
inline KeyId lockKeyOf(KeyId key, const Settings& settings) {
    return settings.lock.scope == LockScope::Global ? KeyId::Global : key;
}

/// OK, or 1.
inline bool isAffirmative(const Reply& reply) {
    return reply.kind == Reply::Kind::Status ||
           (reply.kind == Reply::Kind::Integer && reply.integer == 1);
}

/// One request's lock state on one lock. Late replies and the watchdog keep it beyond the request.
struct LockState : std::enable_shared_from_this<LockState> {
    LockState(Job& job, const std::string& client);

    void note(LockEventKind kind) const;
    void noteReply(LockEventKind kind, int site, Time sent, Duration ttl = never) const;

    void believe();
    /// `why` is Unlocking, Abandoned or Crashed.
    void stopBelieving(LockEventKind why);
    /// Makes a job the one that works under the lock.
    void entrustTo(Job& job);

    /// Notes a command that may delete the lock, and what came of it: `deletion` if it replies 1.
    CommandObserver deleteObserver(int site, LockEventKind deletion);
    /// Notes a command that replies 1 if it gave the holder's key a full lease again.
    CommandObserver renewObserver(int site);

    Node& node;
    HolderId id;
    KeyId key;
    RequestId request;
    std::string name;
    std::string token; ///< Unique to the request.
    Duration lease;
    Duration ttlSeen = never; ///< At the last refusal, if the reply told.
    std::int64_t fence = 0;   ///< The fencing token of the grant; 0 if none was asked for.
    Job* worker = nullptr;
    bool believed = false;
    bool renewable = false; ///< It was granted with a lease, and with the watchdog on.
    bool watched = false;
};

/// A lock state in the hands of the code that should unlock it. Dropping it unlocks nothing.
class LockHandle {
public:
    explicit LockHandle(LockStatePtr state) : m_state(std::move(state)) {}
    LockHandle(LockHandle&&) = default;
    ~LockHandle();

    [[nodiscard]] LockState& state() const { return *m_state; }

private:
    LockStatePtr m_state;
};

} // namespace cachestorm
