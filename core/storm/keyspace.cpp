#include "core/storm/keyspace.h"

#include "core/locks/lock_state.h"
#include "core/storm/key_sweep.h"

namespace cachestorm {
namespace {

/// Redis notifies the run when the hot value is deleted, so the run's own deletes must be told from
/// those of other clients.
bool isWatchedDelete(KeyId key, DataEventKind effect) {
    return key == KeyId::Hot && effect != DataEventKind::MarkedExpired;
}

} // namespace

void Keyspace::noteSending(KeyId key, DataEventKind effect) {
    if (isWatchedDelete(key, effect)) {
        m_lab.deletes.deleting(m_lab.keys.value(key));
    }
}

void Keyspace::noteReply(KeyId key, DataEventKind effect, Time sent, const Reply& reply) {
    if (isAffirmative(reply)) {
        m_lab.recorder.note(DataEvent{.sent = sent, .key = key, .kind = effect});
    }
    if (isWatchedDelete(key, effect)) {
        m_lab.deletes.replied(m_lab.keys.value(key), isAffirmative(reply));
    }
}

void Keyspace::invalidate(KeyId key, const Invalidation& invalidation, ReplyCallback done) {
    noteSending(key, invalidation.effect);
    cache().send(invalidation.command,
                 [this, key, effect = invalidation.effect, sent = m_lab.recorder.tick(),
                  done = std::move(done)](const Reply& reply) {
                     noteReply(key, effect, sent, reply);
                     done(reply);
                 });
}

void Keyspace::expire(KeyId first, KeyId last, const Loop::Callback& done) {
    const Time sent = m_lab.recorder.tick();
    const auto invalidationFor = [this, now = m_lab.recorder.unixMs(sent)](KeyId key) {
        return invalidationOf(m_lab.settings, m_lab.keys.value(key), now);
    };
    const DataEventKind effect = invalidationFor(first).effect;
    const auto commandFor = [this, effect, invalidationFor](KeyId key) {
        noteSending(key, effect);
        return invalidationFor(key).command;
    };
    const auto onReply = [this, effect, sent](KeyId key, const Reply& reply) {
        noteReply(key, effect, sent, reply);
    };
    sweepKeys(cache(), {raw(first), raw(last), commandFor, onReply, done});
}

void Keyspace::evictValue(const Loop::Callback& done) {
    invalidate(KeyId::Hot,
               {Command::of("DEL", m_lab.keys.value(KeyId::Hot)), DataEventKind::Removed},
               [done](const Reply&) { done(); });
}

void Keyspace::evictLock(const Loop::Callback& done) {
    const KeyId key = lockKeyOf(KeyId::Hot, m_lab.settings);
    const std::string name = m_lab.keys.lock(key);
    const std::size_t sites = std::max<std::size_t>(m_clients.lockServers.size(), 1);
    const auto unanswered = std::make_shared<std::size_t>(sites);
    for (std::size_t site = 0; site < sites; ++site) {
        const LockEvent removed{.sent = m_lab.recorder.tick(),
                                .key = key,
                                .site = static_cast<std::uint8_t>(site),
                                .kind = LockEventKind::Removed};
        m_lab.deletes.deleting(name);
        Client& client =
            m_clients.lockServers.empty() ? *m_clients.cache : *m_clients.lockServers[site];
        client.send(Command::of("DEL", name),
                    [this, removed, name, unanswered, done](const Reply& reply) {
                        if (isAffirmative(reply)) {
                            m_lab.recorder.note(removed);
                        }
                        m_lab.deletes.replied(name, isAffirmative(reply));
                        if (--*unanswered == 0) {
                            done();
                        }
                    });
    }
}

} // namespace cachestorm
