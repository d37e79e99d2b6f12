#pragma once

#include "core/wire/effect.h"
#include "core/wire/wire_notes.h"

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace cachestorm {

/// How a program takes and releases its lock, for advice in its own terms.
struct LockHabits {
    std::string takes;      ///< "SET NX", "SETNX", "a script"; empty if it never took a lock.
    std::string releases;   ///< "DEL", "UNLINK", "a script"; empty if it never released one.
    Duration lease = never; ///< Of the latest grant.
    bool expiresSeparately = false;  ///< A second command gives the lock its TTL.
    bool comparesInScript = false;   ///< A script reads the lock before it deletes it.
    bool checksBeforeDelete = false; ///< A GET comes before its plain DEL.
    bool constantValue = false;      ///< Different requests used the same value.
    bool renews = false;
};

/// Who believes that it holds a lock.
struct LockHolder {
    KeyId key{};
    NodeId node{};
    RequestId request{};
    bool stored = false; ///< Redis still holds its key.
};

/// Tells from the effects on a lock's key who got it, who renewed it and who deleted it.
/// A command is a holder's if it carries that holder's value, or comes from a node with no other.
class LockReader {
public:
    /// What the commands left open.
    struct Doubts {
        std::uint64_t deletes = 0;       ///< More than one request could have sent them.
        std::uint64_t silentHolders = 0; ///< Their key ended, and they were not heard from again.
    };

    explicit LockReader(WireNotes& notes) : m_notes(notes) {}

    /// All that one command did to one lock.
    void take(const Executed& command, KeyId key, std::span<const Effect> effects);
    void expired(KeyId key);
    /// Every key is gone: deleted, or with `Wiped` lost with the server.
    void removeAll(LockEventKind how);
    void crashed(NodeId node);
    void finished(RequestId holder);
    /// Forgets the holders and doubts of the last history.
    void restart();

    /// Who fills `lock`'s value from the node at hand; None if it holds no lock.
    /// Each holder is taken to fill once.
    RequestId takeFiller(KeyId lock);
    /// Gives up on holders whose key ended before `limit`. Nothing shows that they worked on, so
    /// the records that it returns end their belief with their key.
    std::vector<LockEvent> forgetHoldersBefore(Time limit);
    /// The earliest time that such a record could have.
    [[nodiscard]] Time earliestEnd() const;

    [[nodiscard]] std::vector<LockHolder> holders() const;
    [[nodiscard]] const LockHabits& habits() const { return m_habits; }
    [[nodiscard]] const Doubts& doubts() const { return m_doubts; }

private:
    struct Believer {
        RequestId request{};
        HolderId holder{};
        NodeId node{};
        std::string token;
        Time until = never; ///< When its key ends, or ended.
        bool stored = true;
        bool filled = false;
        bool awaitsTtl = false;
    };
    struct OpenLock {
        KeyId key{};
        std::vector<Believer> believers; ///< Oldest first.
        std::size_t checks = 0;          ///< GETs that no DEL has followed.

        Believer* owner();
    };
    struct Sender {
        Believer* believer = nullptr;
        bool certain = true;
    };
    enum class ScriptRole : std::uint8_t { Takes, Renews, Releases };

    void takeCommand(OpenLock& lock, const Effect& effect);
    void takeScript(OpenLock& lock, const Executed& script, std::span<const Effect> effects);
    void takeIdleScript(OpenLock& lock, const Executed& script, std::span<const Effect> effects);
    [[nodiscard]] ScriptRole roleOf(const Executed& script, std::span<const Effect> effects) const;
    /// With no `words`, by the node alone.
    Sender senderOf(OpenLock& lock, std::span<const std::string> words = {}) const;

    void claim(OpenLock& lock, const Effect& effect, Duration ttl);
    void grant(OpenLock& lock, const Effect& effect, Duration ttl);
    void extend(OpenLock& lock, Believer& owner, Duration ttl, bool isRenewal);
    void expire(OpenLock& lock, Duration ttl);
    void check(OpenLock& lock);
    void settleChecks(OpenLock& lock);
    void release(OpenLock& lock, const Effect& effect, Sender sender, bool compared);
    void giveUp(OpenLock& lock, Believer& believer);
    void loseKey(OpenLock& lock);
    void note(const OpenLock& lock, const Believer& believer, LockEventKind kind,
              Duration ttl = never);
    static void forget(OpenLock& lock, const Believer& believer);

    WireNotes& m_notes;
    std::unordered_map<KeyId, OpenLock> m_locks;
    std::unordered_map<std::size_t, ScriptRole> m_roles; ///< By a hash of the script or its SHA.
    std::uint32_t m_holders = 0;
    bool m_neverReleases = false;
    LockHabits m_habits;
    Doubts m_doubts;
};

} // namespace cachestorm
