#include "core/storm/writer.h"

#include "core/locks/lock_state.h"
#include "core/node/known_script.h"
#include "core/storm/key_sweep.h"

namespace cachestorm {
namespace {

const KnownScript raiseVersionScript("raise-version", R"(
if tonumber(ARGV[1]) > tonumber(redis.call('GET', KEYS[1]) or 0) then
  redis.call('SET', KEYS[1], ARGV[1])
end)");

} // namespace

Writer::Writer(Lab& lab, Later later)
    : m_lab(lab), m_later(std::move(later)), m_clients(lab, false) {}

void Writer::write(KeyId key, const Loop::Callback& done) {
    m_lab.database.bump(key, [this, key, done](const QueryResult& result) {
        if (result.kind != QueryResult::Kind::Row) {
            done();
            return;
        }
        Recorder& recorder = m_lab.recorder;
        recorder.note(
            DataEvent{.key = key, .version = result.version, .kind = DataEventKind::Written});
        m_lab.callers.noteCommit(key, recorder.now());
        if (m_lab.settings.cache.guard != Guard::Version) {
            afterCommit(key, done);
            return;
        }
        m_clients.cache->send(Command::script(raiseVersionScript, 1, guardKeyOf(m_lab.keys, key),
                                              std::to_string(result.version)),
                              [this, key, done](const Reply&) { afterCommit(key, done); });
    });
}

void Writer::afterCommit(KeyId key, const Loop::Callback& done) {
    const Settings::Cache& cache = m_lab.settings.cache;
    if (cache.onWrite == OnWrite::None) {
        done();
        return;
    }
    invalidateAfterWrite(key, done);
    if (cache.onWrite == OnWrite::DoubleDelete) {
        m_later(cache.deleteDelay, [this, key] { invalidateAfterWrite(key, [] {}); });
    }
}

void Writer::invalidateAfterWrite(KeyId key, const Loop::Callback& done) {
    m_lab.recorder.note(DataEvent{.key = key, .kind = DataEventKind::Invalidating});
    expire(key, key, done);
}

void Writer::expire(KeyId first, KeyId last, const Loop::Callback& done) {
    apply(
        first, last,
        [this, now = m_lab.recorder.unixMs(m_lab.recorder.tick())](const std::string& name) {
            return invalidationOf(m_lab.settings, name, now);
        },
        done);
}

void Writer::evictValue(const Loop::Callback& done) {
    apply(
        KeyId::Hot, KeyId::Hot,
        [](const std::string& name) {
            return Invalidation{Command::of("DEL", name), DataEventKind::Removed};
        },
        done);
}

void Writer::apply(KeyId first, KeyId last,
                   const std::function<Invalidation(const std::string&)>& invalidationFor,
                   const Loop::Callback& done) {
    const DataEventKind effect = invalidationFor(m_lab.keys.value(first)).effect;
    const bool deletes = effect != DataEventKind::MarkedExpired;
    const auto commandFor = [this, deletes, invalidationFor](KeyId key) {
        const std::string name = m_lab.keys.value(key);
        if (deletes && key == KeyId::Hot) {
            m_lab.deletes.deleting(name);
        }
        return invalidationFor(name).command;
    };
    const auto onReply = [this, deletes, effect, sent = m_lab.recorder.tick()](KeyId key,
                                                                               const Reply& reply) {
        if (isAffirmative(reply)) {
            m_lab.recorder.note(DataEvent{.sent = sent, .key = key, .kind = effect});
        }
        if (deletes && key == KeyId::Hot) {
            m_lab.deletes.replied(m_lab.keys.value(key), isAffirmative(reply));
        }
    };
    sweepKeys(*m_clients.cache, {raw(first), raw(last), commandFor, onReply, done});
}

void Writer::evictLock(const Loop::Callback& done) {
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
