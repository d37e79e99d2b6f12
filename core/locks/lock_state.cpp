#include "core/locks/lock_state.h"

#include <cassert>
#include <fmt/format.h>

namespace cachestorm {

namespace {

/// Whether it is about the request itself, rather than about the key that it relies on.
bool concernsBelief(LockEventKind kind) {
    using enum LockEventKind;
    return kind == Reentered || kind == Unlocking || kind == Abandoned || kind == Crashed ||
           kind == BlockedSelf || kind == Unheard || kind == UnlockRefused;
}

/// Redisson's owners are numbers, and no thread has a negative one.
std::string tokenOf(const LockClient& client, ThreadId thread, HolderId holder, bool reentrant) {
    if (thread != ThreadId::None) {
        return fmt::format("{}:{}", client.id, raw(thread));
    }
    return fmt::format("{}:{}{}", client.id, reentrant ? "-" : "", raw(holder));
}

} // namespace

LockState::LockState(Job& job, const std::shared_ptr<LockClient>& lockClient, ThreadId owningThread)
    : node(*job.node), id(job.app().holders.nextId()), key(lockKeyOf(job.key, job.settings())),
      request(job.request), name(job.app().keys.lock(key)), client(lockClient),
      thread(owningThread),
      token(tokenOf(*lockClient, thread, id, job.settings().lockTraits().reentrant)),
      lease(std::chrono::round<std::chrono::milliseconds>(job.settings().lock.lease)),
      worker(&job) {}

void LockState::note(LockEventKind kind) const {
    noteReply(kind, 0, node.app().recorder.now());
}

void LockState::noteReply(LockEventKind kind, int site, Time sent, Duration ttl) const {
    const LockState& subject = earlier && !concernsBelief(kind) ? *earlier : *this;
    node.app().recorder.note(LockEvent{.sent = sent,
                                       .ttl = ttl,
                                       .key = key,
                                       .request = subject.request,
                                       .holder = subject.id,
                                       .node = node.id(),
                                       .site = static_cast<std::uint8_t>(site),
                                       .kind = kind});
}

void LockState::noteGrant(Time sent, Duration ttl) {
    reentered = holds > 1;
    earlier.reset();
    if (const auto alive = client.lock(); alive && thread != ThreadId::None) {
        LockStatePtr& first = alive->grants[{key, token}];
        if (reentered && first && first.get() != this) {
            earlier = first;
        } else {
            // The old key has gone, and its watchdog must not mistake the new key for it.
            if (first) {
                first->watched = false;
            }
            first = shared_from_this();
        }
    }
    noteReply(earlier ? LockEventKind::Extended : LockEventKind::Set, 0, sent, ttl);
}

void LockState::letGo() {
    if (believed) {
        stopBelieving(LockEventKind::Unlocking);
    }
}

void LockState::believe() {
    assert(!believed && worker != nullptr);
    believed = true;
    entrustTo(*worker);
    AppContext& app = node.app();
    // An owner has one watchdog, however often it enters.
    renewable =
        app.settings.lock.watchdog && app.settings.lockHasLease() && !(earlier && earlier->watched);
    if (earlier) {
        note(LockEventKind::Reentered);
        return;
    }
    noteReply(LockEventKind::Acquired, 0, app.recorder.now(), renewable ? lease : never);
    if (key == lockKeyOf(KeyId::Hot, app.settings)) {
        app.holders.noteGrant(id, node, *worker);
    }
}

void LockState::stopBelieving(LockEventKind why) {
    assert(believed);
    believed = false;
    note(why);
    // A watchdog knows nothing of the request, so it renews an abandoned lock too.
    if (why == LockEventKind::Abandoned) {
        node.app().holders.noteWorker(id, nullptr);
    } else {
        watched = false;
        node.app().holders.noteEnd(id);
    }
}

void LockState::entrustTo(Job& job) {
    worker = &job;
    node.app().holders.noteWorker(id, &job);
    job.heldLock = true;
    job.trace.keep();
}

CommandObserver LockState::deleteObserver(int site, LockEventKind deletion) {
    if (reentered) {
        return leavingObserver();
    }
    return {[self = shared_from_this(), site] {
                self->node.app().deletes.deleting(self->name);
                self->noteReply(LockEventKind::Deleting, site, self->node.app().recorder.tick());
            },
            [self = shared_from_this(), site, deletion](const Reply& reply, Time sent) {
                const bool deleted = isAffirmative(reply);
                if (!reply.failed()) {
                    self->noteReply(deleted ? deletion : LockEventKind::NotDeleted, site, sent);
                }
                if (const auto alive = self->client.lock(); alive && !reply.failed()) {
                    const auto grant = alive->grants.find({self->key, self->token});
                    if (grant != alive->grants.end() && grant->second == self) {
                        alive->grants.erase(grant);
                    }
                }
                AppContext& app = self->node.app();
                // Redlock's servers are not watched, so no notification is due from them.
                app.deletes.replied(self->name, deleted && !app.settings.usesLockServers());
            }};
}

CommandObserver LockState::leavingObserver() {
    DeleteTracker& deletes = node.app().deletes;
    return {[&deletes, lock = name] { deletes.deleting(lock); },
            [&deletes, self = shared_from_this()](const Reply& reply, Time sent) {
                const bool owner = reply.kind == Reply::Kind::Integer;
                if (!reply.failed()) {
                    self->noteReply(owner && reply.integer == 0 ? LockEventKind::Extended
                                                                : LockEventKind::NotOwner,
                                    0, sent, self->lease);
                }
                deletes.replied(self->name, owner && reply.integer == 1);
            }};
}

CommandObserver LockState::renewObserver(int site) {
    return {{}, [self = shared_from_this(), site](const Reply& reply, Time sent) {
                if (reply.failed()) {
                    return;
                }
                if (reply.integer == 1) {
                    self->noteReply(LockEventKind::Extended, site, sent, self->lease);
                } else if (self->watched) {
                    self->noteReply(LockEventKind::NotOwner, site, sent);
                }
            }};
}

LockHandle::~LockHandle() {
    if (!m_state) {
        return;
    }
    if (m_state->believed) {
        m_state->stopBelieving(m_state->node.live() ? LockEventKind::Abandoned
                                                    : LockEventKind::Crashed);
    }
    m_state->worker = nullptr;
}

} // namespace cachestorm
