#include "core/analysis/findings/wording.h"

namespace cachestorm {
namespace {

Diagnosis diagnoseStaleness(Staleness staleness, const StaleAudit::WindowGroup& group,
                            const Settings& settings) {
    const StaleWindow& window = group.longest;
    const auto about = [&](const Message& sentence) {
        return filled(sentence, window.key, window.during.from, window.served,
                      window.during.length());
    };
    switch (staleness) {
    case Staleness::NotInvalidated:
        return {about(Message::tr("Row %1 changed at %2, but nothing told the cache, so version %3 "
                                  "was served for another %4.")),
                Message::tr("Set cache.on_write = \"invalidate\", or shorten cache.ttl."),
                "cache.on_write"};
    case Staleness::Refilled:
        return {
            filled(about(Message::tr(
                       "Request %5 read version %3 of row %1 before the write at %2 and cached it "
                       "afterwards, so the old version was served until %4 after the write.")),
                   group.refill.request),
            Message::tr("Set cache.guard = \"version\", so that the cache refuses a version older "
                        "than the last write."),
            "cache.guard"};
    case Staleness::Rebuilding:
        return {about(Message::tr("Row %1 changed at %2, and logical expiry served version %3 for "
                                  "another %4, until the rebuild was done.")),
                Message::tr("This is the price of never waiting. Set strategy = \"mutex\" where an "
                            "old answer is worse than a late one."),
                "strategy"};
    case Staleness::InFlight:
        break;
    }
    if (settings.app.merge) {
        return {about(Message::tr("Row %1 changed at %2, but requests that shared an earlier load "
                                  "got version %3 for another %4.")),
                Message::tr("Set app.merge = false, so that no request shares a load that began "
                            "before it arrived."),
                "app.merge"};
    }
    return {about(Message::tr("Row %1 changed at %2, but the invalidation came late or not at all, "
                              "and version %3 was served for another %4.")),
            Message::tr("A shorter cache.ttl bounds how long a missed invalidation lasts."),
            "cache.ttl"};
}

Finding findingOfOverwrites(const Audits& audits) {
    const DataEvent& fill = *audits.stale.firstOverwrite();
    const Settings& settings = audits.faults.settingsAt(fill.at);
    const Time written =
        std::min(audits.stale.outdatedAt(fill.key, fill.version).value_or(never), fill.at);
    return diagnosed(
        {.kind = FindingKind::StaleOverwrite,
         .at = fill.at,
         .evidence = {written, fill.at + ((fill.at - written) / 4)},
         .key = fill.key,
         .requests = {fill.request},
         .repeats = audits.stale.track().overwrites.size(),
         .title = Message::tr("An old value replaced a newer one")},
        {filled(Message::tr("Request %1 on node %2 had read version %3 of row %4, and at %5 it "
                            "cached that over version %6."),
                fill.request, fill.node, fill.version, fill.key, fill.at, fill.replaced),
         settings.usesLock() && settings.cache.guard != Guard::Token
             ? Message::tr(
                   "Set cache.guard = \"token\" or \"version\", so that the late fill is refused.")
             : Message::tr("Set cache.guard = \"version\", so that the late fill is refused."),
         "cache.guard"});
}

Diagnosis diagnoseLostUpdate(Message cause, const DataEvent& write, const Audits& audits,
                             const std::vector<Finding>& findings) {
    const Settings& settings = audits.faults.settingsAt(write.at);
    if (settings.lock.kind == LockKind::Local && settings.app.nodes > 1) {
        return {
            std::move(cause),
            Message::tr(
                "Set lock.kind = \"string\" or \"redisson\", so that the nodes share one lock."),
            "lock.kind"};
    }
    if (audits.locks.lost({Time{}, write.at + Duration(1)}) > 0) {
        return becauseOfLostLock(std::move(cause), findings);
    }
    if (!settings.lock.coversFill) {
        return {std::move(cause),
                Message::tr("Set lock.covers_fill = true: write first, then unlock."),
                "lock.covers_fill"};
    }
    if (settings.lock.onTimeout == OnLockTimeout::Database) {
        return {std::move(cause),
                Message::tr(
                    "Set lock.on_timeout = \"degrade\", so that nobody writes without the lock."),
                "lock.on_timeout"};
    }
    if (!audits.stale.track().writes.empty()) {
        return {
            std::move(cause),
            Message::tr("A lock protects only against those who take it, and the writers do not."),
            ""};
    }
    return {
        std::move(cause),
        Message::tr("Set app.on_redis_error = \"fail\", so that nobody writes without the lock."),
        "app.on_redis_error"};
}

Finding findingOfLostUpdates(const Audits& audits, const std::vector<Finding>& findings) {
    const DataEvent& write = *audits.stale.firstLostUpdate();
    const std::int64_t lost = audits.stale.lostUpdates({});
    const Duration load = audits.faults.settingsAt(write.at).database.queryTime.high;
    const Message cause = filled(
        Message::tr("At %1 request %2 on node %3 wrote %4 to a row that already held %5, because "
                    "the row had changed since it read it; increments made: %6, lost: %7."),
        write.at, write.request, write.node, write.version, write.replaced,
        audits.stale.increments(), lost);
    return diagnosed({.kind = FindingKind::LostUpdate,
                      .at = write.at,
                      .evidence = {write.at - (2 * load), write.at + (load / 4)},
                      .key = write.key,
                      .requests = {write.request},
                      .repeats = static_cast<std::uint64_t>(lost),
                      .title = Message::tr("An update was lost")},
                     diagnoseLostUpdate(cause, write, audits, findings));
}

} // namespace

void addDataFindings(const Audits& audits, std::vector<Finding>& findings) {
    for (const auto& [staleness, group] : audits.stale.groups()) {
        Finding finding{.kind = FindingKind::StaleWindow,
                        .at = group.at,
                        .evidence = group.longest.during,
                        .key = group.longest.key,
                        .repeats = group.windows,
                        .title = Message::tr("An outdated value was served")};
        if (staleness == Staleness::Refilled) {
            finding.requests = {group.refill.request};
        }
        finding = diagnosed(
            finding, diagnoseStaleness(staleness, group, audits.faults.settingsAt(group.at)));
        if (group.windows > 1) {
            finding.cause = Message::tr("The longest: %1").arg(finding.cause);
        }
        findings.push_back(std::move(finding));
    }
    if (audits.stale.firstOverwrite()) {
        findings.push_back(findingOfOverwrites(audits));
    }
    if (audits.stale.firstLostUpdate()) {
        findings.push_back(findingOfLostUpdates(audits, findings));
    }
}

} // namespace cachestorm
