#include "ui/sequence/wording.h"

#include "ui/inspector/trace_text.h"
#include "ui/text/caption.h"
#include "ui/text/language.h"

namespace cachestorm {
namespace {

class ActionWording {
    Q_DECLARE_TR_FUNCTIONS(cachestorm::ActionWording)

public:
    ActionWording(const Action& action, QString who, QString other)
        : m_action(action), m_who(std::move(who)), m_other(std::move(other)),
          m_length(action.length == never ? QString() : Caption::duration(action.length)) {}

    // One switch over every kind, so that a new kind does not compile without its words.
    // NOLINTNEXTLINE(readability-function-size)
    [[nodiscard]] ActionWords words() const {
        switch (m_action.kind) {
        case ActionKind::Granted:
            return granted();
        case ActionKind::Reentered:
            return {Redis, tr("take the lock"), tr("granted"),
                    tr("%1 gets in too, because it runs on the thread that still owns the lock.")
                        .arg(m_who),
                    tr("To Redis this is a re-entry, so one unlock will not free the lock.")};
        case ActionKind::Refused:
            return {Redis, tr("try the lock"), tr("refused"),
                    m_other.isEmpty() ? tr("%1 is refused the lock.").arg(m_who)
                                      : tr("%1 is refused: %2 has the lock.").arg(m_who, m_other),
                    m_action.count > 1 ? tr("It waits and tries again.") : QString()};
        case ActionKind::TtlSet:
            return {Redis,
                    tr("set the TTL"),
                    {},
                    tr("%1 gives the lock a TTL of %2.").arg(m_who, m_length),
                    tr("Until this second command, the lock would have lived for ever.")};
        case ActionKind::Renewed:
            return {Redis, tr("renew the lock"), tr("renewed"),
                    tr("The watchdog renews %1’s lock.").arg(m_who),
                    tr("Renewal %1 sets the TTL back to %2.").arg(m_action.count).arg(m_length)};
        case ActionKind::RenewalRefused:
            return {Redis, tr("renew the lock"), tr("refused"),
                    tr("The watchdog finds that the lock is no longer %1’s.").arg(m_who),
                    tr("It stops renewing, but it does not stop the work.")};
        case ActionKind::RenewalFailed:
            return {Redis, tr("renew the lock"), tr("error"),
                    tr("The watchdog cannot renew %1’s lock.").arg(m_who),
                    tr("The TTL goes on running down.")};
        case ActionKind::BlockedSelf:
            return {Redis,
                    tr("try the lock"),
                    tr("refused"),
                    tr("%1 asks for the lock that it already holds, and is refused.").arg(m_who),
                    tr("It now waits for itself."),
                    FindingKind::Deadlock};
        case ActionKind::Checked:
            return {Redis, tr("read the owner"), m_who,
                    tr("%1 checks the lock, and finds its own value.").arg(m_who),
                    tr("That is true now. The delete is a separate command.")};
        case ActionKind::CheckFailed:
            return {Redis,
                    tr("read the owner"),
                    {},
                    tr("%1 finds that the lock is not its own, and leaves it alone.").arg(m_who)};
        case ActionKind::Released:
            return {Redis, tr("release the lock"), tr("released"),
                    tr("%1 releases its lock.").arg(m_who)};
        case ActionKind::NothingReleased:
            return {Redis, tr("release the lock"), tr("nothing"),
                    tr("%1 unlocks, and nothing is deleted.").arg(m_who),
                    tr("The lock is no longer its own.")};
        case ActionKind::WrongDelete:
            return {Redis,
                    tr("delete the lock"),
                    tr("deleted"),
                    m_other.isEmpty()
                        ? tr("%1 deletes the lock. But it is somebody else’s now.").arg(m_who)
                        : tr("%1 deletes the lock. But it is %2’s lock now.").arg(m_who, m_other),
                    tr("DEL does not ask whose key it is."),
                    FindingKind::WrongDelete};
        case ActionKind::UnlockRefused:
            return {Redis,
                    tr("release the lock"),
                    tr("refused"),
                    tr("Another thread tries to release %1’s lock, and is refused.").arg(m_who),
                    tr("Only the thread that took the lock may release it."),
                    FindingKind::Deadlock};
        case ActionKind::Abandoned:
            return {None, tr("%1 ends without unlocking").arg(m_who),
                    {},   tr("%1 ends without releasing the lock.").arg(m_who),
                    {},   FindingKind::Deadlock};
        case ActionKind::LockExpired:
            return lockEnded(tr("%1’s lease runs out"),
                             tr("%1’s lease runs out, and the lock is free."));
        case ActionKind::LockRemoved:
            return lockEnded(tr("%1’s lock is removed"),
                             tr("%1’s lock is removed before its lease is over."));
        case ActionKind::LockLostWithServer:
            return lockEnded(tr("%1’s lock is lost"),
                             tr("%1’s lock is lost with the server that held it."));
        case ActionKind::Missed:
            return {Redis,
                    {},
                    {},
                    m_action.row->step == Step::DoubleCheck
                        ? tr("%1 looks at the cache again: still nothing.").arg(m_who)
                        : tr("%1 finds nothing in the cache.").arg(m_who)};
        case ActionKind::Hit:
            return {Redis,
                    {},
                    {},
                    m_action.row->step == Step::ReadCache
                        ? tr("%1 finds a value in the cache.").arg(m_who)
                        : tr("%1 looks at the cache again, and finds a value.").arg(m_who)};
        case ActionKind::Queried:
            return queried();
        case ActionKind::ReadReplica:
            return {None,
                    tr("the replica is behind"),
                    {},
                    tr("A database replica answers with version %1.").arg(m_action.version),
                    tr("But the row is already at version %1.").arg(m_action.otherVersion)};
        case ActionKind::MoreQueries:
            return {None,
                    tr("other queries for this row: %1").arg(count()),
                    {},
                    tr("Other queries for the same row by now: %1.").arg(count()),
                    tr("Each was sent while another was still under way."),
                    FindingKind::Stampede};
        case ActionKind::Filled:
            return filled();
        case ActionKind::FillRefused:
            return {Redis, tr("cache version %1").arg(m_action.version), tr("refused"),
                    tr("%1’s fill is refused, because it comes too late.").arg(m_who)};
        case ActionKind::WroteBack:
            return wroteBack();
        case ActionKind::Wrote:
            return {Database, tr("write v%1").arg(m_action.version), "OK",
                    tr("A writer changes the row to version %1.").arg(m_action.version)};
        case ActionKind::Invalidated:
            return {Redis, tr("invalidate the value"), !m_action.wentWrong ? "OK" : tr("nothing"),
                    !m_action.wentWrong ? tr("The writer invalidates the cached value.")
                                        : tr("The writer’s invalidation changes nothing.")};
        case ActionKind::ValueExpired:
            return {None, tr("the cached value expires"), {}, tr("The cached value expires.")};
        case ActionKind::ValueRemoved:
            return {
                None, tr("the cached value is removed"), {}, tr("The cached value is removed.")};
        case ActionKind::ServedStale:
            return {None,
                    tr("stale answers: %1").arg(count()),
                    {},
                    tr("Readers got version %1, although the row was at version %2.")
                        .arg(m_action.version)
                        .arg(m_action.otherVersion),
                    tr("Stale answers up to here: %1.").arg(count()),
                    FindingKind::StaleWindow};
        case ActionKind::Fault:
            return fault();
        case ActionKind::Promoted:
            return {None,
                    tr("a replica takes over"),
                    {},
                    tr("A replica becomes the primary."),
                    tr("It has only what was copied to it in time.")};
        case ActionKind::HandedOff:
            return {Caller,
                    tr("rebuild in the background"),
                    {},
                    tr("%1 hands the rebuild to another thread.").arg(m_who),
                    tr("Its caller does not wait for that.")};
        case ActionKind::NotAnswered:
            return {Caller,
                    endingLabel({.outcome = m_action.outcome}),
                    {},
                    m_action.outcome == Outcome::Degraded
                        ? tr("%1 gives its caller a fallback answer.").arg(m_who)
                        : tr("%1 fails, and its caller gets an error.").arg(m_who)};
        case ActionKind::Other:
            break;
        }
        return otherStep();
    }

private:
    using enum SequenceTarget;

    [[nodiscard]] QString count() const { return Caption::count(m_action.count); }

    [[nodiscard]] ActionWords granted() const {
        ActionWords words{Redis, tr("take the lock"), tr("granted"),
                          m_length.isEmpty()
                              ? tr("%1 takes the lock.").arg(m_who)
                              : tr("%1 takes the lock for %2.").arg(m_who, m_length)};
        if (!m_other.isEmpty()) {
            words.remark =
                tr("%1 still believes that it holds the lock: there are two holders.").arg(m_other);
            words.harm = FindingKind::Overlap;
        } else if (m_action.wentWrong) {
            words.remark = tr("Redis has granted it, but %1 never hears the reply.").arg(m_who);
        } else if (m_action.row && m_action.row->reply == "nil") {
            words.remark = tr("This script replies nil when it grants the lock.");
        }
        return words;
    }

    [[nodiscard]] ActionWords lockEnded(const QString& note, const QString& caption) const {
        ActionWords words{None, note.arg(m_who), {}, caption.arg(m_who)};
        if (m_action.wentWrong) {
            words.remark = tr("%1 is not told, and has not finished.").arg(m_who);
            words.harm = FindingKind::LockLost;
        }
        return words;
    }

    [[nodiscard]] ActionWords queried() const {
        ActionWords words{Database,
                          tr("read the row"),
                          {},
                          tr("%1 queries the database.").arg(m_who),
                          tr("No answer was recorded.")};
        if (m_action.outcome == Outcome::Failed) {
            words.reply = tr("error");
            words.remark = tr("The query fails after %1.").arg(m_length);
        } else if (m_action.outcome) {
            words.reply = m_action.outcome == Outcome::Served ? tr("a row") : tr("no row");
            words.remark = tr("The answer takes %1.").arg(m_length);
        }
        if (!m_other.isEmpty()) {
            words.caption = tr("%1 queries the same row, while %2’s query is still under way.")
                                .arg(m_who, m_other);
            words.harm = FindingKind::Stampede;
        }
        return words;
    }

    [[nodiscard]] ActionWords filled() const {
        if (m_action.version == 0) {
            return {Redis, tr("cache a marker"), "OK",
                    tr("%1 caches that there is no such row.").arg(m_who)};
        }
        if (!m_action.versionKnown) {
            return {Redis, tr("cache a value"), "OK", tr("%1 fills the cache.").arg(m_who)};
        }
        ActionWords words{
            Redis, tr("cache version %1").arg(m_action.version), "OK",
            tr("%1 fills the cache with version %2.").arg(m_who).arg(m_action.version)};
        if (m_action.version < m_action.otherVersion) {
            words.remark = tr("But the row is already at version %1.").arg(m_action.otherVersion);
            words.harm = FindingKind::StaleOverwrite;
        } else if (m_action.row && m_action.row->command.ends_with(" GET")) {
            words.remark = tr("With GET, Redis replies with the value that was replaced.");
        }
        return words;
    }

    [[nodiscard]] ActionWords wroteBack() const {
        ActionWords words{Database, tr("write v%1").arg(m_action.version), "OK",
                          tr("%1 writes %2 to the row.").arg(m_who).arg(m_action.version)};
        if (m_action.version <= m_action.otherVersion) {
            words.remark =
                tr("The row already held %1, so an update is lost.").arg(m_action.otherVersion);
            words.harm = FindingKind::LostUpdate;
        }
        return words;
    }

    [[nodiscard]] ActionWords fault() const {
        const QString lasting = m_length.isEmpty() ? QString() : tr("This lasts %1.").arg(m_length);
        const auto hit = [&](const QString& note, const QString& caption) {
            ActionWords words{None, note.arg(m_who), {}, caption.arg(m_who), lasting};
            if (m_action.wentWrong &&
                (m_length.isEmpty() || m_action.event->kind == EventKind::Crash)) {
                words.remark = tr("Its lock stays, and has no TTL to free it.");
                words.harm = FindingKind::Deadlock;
            }
            return words;
        };
        const EventKind kind = m_action.event->kind;
        if (kind == EventKind::Hang) {
            return hit(tr("%1 stalls"), tr("%1’s thread stalls."));
        }
        if (kind == EventKind::Pause) {
            return hit(tr("%1 is paused"), tr("%1’s whole process is paused, as by a long GC."));
        }
        if (kind == EventKind::Crash) {
            return hit(tr("%1 crashes"), tr("%1’s process crashes, and does nothing more."));
        }
        if (kind == EventKind::Partition) {
            return hit(tr("%1 is cut off"), tr("%1 is cut off from Redis."));
        }
        const QString name = toQString(describe(*m_action.event));
        return {None, name, {}, tr("A fault is injected: %1.").arg(name), lasting};
    }

    [[nodiscard]] ActionWords otherStep() const {
        const TraceRow& row = *m_action.row;
        const QString label = stepLabel(row.step);
        ActionWords words{
            row.step == Step::Query ? Database : Redis, label, {}, tr("%1: %2.").arg(m_who, label)};
        if (row.result == RowResult::Error) {
            words.remark = tr("It fails: %1.").arg(Caption::name(row.reply));
        } else if (row.end == never) {
            words.remark = tr("No answer was recorded.");
        }
        return words;
    }

    const Action& m_action;
    QString m_who;
    QString m_other;
    QString m_length;
};

} // namespace

ActionWords wordsFor(const Action& action, const QString& who, const QString& other) {
    return ActionWording(action, who, other).words();
}

} // namespace cachestorm
