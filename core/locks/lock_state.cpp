#include "core/locks/lock_state.h"

#include <cassert>
#include <fmt/format.h>

namespace cachestorm {

LockState::LockState(Job& job, const std::string& client)
    : node(*job.node), id(job.app().holders.nextId()), key(lockKeyOf(job.key, job.settings())),
      request(job.request), name(job.app().keys.lock(key)),
      token(fmt::format("{}:{}", client, raw(request))),
      lease(std::chrono::round<std::chrono::milliseconds>(job.settings().lock.lease)),
      worker(&job) {}

void LockState::note(LockEventKind kind) const {
    noteReply(kind, 0, node.app().recorder.now());
}

void LockState::noteReply(LockEventKind kind, int site, Time sent, Duration ttl) const {
    node.app().recorder.note(LockEvent{.sent = sent,
                                       .ttl = ttl,
                                       .key = key,
                                       .request = request,
                                       .holder = id,
                                       .node = node.id(),
                                       .site = static_cast<std::uint8_t>(site),
                                       .kind = kind});
}

void LockState::believe() {
    assert(!believed && worker != nullptr);
    believed = true;
    entrustTo(*worker);
    AppContext& app = node.app();
    renewable = app.settings.lock.watchdog && app.settings.lockHasLease();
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
    return {[self = shared_from_this(), site] {
                self->node.app().deletes.deleting(self->name);
                self->noteReply(LockEventKind::Deleting, site, self->node.app().recorder.tick());
            },
            [self = shared_from_this(), site, deletion](const Reply& reply, Time sent) {
                const bool deleted = isAffirmative(reply);
                if (!reply.failed()) {
                    self->noteReply(deleted ? deletion : LockEventKind::NotDeleted, site, sent);
                }
                AppContext& app = self->node.app();
                // Redlock's servers are not watched, so no notification is due from them.
                app.deletes.replied(self->name, deleted && !app.settings.usesLockServers());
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
