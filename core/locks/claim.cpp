#include "core/locks/claim.h"

#include <fmt/format.h>

namespace cachestorm {

LockClaim::LockClaim(Ledger& books, Job& job, const std::string& client)
    : ledger(books), node(*job.node), id(HolderId{++books.claims}),
      key(lockKeyOf(job.key, job.settings())), request(job.request),
      name(job.environment().keys.lock(key)), token(fmt::format("{}:{}", client, raw(request))),
      lease(std::chrono::round<std::chrono::milliseconds>(job.settings().lock.lease)),
      worker(&job) {}

void LockClaim::note(LockEventKind kind) const {
    noteReply(kind, 0, node.environment().recorder.now());
}

void LockClaim::noteReply(LockEventKind kind, int site, Time sent, Duration ttl) const {
    node.environment().recorder.note(LockEvent{.sent = sent,
                                               .ttl = ttl,
                                               .key = key,
                                               .request = request,
                                               .holder = id,
                                               .node = node.id(),
                                               .site = static_cast<std::uint8_t>(site),
                                               .kind = kind});
}

void LockClaim::believe() {
    believed = true;
    entrustTo(*worker);
    note(LockEventKind::Acquired);
    if (key == lockKeyOf(KeyId::Hot, node.environment().settings)) {
        ledger.hotHolder = shared_from_this();
    }
}

void LockClaim::stopBelieving(LockEventKind why) {
    believed = false;
    note(why);
    // A watchdog knows nothing of the request, so it renews an abandoned lock too.
    if (why != LockEventKind::Abandoned) {
        watched = false;
        if (ledger.hotHolder.get() == this) {
            ledger.hotHolder.reset();
        }
    }
}

void LockClaim::entrustTo(Job& job) {
    worker = &job;
    job.heldLock = true;
    job.trail.keep();
}

Tap LockClaim::deleteTap(int site, LockEventKind deletion) {
    return {[self = shared_from_this(), site] {
                self->node.environment().witness.deleting(self->name);
                self->noteReply(LockEventKind::Deleting, site,
                                self->node.environment().recorder.tick());
            },
            [self = shared_from_this(), site, deletion](const Reply& reply, Time sent) {
                const bool deleted = isAffirmative(reply);
                if (!reply.failed()) {
                    self->noteReply(deleted ? deletion : LockEventKind::NotDeleted, site, sent);
                }
                Environment& environment = self->node.environment();
                // Redlock's servers are not watched, so no notification is due from them.
                environment.witness.replied(self->name, deleted && environment.lockServers.empty());
            }};
}

Tap LockClaim::renewTap(int site) {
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

Hold::~Hold() {
    if (!m_claim) {
        return;
    }
    if (m_claim->believed) {
        m_claim->stopBelieving(m_claim->node.live() ? LockEventKind::Abandoned
                                                    : LockEventKind::Crashed);
    }
    m_claim->worker = nullptr;
}

} // namespace cachestorm
