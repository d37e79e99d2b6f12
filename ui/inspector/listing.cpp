#include "ui/inspector/listing.h"

#include "core/scenario/event_table.h"
#include "ui/text/language.h"

#include <algorithm>
#include <span>

namespace cachestorm {
namespace {

QString tagOf(Step step) {
    return QString::fromStdString(nameOf(step));
}

QHash<QString, QString> listingNames(const Settings& settings) {
    const auto note = [](const Message& text) { return "// " + toQString(text); };
    const Duration lease = settings.lock.lease;
    const Duration renewal = std::chrono::round<std::chrono::milliseconds>(renewalPeriodOf(lease));
    return {
        {"refreshPeriod", javaMillis(settings.cache.refreshPeriod())},
        {"renewalPeriod", javaMillis(renewal)},
        {"drift", javaMillis(redlockDriftOf(lease))},
        {"limiterShare", QString::number(settings.limiterShareOf(1))},
        {"noteAwait", note(Message::tr("An async call can fail with a bare ConnectException."))},
        {"noteBinlog",
         note(Message::tr("A binlog reader such as Canal calls this, and again if it throws."))},
        {"noteBroadcast",
         note(Message::tr("A node that misses the message keeps its copy until the TTL."))},
        {"noteCommits",
         note(Message::tr("Not @Transactional: save() must commit before the next line."))},
        {"noteFencedOwner",
         note(Message::tr("Only this class gives a token to an owner of your choice."))},
        {"noteFromRedis",
         note(Message::tr("Ask the cause: a slow query throws QueryTimeoutException too."))},
        {"noteLogged",
         note(Message::tr("With submit(), a failure would vanish into an unread Future."))},
        {"noteLosers", note(Message::tr("A request that was refused unlocks too."))},
        {"noteReplicaLag", note(Message::tr("findById reads a replica, which gets this %1 later.")
                                    .arg(formatDuration(settings.database.replicaLag)))},
        {"noteRetries", note(Message::tr("In the caller. Each try is one more request."))},
        {"noteStamp", note(Message::tr("The stamp owns the lock, so any thread can unlock."))},
        {"noteNotOwner", note(Message::tr("Throws if this thread does not hold it."))},
        {"noteRedisTimeout",
         note(Message::tr("Set spring.data.redis.timeout to %1 ms and Lettuce's "
                          "disconnectedBehavior to REJECT_COMMANDS, or it waits 60 s.")
                  .arg(javaMillis(settings.app.redisTimeout).toStdString()))},
        {"noteRowGone", note(Message::tr("No TTL would remove a deleted row."))},
        {"noteWeakLocks", note(Message::tr("A lock that nobody uses leaves the map."))},
        {"noteGetDel", note(Message::tr("The lock can change hands right here."))},
        {"noteLeaseTime", note(Message::tr("A leaseTime turns the watchdog off."))},
        {"noteLocal", note(Message::tr("Other nodes cannot see this lock."))},
        {"noteLockNoTtl", note(Message::tr("No TTL: only an unlock ends this lock."))},
        {"noteNoFinally", note(Message::tr("No finally: a failed query skips the unlock."))},
        {"noteNoTtl", note(Message::tr("No TTL in Redis."))},
        {"noteNotReentrant", note(Message::tr("A new token: this waits for its own caller."))},
        {"noteOwner", note(Message::tr("The request owns the lock, not its thread."))},
        {"notePlainDel", note(Message::tr("Whoever's it is by now."))},
        {"noteReentrant", note(Message::tr("The owner gets in again at once."))},
        {"noteRefresh", note(Message::tr("On one node only, and without the lock."))},
        {"noteRenewal", note(Message::tr("Renewed every %1.").arg(formatDuration(renewal)))},
        {"noteTwoStep", note(Message::tr("A crash right here leaves the lock for ever."))},
        {"noteUncovered", note(Message::tr("Unlocked, but the cache is not filled yet."))},
        {"noteUncommitted",
         note(Message::tr("As in @Transactional: the commit follows the unlock."))},
        {"noteWatchdog", note(Message::tr("No leaseTime, so the watchdog renews it."))},
        {"noteWrongThread", note(Message::tr("Throws on a pool thread: it is not the owner."))},
    };
}

/// Whether the step decides where the code goes next, unlike a marker, a renewal or a clean-up.
bool steersListing(Step step) {
    constexpr std::array inPassing{Step::ExpireLock, Step::ExpireCount, Step::Renew,
                                   Step::CheckOwner, Step::Unlock,      Step::Answer};
    return triggerAt(step) == nullptr && std::ranges::count(inPassing, step) == 0;
}

/// What the templates' tags may ask of a row.
QStringList factsAbout(const Trace& trace, std::size_t row) {
    const TraceSummary& summary = trace.summary;
    QStringList facts;
    const auto state = [&facts](bool holds, const char* fact) {
        if (holds) {
            facts << fact;
        }
    };
    state(summary.held, "held");
    state(!summary.held, "loser");
    state(summary.isWrite(), "write");
    state(!summary.background, "request");
    state(summary.outcome == Outcome::Served, "served");
    state(summary.outcome == Outcome::NotFound, "notFound");
    state(summary.outcome == Outcome::Degraded, "degraded");

    std::optional<Step> last;
    bool nested = false;
    for (const TraceRow& earlier : std::span(trace.rows).first(row)) {
        state(earlier.result == RowResult::Error && earlier.step != Step::Renew, "redisDown");
        state(earlier.step == Step::ReadCache && earlier.result == RowResult::Value, "hit");
        const bool left = earlier.step == Step::Unlock && last == Step::Query;
        nested = earlier.step == Step::Reenter || (nested && !left);
        last = steersListing(earlier.step) ? earlier.step : last;
    }
    state(nested, "nested");
    return last ? facts << "after:" + tagOf(*last) : facts;
}

} // namespace

Listing::Listing(const Settings& settings)
    : m_lines(expandListing("service", settings, listingNames(settings))) {
    if (m_lines.back().code.isEmpty()) {
        m_lines.pop_back();
    }
}

QString Listing::code() const {
    QStringList lines;
    for (const ListingLine& line : m_lines) {
        lines << line.code;
    }
    return lines.join('\n');
}

std::optional<int> Listing::lineOf(const Trace& trace, std::size_t row) const {
    const Step step = trace.rows[row].step;
    // A failure has no line of its own: it ends the request wherever that had got to.
    if (step == Step::Answer && trace.summary.outcome == Outcome::Failed) {
        while (row > 0 && !steersListing(trace.rows[row].step)) {
            --row;
        }
        return trace.rows[row].step == Step::Answer ? 0 : lineOf(trace, row);
    }

    const QStringList facts = factsAbout(trace, row);
    const auto holds = [&](const QString& condition) { return facts.contains(condition); };
    std::optional<int> best;
    qsizetype mostConditions = 0;
    for (int line = 0; line < std::ssize(m_lines); ++line) {
        for (const QString& tag : m_lines[line].tags) {
            QStringList conditions = tag.split('/');
            if (conditions.takeFirst() == tagOf(step) && conditions.size() >= mostConditions &&
                std::ranges::all_of(conditions, holds)) {
                best = line;
                mostConditions = conditions.size();
            }
        }
    }
    return best;
}

} // namespace cachestorm
