#include "core/storm/writer.h"

#include "core/node/known_script.h"
#include "core/storm/key_sweep.h"
#include "core/strategies/fill_stage.h"

namespace cachestorm {
namespace {

const KnownScript markExpiredScript("mark-expired", R"(
local value = redis.call('GET', KEYS[1])
local stamp = value and string.match(value, '"expireAt":(%d+)')
if not stamp then return 0 end
if tonumber(stamp) > tonumber(ARGV[1]) then
  redis.call('SET', KEYS[1], (string.gsub(value, '"expireAt":%d+', '"expireAt":' .. ARGV[1])))
end
return 1)");

const KnownScript raiseVersionScript("raise-version", R"(
if tonumber(ARGV[1]) > tonumber(redis.call('GET', KEYS[1]) or 0) then
  redis.call('SET', KEYS[1], ARGV[1])
end)");

} // namespace

Writer::Writer(Environment& environment, Later later)
    : m_environment(environment), m_later(std::move(later)), m_clients(environment, false) {}

void Writer::write(KeyId key, const Loop::Callback& done) {
    m_environment.database.bump(key, [this, key, done](const QueryResult& result) {
        if (result.kind != QueryResult::Kind::Row) {
            done();
            return;
        }
        Recorder& recorder = m_environment.recorder;
        recorder.note(
            DataEvent{.key = key, .version = result.version, .kind = DataEventKind::Written});
        m_environment.callers.noteCommit(key, recorder.now());
        if (m_environment.settings.cache.guard != Guard::Version) {
            afterCommit(key, done);
            return;
        }
        m_clients.cache->send(Command::script(raiseVersionScript, 1,
                                              guardKeyOf(m_environment.keys, key),
                                              std::to_string(result.version)),
                              [this, key, done](const Reply&) { afterCommit(key, done); });
    });
}

void Writer::afterCommit(KeyId key, const Loop::Callback& done) {
    const Settings::Cache& cache = m_environment.settings.cache;
    if (cache.onWrite == OnWrite::None) {
        done();
        return;
    }
    expire(key, key, done);
    if (cache.onWrite == OnWrite::DoubleDelete) {
        m_later(cache.deleteDelay, [this, key] { expire(key, key, [] {}); });
    }
}

void Writer::expire(KeyId first, KeyId last, const Loop::Callback& done) {
    const bool logical = m_environment.settings.strategy == StrategyKind::Logical;
    invalidate(first, last, logical ? DataEventKind::MarkedExpired : DataEventKind::Invalidated,
               done);
}

void Writer::evictValue(const Loop::Callback& done) {
    invalidate(KeyId::Hot, KeyId::Hot, DataEventKind::Removed, done);
}

void Writer::invalidate(KeyId first, KeyId last, DataEventKind kind, const Loop::Callback& done) {
    const bool deletes = kind != DataEventKind::MarkedExpired;
    const auto commandFor = [this, deletes, now = m_environment.recorder.tick()](KeyId key) {
        const std::string name = m_environment.keys.value(key);
        if (!deletes) {
            return Command::script(markExpiredScript, 1, name,
                                   std::to_string(m_environment.unixMs(now)));
        }
        if (key == KeyId::Hot) {
            m_environment.witness.deleting(name);
        }
        return Command::of("DEL", name);
    };
    const auto onReply = [this, deletes, kind](KeyId key, const Reply& reply) {
        if (isAffirmative(reply)) {
            m_environment.recorder.note(DataEvent{.key = key, .kind = kind});
        }
        if (deletes && key == KeyId::Hot) {
            m_environment.witness.replied(m_environment.keys.value(key), isAffirmative(reply));
        }
    };
    sweepKeys(*m_clients.cache, {raw(first), raw(last), commandFor, onReply, done});
}

void Writer::evictLock(const Loop::Callback& done) {
    const KeyId key = lockKeyOf(KeyId::Hot, m_environment.settings);
    const std::string name = m_environment.keys.lock(key);
    const std::size_t sites = std::max<std::size_t>(m_clients.lockServers.size(), 1);
    const auto unanswered = std::make_shared<std::size_t>(sites);
    for (std::size_t site = 0; site < sites; ++site) {
        const LockEvent removed{.sent = m_environment.recorder.tick(),
                                .key = key,
                                .site = static_cast<std::uint8_t>(site),
                                .kind = LockEventKind::Removed};
        m_environment.witness.deleting(name);
        Client& client =
            m_clients.lockServers.empty() ? *m_clients.cache : *m_clients.lockServers[site];
        client.send(Command::of("DEL", name),
                    [this, removed, name, unanswered, done](const Reply& reply) {
                        if (isAffirmative(reply)) {
                            m_environment.recorder.note(removed);
                        }
                        m_environment.witness.replied(name, isAffirmative(reply));
                        if (--*unanswered == 0) {
                            done();
                        }
                    });
    }
}

} // namespace cachestorm
