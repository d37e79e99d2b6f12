#pragma once

#include "core/node/node.h"

#include <map>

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

/// One node as a lock in Redis knows it. A restarted node is a new client.
struct LockClient {
    std::string id; ///< A UUID.
    /// By lock and token, who took each re-entrant lock that has not been seen to go.
    std::map<std::pair<KeyId, std::string>, LockStatePtr> grants;
};

/// One request's state on one lock. Late replies and the watchdog keep it alive after the request
/// has ended.
struct LockState : std::enable_shared_from_this<LockState> {
    /// With no `thread` it has an owner of its own.
    LockState(Job& job, const std::shared_ptr<LockClient>& lockClient, ThreadId owningThread);

    /// Redis granted a try, for `ttl`.
    void noteGrant(Time sent, Duration ttl);
    /// The request is about to unlock, whether or not it has the lock.
    void letGo();
    /// Whether the lock is a thread's, and this job runs on another.
    [[nodiscard]] bool isStranger(const Job& job) const {
        return thread != ThreadId::None && thread != job.thread;
    }

    void note(LockEventKind kind) const;
    void noteReply(LockEventKind kind, int site, Time sent, Duration ttl = never) const;

    void believe();
    /// `why` is Unlocking, Abandoned or Crashed.
    void stopBelieving(LockEventKind why);
    /// Makes a job the one that works under the lock.
    void entrustTo(Job& job);

    /// Notes a command that may delete the lock, and what came of it: `deletion` if it replies 1.
    CommandObserver deleteObserver(int site, LockEventKind deletion);
    /// Notes the unlock of a re-entry, which leaves the key there unless it was lost in between.
    CommandObserver leavingObserver();
    /// Notes a command that replies 1 if it gave the holder's key a full lease again.
    CommandObserver renewObserver(int site);

    Node& node;
    HolderId id;
    KeyId key;
    RequestId request;
    std::string name;
    std::weak_ptr<LockClient> client;
    ThreadId thread;   ///< The owner, if a thread is.
    std::string token; ///< Names the owner in Redis.
    Duration lease;
    Duration ttlSeen = never; ///< At the last refusal, if the reply told.
    std::int64_t fence = 0;   ///< The fencing token of the grant; 0 if none was asked for.
    std::int64_t holds = 1;   ///< The owner's hold count, from the last grant.
    std::int64_t refusals = 0;
    /// Its thread still owned the lock from an earlier request, and so was granted it at once.
    bool reentered = false;
    LockStatePtr earlier; ///< That earlier request, if it is known.
    Job* worker = nullptr;
    bool believed = false;
    bool renewable = false; ///< It was granted with a lease, and with the watchdog on.
    bool watched = false;
};

/// Held by the code that should unlock. Destroying the handle does not unlock.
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
