#include "core/wire/lock_reader.h"

#include "core/text/words.h"

#include <algorithm>
#include <ranges>

namespace cachestorm {
namespace {

constexpr std::size_t mostScripts = 1024;
/// Beyond this many believers in one lock, the oldest is taken to have gone.
constexpr std::size_t mostBelievers = 256;

const Effect* lastOf(std::span<const Effect> effects, Effect::Kind kind) {
    const auto found = std::ranges::find(effects.rbegin(), effects.rend(), kind, &Effect::kind);
    return found == effects.rend() ? nullptr : &*found;
}

std::size_t identityOf(const Executed& script) {
    return script.words.size() > 1 ? std::hash<std::string>()(script.words[1]) : 0;
}

/// Its keys and arguments.
std::span<const std::string> argumentsOf(const Executed& script) {
    return std::span(script.words).subspan(std::min<std::size_t>(3, script.words.size()));
}

} // namespace

LockReader::Believer* LockReader::OpenLock::owner() {
    return !believers.empty() && believers.back().stored ? &believers.back() : nullptr;
}

void LockReader::take(const Executed& command, KeyId key, std::span<const Effect> effects) {
    OpenLock& lock = m_locks[key];
    lock.key = key;
    if (const Presence before = effects.front().before; !before.present && before.certain) {
        loseKey(lock);
    }
    if (m_notes.node() == NodeId::None) {
        if (lastOf(effects, Effect::Kind::Delete) != nullptr && lock.owner() != nullptr) {
            m_notes.note(LockEvent{.key = key, .kind = LockEventKind::Removed});
            loseKey(lock);
        } else if (const Effect* expiry = lastOf(effects, Effect::Kind::Expire);
                   expiry != nullptr && lock.owner() != nullptr) {
            extend(lock, *lock.owner(), expiry->ttl, false);
        }
    } else if (command.isScript()) {
        takeScript(lock, command, effects);
    } else {
        for (const Effect& effect : effects) {
            takeCommand(lock, effect);
        }
    }
    if (lock.believers.empty()) {
        m_locks.erase(key);
    }
}

void LockReader::takeCommand(OpenLock& lock, const Effect& effect) {
    if (effect.isClaim()) {
        m_habits.takes = effect.command == "setnx" ? "SETNX" : "SET NX";
        claim(lock, effect, effect.ttl);
    } else if (effect.kind == Effect::Kind::Store && effect.applied && lock.owner() != nullptr &&
               lock.owner()->token == effect.value) {
        extend(lock, *lock.owner(), effect.ttl, true);
    } else if (effect.kind == Effect::Kind::Expire) {
        expire(lock, effect.ttl);
    } else if (effect.kind == Effect::Kind::Read) {
        check(lock);
    } else if (effect.kind == Effect::Kind::HasField) {
        // Redisson's isHeldByCurrentThread.
        const std::string field(effect.value);
        if (Believer* asker = senderOf(lock, {&field, 1}).believer;
            asker != nullptr && asker->stored) {
            m_notes.see(Step::UnlockChecked, lock.key, asker->request);
        } else if (asker != nullptr) {
            giveUp(lock, *asker);
        }
    } else if (effect.kind == Effect::Kind::Delete) {
        m_habits.releases = effect.command == "unlink" ? "UNLINK" : "DEL";
        if (lock.checks > 0) {
            m_habits.checksBeforeDelete = true;
            --lock.checks;
        }
        release(lock, effect, senderOf(lock), false);
        settleChecks(lock);
    }
}

void LockReader::takeScript(OpenLock& lock, const Executed& script,
                            std::span<const Effect> effects) {
    const auto write = std::ranges::find_if(effects, &Effect::writes);
    const Effect* expiry = lastOf(effects, Effect::Kind::Expire);
    const Effect* deletion = lastOf(effects, Effect::Kind::Delete);
    const bool dropsHold = lastOf(effects, Effect::Kind::DropHold) != nullptr;
    const auto learn = [&](ScriptRole role) {
        if (m_roles.size() < mostScripts) {
            m_roles.try_emplace(identityOf(script), role);
        }
    };
    Believer* owner = lock.owner();
    if (write != effects.end()) {
        learn(ScriptRole::Takes);
        m_habits.takes = "a script";
        const Duration ttl = expiry == nullptr ? write->ttl : expiry->ttl;
        if (!write->isClaim() && write->before.present && owner != nullptr &&
            owner->token == write->value) {
            extend(lock, *owner, ttl, false);
        } else {
            claim(lock, *write, ttl);
        }
    } else if (deletion != nullptr) {
        learn(ScriptRole::Releases);
        m_habits.releases = "a script";
        const Sender named = senderOf(lock, argumentsOf(script));
        const bool compared =
            effects.front().reads() && (named.believer != nullptr || owner == nullptr);
        m_habits.comparesInScript = compared;
        release(lock, *deletion, named.believer != nullptr || compared ? named : senderOf(lock),
                compared);
    } else if (expiry != nullptr) {
        learn(dropsHold ? ScriptRole::Releases : ScriptRole::Renews);
        if (owner != nullptr) {
            extend(lock, *owner, expiry->ttl, !dropsHold);
        }
    } else if (!dropsHold) {
        takeIdleScript(lock, script, effects);
    }
}

// A script that looked at the lock and changed nothing was refused, whatever it was for.
void LockReader::takeIdleScript(OpenLock& lock, const Executed& script,
                                std::span<const Effect> effects) {
    const ScriptRole role = roleOf(script, effects);
    if (role == ScriptRole::Takes) {
        m_notes.count(Counter::LockRefused);
        return;
    }
    Believer* sender = senderOf(lock, argumentsOf(script)).believer;
    if (sender == nullptr || (sender->stored && effects.front().before.certain)) {
        return;
    }
    if (role == ScriptRole::Releases) {
        giveUp(lock, *sender);
    } else {
        note(lock, *sender, LockEventKind::NotOwner);
        note(lock, *sender, LockEventKind::RenewalRefused);
        sender->until = m_notes.now(); // It was still at work.
        sender->stored = false;
    }
}

LockReader::ScriptRole LockReader::roleOf(const Executed& script,
                                          std::span<const Effect> effects) const {
    if (const auto known = m_roles.find(identityOf(script)); known != m_roles.end()) {
        return known->second;
    }
    if (effects.front().kind == Effect::Kind::Exists) {
        return ScriptRole::Takes;
    }
    // It has not succeeded yet. A renewal needs a TTL, and has nobody to notify.
    const auto arguments = argumentsOf(script);
    const bool hasTtl = std::ranges::any_of(
        arguments, [](const std::string& word) { return readNumber(word).value_or(0) > 1; });
    const bool notifies = std::ranges::any_of(arguments, [](const std::string& word) {
        return word.find("channel") != std::string::npos;
    });
    return hasTtl && !notifies ? ScriptRole::Renews : ScriptRole::Releases;
}

// Among several, the owner is chosen, so that no delete is called wrong without proof.
LockReader::Sender LockReader::senderOf(OpenLock& lock, std::span<const std::string> words) const {
    Sender sender;
    for (Believer& believer : lock.believers) {
        if (believer.node == m_notes.node() &&
            (words.empty() || std::ranges::count(words, believer.token) > 0)) {
            sender.certain = sender.believer == nullptr;
            sender.believer = sender.certain || believer.stored ? &believer : sender.believer;
        }
    }
    return sender;
}

void LockReader::claim(OpenLock& lock, const Effect& effect, Duration ttl) {
    if (effect.applied) {
        grant(lock, effect, ttl);
        return;
    }
    m_notes.count(Counter::LockRefused);
    if (lock.owner() != nullptr && lock.owner()->token == effect.value) {
        m_habits.constantValue = true;
    }
}

void LockReader::grant(OpenLock& lock, const Effect& effect, Duration ttl) {
    loseKey(lock);
    settleChecks(lock);
    lock.checks = 0;
    // A hash names a thread, which does one thing at a time.
    const auto same = std::ranges::find(lock.believers, effect.value, &Believer::token);
    const bool sameThread = effect.kind != Effect::Kind::Store && same != lock.believers.end();
    if (sameThread || lock.believers.size() >= mostBelievers) {
        const Believer& gone = sameThread ? *same : lock.believers.front();
        note(lock, gone, LockEventKind::Abandoned);
        forget(lock, gone);
    }
    const bool getsNoTtl = m_holders > 0 && m_habits.lease == never && !m_habits.expiresSeparately;
    const Believer& owner =
        lock.believers.emplace_back(Believer{.request = m_notes.newOwner(effect.value),
                                             .holder = HolderId{++m_holders},
                                             .node = m_notes.node(),
                                             .token = std::string(effect.value),
                                             .until = ttl == never ? never : m_notes.now() + ttl,
                                             .awaitsTtl = ttl == never});
    m_habits.lease = ttl == never && m_habits.expiresSeparately ? m_habits.lease : ttl;
    note(lock, owner, LockEventKind::Set, ttl);
    note(lock, owner, LockEventKind::Acquired, m_habits.renews ? ttl : never);
    m_notes.see(Step::LockSet, lock.key, owner.request);
    if (ttl != never || getsNoTtl) {
        m_notes.see(Step::Locked, lock.key, owner.request);
    }
    if (m_neverReleases && m_habits.releases.empty()) {
        // Nothing would show when its work ends.
        note(lock, owner, LockEventKind::Abandoned);
        forget(lock, owner);
        ++m_doubts.silentHolders;
    }
}

void LockReader::extend(OpenLock& lock, Believer& owner, Duration ttl, bool isRenewal) {
    owner.until = ttl == never ? never : m_notes.now() + ttl;
    note(lock, owner, LockEventKind::Extended, ttl);
    if (isRenewal) {
        m_habits.renews = true;
        note(lock, owner, LockEventKind::Renewed);
    }
}

void LockReader::expire(OpenLock& lock, Duration ttl) {
    Believer* owner = lock.owner();
    if (owner == nullptr || ttl == never) {
        return;
    }
    if (!std::exchange(owner->awaitsTtl, false)) {
        extend(lock, *owner, ttl, owner->node == m_notes.node());
        return;
    }
    m_habits.expiresSeparately = true;
    m_habits.lease = ttl;
    owner->until = m_notes.now() + ttl;
    note(lock, *owner, LockEventKind::Expiring, ttl);
    m_notes.see(Step::Locked, lock.key, owner->request);
}

void LockReader::check(OpenLock& lock) {
    const auto [sender, certain] = senderOf(lock);
    if (sender == nullptr) {
        return;
    }
    // With one value for all, the check also passes for a holder whose key has been replaced.
    const bool passes = lock.owner() != nullptr && lock.owner()->token == sender->token;
    if (certain && passes) {
        lock.checks = 1;
        note(lock, *sender, LockEventKind::Checked);
        m_notes.see(Step::UnlockChecked, lock.key, sender->request);
    } else if (certain && m_habits.checksBeforeDelete) {
        giveUp(lock, *sender);
    } else if (!certain) {
        ++lock.checks;
        settleChecks(lock);
    }
}

// A check that is not the owner's came from a holder that found its lock gone, and left.
void LockReader::settleChecks(OpenLock& lock) {
    while (m_habits.checksBeforeDelete && lock.checks > (lock.owner() == nullptr ? 0U : 1U) &&
           lock.believers.size() >= lock.checks && !lock.believers.front().stored) {
        --lock.checks;
        giveUp(lock, lock.believers.front());
    }
}

void LockReader::release(OpenLock& lock, const Effect& effect, Sender sender, bool compared) {
    const Believer* owner = lock.owner();
    if (sender.believer == nullptr && owner == nullptr) {
        // If more DELs come than grants, those before it may not have been the holders' either.
        m_doubts.deletes +=
            !compared && effect.before.certain && !effect.before.present && m_holders > 0 ? 1 : 0;
        return;
    }
    m_doubts.deletes += sender.certain ? 0 : 1;
    if (sender.believer == nullptr) {
        note(lock, {m_notes.newOwner(""), HolderId{++m_holders}, m_notes.node()},
             LockEventKind::DeletedAny);
        loseKey(lock);
        return;
    }
    const Believer& believer = *sender.believer;
    note(lock, believer, LockEventKind::Unlocking);
    if (compared && (owner == &believer || owner == nullptr)) {
        note(lock, believer, LockEventKind::Deleted);
    } else {
        note(lock, believer,
             owner == nullptr ? LockEventKind::NotDeleted : LockEventKind::DeletedAny);
    }
    m_notes.see(Step::Unlocked, lock.key, sender.certain ? believer.request : RequestId::None);
    loseKey(lock);
    forget(lock, believer);
}

void LockReader::giveUp(OpenLock& lock, Believer& believer) {
    note(lock, believer, LockEventKind::Unlocking);
    note(lock, believer, LockEventKind::NotOwner);
    forget(lock, believer);
}

void LockReader::loseKey(OpenLock& lock) {
    if (Believer* owner = lock.owner()) {
        owner->stored = false;
        owner->until = std::min(owner->until, m_notes.now());
    }
}

void LockReader::note(const OpenLock& lock, const Believer& believer, LockEventKind kind,
                      Duration ttl) {
    m_notes.note(LockEvent{.ttl = ttl,
                           .key = lock.key,
                           .request = believer.request,
                           .holder = believer.holder,
                           .node = believer.node,
                           .kind = kind});
}

void LockReader::forget(OpenLock& lock, const Believer& believer) {
    lock.believers.erase(lock.believers.begin() + (&believer - lock.believers.data()));
}

void LockReader::expired(KeyId key) {
    if (const auto found = m_locks.find(key); found != m_locks.end()) {
        loseKey(found->second);
    }
}

void LockReader::removeAll(LockEventKind how) {
    if (how == LockEventKind::Wiped) {
        m_notes.note(LockEvent{.kind = how});
    }
    for (auto& [key, lock] : m_locks) {
        if (how == LockEventKind::Removed && lock.owner() != nullptr) {
            m_notes.note(LockEvent{.key = key, .kind = how});
        }
        loseKey(lock);
    }
}

void LockReader::crashed(NodeId node) {
    for (auto& [key, lock] : m_locks) {
        for (const Believer& believer : lock.believers) {
            if (believer.node == node) {
                note(lock, believer, LockEventKind::Crashed);
            }
        }
        std::erase_if(lock.believers,
                      [node](const Believer& believer) { return believer.node == node; });
    }
}

void LockReader::finished(RequestId holder) {
    for (auto& [key, lock] : m_locks) {
        if (const auto found = std::ranges::find(lock.believers, holder, &Believer::request);
            found != lock.believers.end() && !found->stored) {
            note(lock, *found, LockEventKind::Abandoned);
            forget(lock, *found);
        }
    }
}

void LockReader::restart() {
    m_neverReleases = m_holders > 0 && m_habits.releases.empty();
    m_locks.clear();
    m_doubts = {};
}

RequestId LockReader::takeFiller(KeyId lock) {
    if (const auto found = m_locks.find(lock); found != m_locks.end()) {
        for (Believer& believer : found->second.believers) {
            if (believer.node == m_notes.node() && !std::exchange(believer.filled, true)) {
                return believer.request;
            }
        }
    }
    return RequestId::None;
}

std::vector<LockEvent> LockReader::forgetHoldersBefore(Time limit) {
    std::vector<LockEvent> ends;
    for (auto& [key, lock] : m_locks) {
        std::erase_if(lock.believers, [&, id = key](const Believer& believer) {
            if (believer.until >= limit) {
                return false;
            }
            ends.push_back({believer.until, believer.until, never, id, believer.request,
                            believer.holder, believer.node, 0, LockEventKind::Abandoned});
            return true;
        });
    }
    std::erase_if(m_locks, [](const auto& entry) { return entry.second.believers.empty(); });
    m_doubts.silentHolders += ends.size();
    return ends;
}

Time LockReader::earliestEnd() const {
    Time earliest = never;
    for (const auto& [key, lock] : m_locks) {
        for (const Believer& believer : lock.believers) {
            earliest = std::min(earliest, believer.until);
        }
    }
    return earliest;
}

std::vector<LockHolder> LockReader::holders() const {
    std::vector<LockHolder> all;
    for (const auto& [key, lock] : m_locks) {
        for (const Believer& believer : lock.believers) {
            all.push_back({key, believer.node, believer.request, believer.stored});
        }
    }
    std::ranges::sort(all, {}, &LockHolder::request);
    return all;
}

} // namespace cachestorm
