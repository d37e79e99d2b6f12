#include "core/wire/recogniser.h"

#include "core/text/words.h"
#include "core/wire/cache_reader.h"
#include "core/wire/key_learner.h"
#include "core/wire/keyspace.h"

#include <algorithm>
#include <list>
#include <unordered_map>

namespace cachestorm {
namespace {

/// MONITOR reads the clock a little after the command did.
constexpr Duration monitorDelay = std::chrono::microseconds(200);
constexpr std::size_t otherFamiliesNamed = 5;

/// Whether it may show who held a lock.
bool endsOrRenews(const Executed& command, const Effect& effect) {
    return effect.kind == Effect::Kind::Delete ||
           (effect.kind == Effect::Kind::Expire && command.isScript());
}

} // namespace

struct Recogniser::State {
    explicit State(Options given) : options(std::move(given)) {}

    void learn(const Executed& command);
    void resolve(const Executed& command, std::size_t index);
    bool isGranted(const Executed& command, std::size_t index);
    void readLocks(const Executed& command);
    void readCache();
    /// A lock's name may also fit the cache's pattern.
    [[nodiscard]] std::optional<std::string_view> lockIdIn(std::string_view name) const;
    [[nodiscard]] bool hasGlobalLock() const {
        return !patterns.lock.empty() && !patterns.lock.hasId();
    }

    Options options;
    KeyLearner learner{options.patterns};
    const KeyPatterns& patterns = learner.patterns();
    Keyspace keyspace{options.seesEverything};
    WireNotes notes{patterns, options.keyOf};
    LockReader locks{notes};
    CacheReader cache{notes, locks, options.fillsAreQueries};
    std::function<void(const SeenStep&)> listener;

    std::vector<Effect> effects; ///< Of the command at hand.
    /// By a hash of the key's name.
    std::unordered_map<std::size_t, std::list<const Executed*>> foreseen;
    std::int64_t firstMicros = -1;
    std::uint64_t commands = 0;
    std::uint64_t assumedGrants = 0;
};

Recogniser::Recogniser(Options options) : m_state(std::make_unique<State>(std::move(options))) {}

Recogniser::~Recogniser() = default;

void Recogniser::expectId(std::string id) {
    m_state->learner.expectId(std::move(id));
}

KeyPatterns Recogniser::patterns() const {
    return m_state->patterns;
}

void Recogniser::recordInto(Recorder* recorder) {
    m_state->notes.recordInto(recorder);
    if (recorder != nullptr) {
        m_state->learner.fix();
        m_state->locks.restart();
        m_state->cache.restart();
    }
}

void Recogniser::onStep(std::function<void(const SeenStep&)> listener) {
    m_state->listener = std::move(listener);
}

void Recogniser::foresee(const Executed& command) {
    State& state = *m_state;
    findEffects(command, state.effects);
    state.learner.take(command, state.effects);
    for (const Effect& effect : state.effects) {
        if (endsOrRenews(command, effect)) {
            state.foreseen[std::hash<std::string_view>()(effect.name)].push_back(&command);
        }
    }
}

void Recogniser::take(const Executed& command, NodeId node, Duration age) {
    State& state = *m_state;
    state.notes.begin(node, age + monitorDelay);
    state.commands += node == NodeId::None ? 0 : 1;
    state.firstMicros = state.firstMicros < 0 ? command.unixMicros : state.firstMicros;
    findEffects(command, state.effects);
    if (state.effects.empty()) {
        return;
    }
    state.learn(command);
    for (std::size_t i = 0; i < state.effects.size(); ++i) {
        state.resolve(command, i);
    }
    state.readCache();
    state.readLocks(command);
    for (const SeenStep& step : state.notes.takeSteps()) {
        // A copy, as the listener may replace itself.
        if (const auto listener = state.listener) {
            listener(step);
        }
    }
}

void Recogniser::State::learn(const Executed& command) {
    if (options.seesEverything && notes.node() != NodeId::None) {
        learner.take(command, effects);
    }
    if (notes.records()) {
        learner.fix();
    }
}

void Recogniser::State::resolve(const Executed& command, std::size_t index) {
    Effect& effect = effects[index];
    effect.before = keyspace.presence(command, effect.name);
    if (effect.isClaim()) {
        effect.applied = effect.before.certain || !lockIdIn(effect.name)
                             ? !effect.before.present
                             : isGranted(command, index);
    } else if (effect.condition == Effect::Condition::IfPresent) {
        effect.applied = effect.before.present;
    }
    keyspace.apply(command, effect);
    if (endsOrRenews(command, effect)) {
        if (const auto found = foreseen.find(std::hash<std::string_view>()(effect.name));
            found != foreseen.end()) {
            found->second.pop_front();
            if (found->second.empty()) {
                foreseen.erase(found);
            }
        }
    }
}

// The log began too lately to know whether the lock was free, or it was just running out.
bool Recogniser::State::isGranted(const Executed& command, std::size_t index) {
    const Effect& claim = effects[index];
    if (index + 1 < effects.size() && !effects[index + 1].reads()) {
        return true;
    }
    const Duration lease = claim.ttl == never ? locks.habits().lease : claim.ttl;
    if (const auto found = foreseen.find(std::hash<std::string_view>()(claim.name));
        found != foreseen.end()) {
        const Executed& next = *found->second.front();
        const bool inLease = Duration(next.unixMicros - command.unixMicros) < lease;
        // A script that changes the lock carries the value of whoever has it.
        if (inLease && next.isScript() && next.calls.size() > 1) {
            return std::ranges::count(next.words, claim.value) > 0;
        }
    }
    const bool outlastedAnyLease = Duration(command.unixMicros - firstMicros) > lease &&
                                   !keyspace.follows(command, claim.name);
    assumedGrants += claim.before.present || outlastedAnyLease ? 0 : 1;
    return !claim.before.present;
}

std::optional<std::string_view> Recogniser::State::lockIdIn(std::string_view name) const {
    const auto lockId = patterns.lock.idIn(name);
    const auto cacheId = lockId ? patterns.cache.idIn(name) : std::nullopt;
    return cacheId && cacheId->size() < lockId->size() ? std::nullopt : lockId;
}

void Recogniser::State::readCache() {
    for (const Effect& effect : effects) {
        if (effect.kind == Effect::Kind::DeleteAll) {
            locks.removeAll(LockEventKind::Removed);
        } else if (const auto id = patterns.cache.idIn(effect.name); id && !lockIdIn(effect.name)) {
            cache.take(effect, *id, hasGlobalLock());
        }
    }
}

void Recogniser::State::readLocks(const Executed& command) {
    std::erase_if(effects, [this](const Effect& effect) { return !lockIdIn(effect.name); });
    std::ranges::stable_sort(effects, {}, &Effect::name);
    for (auto first = effects.begin(); first != effects.end();) {
        const auto last = std::find_if(
            first, effects.end(), [&](const Effect& effect) { return effect.name != first->name; });
        if (const auto key =
                hasGlobalLock() ? KeyId::Global : notes.keyOf(lockIdIn(first->name).value_or(""))) {
            locks.take(command, *key, {first, last});
        }
        first = last;
    }
}

void Recogniser::expired(int database, std::string_view name) {
    State& state = *m_state;
    state.keyspace.expired(database, name);
    if (const auto id = state.lockIdIn(name)) {
        if (const auto key = state.hasGlobalLock() ? KeyId::Global : state.notes.knownKeyOf(*id)) {
            state.locks.expired(*key);
        }
    }
}

void Recogniser::wiped() {
    m_state->notes.begin(NodeId::None, {});
    m_state->keyspace.clear();
    m_state->locks.removeAll(LockEventKind::Wiped);
}

void Recogniser::crashed(NodeId node) {
    m_state->notes.begin(node, {});
    m_state->locks.crashed(node);
}

void Recogniser::finished(RequestId holder) {
    m_state->notes.begin(NodeId::None, {});
    m_state->locks.finished(holder);
}

std::vector<LockEvent> Recogniser::forgetHoldersBefore(Time limit) {
    return m_state->locks.forgetHoldersBefore(limit);
}

Time Recogniser::earliestEnd() const {
    return m_state->locks.earliestEnd();
}

std::vector<Recogniser::Holder> Recogniser::holders() const {
    return m_state->locks.holders();
}

const LockHabits& Recogniser::habits() const {
    return m_state->locks.habits();
}

std::uint64_t Recogniser::commands() const {
    return m_state->commands;
}

void Recogniser::describe(HistoryHeader& header) const {
    using enum Metric;
    const State& state = *m_state;
    header.globalLock = state.hasGlobalLock();
    // Redis does not show which read is a request's first, so it cannot count requests that hit.
    header.unobserved.insert({CacheHits, LocalHits, Waited, ThreadsPeak, ExpiredReads,
                              StaleOverwrites, LostUpdates, LockWaitP99Ms, BloomRefused,
                              LimiterRefused, BreakerRefused, RebuildsRejected});
    if (state.options.fillsAreQueries) {
        header.unobserved.insert(DbPeak);
        if (state.patterns.cache.empty()) {
            header.unobserved.insert({DbQueries, DbRatePeak});
        }
    }
    if (state.locks.doubts().deletes > 0) {
        header.unobserved.insert({LockWrongDeletes, LockLost});
    }
}

std::vector<Message> Recogniser::notices() const {
    const State& state = *m_state;
    const auto& [cache, lock] = state.patterns;
    std::vector<Message> notices{
        cache.empty() ? Message::tr("No key was read and then written, so no cache was recognised.")
                      : Message::tr("The cache's keys: %1").arg(cache.text()),
        lock.empty()
            ? Message::tr("No lock was recognised in Redis. One inside a process cannot be seen.")
            : Message::tr("The lock's keys: %1").arg(lock.text())};
    if (std::vector<std::string> others = state.learner.others(); !others.empty()) {
        others.resize(std::min(others.size(), otherFamiliesNamed));
        notices.push_back(
            Message::tr("These keys also look like a cache or a lock, and were not followed: %1")
                .arg(joined(others)));
    }
    if (state.options.fillsAreQueries && !cache.empty()) {
        notices.push_back(Message::tr("The database was not seen, so each fill of the cache counts "
                                      "as one query. A query that stored nothing is not counted."));
    }
    const auto addCount = [&](std::uint64_t count, const Message& sentence) {
        if (count > 0) {
            notices.push_back(sentence.arg(formatCount(static_cast<std::int64_t>(count))));
        }
    };
    addCount(state.assumedGrants,
             Message::tr("Tries for a lock whose outcome is unknown, counted as granted: %1. A log "
                         "has no replies, and does not show what Redis held before it began."));
    addCount(state.locks.doubts().deletes,
             Message::tr("Deletes of a lock whose sender is unknown: %1. They carry no value of "
                         "their own, so a wrong delete can be neither shown nor ruled out, and the "
                         "end of each holder is an estimate."));
    addCount(state.locks.doubts().silentHolders,
             Message::tr("Locks that were never released: %1. Nothing shows how long their holders "
                         "worked, so they are not counted as lost."));
    return notices;
}

} // namespace cachestorm
