#include "ui/timeline/tracks/lock_words.h"

#include "ui/timeline/track.h"

namespace cachestorm {
namespace {

QString describeLockEnd(LockEnd end) {
    switch (end) {
    case LockEnd::StillHeld:
        return Caption::tr("It was not released.");
    case LockEnd::Released:
        return Caption::tr("Its holder released it.");
    case LockEnd::Expired:
        return Caption::tr("Its lease ran out.");
    case LockEnd::DeletedByOther:
        return Caption::tr("Another request deleted it.");
    case LockEnd::Removed:
        return Caption::tr("It was evicted, or deleted from outside.");
    case LockEnd::ServerLost:
        return Caption::tr("It was lost with its server.");
    case LockEnd::Unknown:
        break;
    }
    return Caption::tr("How it ended is not known.");
}

QStringList describeLockMark(const QString& title, const LockMark& mark, std::size_t count) {
    return QStringList{title, Caption::holder(mark.node, mark.request)} +
           describeMark(mark.at, count);
}

} // namespace

QStringList describeHolder(const LockSpan& span, bool local) {
    QStringList lines{Caption::holder(span.node, span.request), describeRange(span.extent())};
    if (!local && span.held.to != never) {
        lines << Caption::tr("Held in Redis for %1").arg(Caption::duration(span.held.length()));
        lines << describeLockEnd(span.end);
    }
    if (span.renewals > 0) {
        lines << Caption::tr("Renewals: %1").arg(Caption::count(span.renewals));
    }
    if (span.lost) {
        lines << Caption::tr("The holder worked on without the lock.");
    }
    if (span.crashed) {
        lines << Caption::tr("The holder's node crashed.");
    } else if (span.abandoned) {
        lines << (raw(span.request) > firstOwner
                      ? Caption::tr("No release was seen.")
                      : Caption::tr("The holder finished without releasing it."));
    }
    return lines;
}

QStringList describeHolders(std::size_t count, TimeRange during) {
    return {Caption::tr("%1 holders in turn").arg(Caption::count(count)), describeRange(during),
            Caption::tr("Zoom in to see each one.")};
}

QStringList describeWrongDelete(const LockMark& mark, std::size_t count) {
    return describeLockMark(
        Caption::tr("Deleted the lock of request %1").arg(Caption::request(mark.victim)), mark,
        count);
}

Hotspot failedRenewalSpot(const QRectF& box, const LockMark& mark, std::size_t count) {
    return {box, [=] { return describeLockMark(Caption::tr("Renewal failed"), mark, count); },
            mark.request};
}

Hotspot renewalSpot(const QRectF& box, const LockMark& mark, std::size_t count) {
    return {box, [=] { return describeLockMark(Caption::tr("Lease renewed"), mark, count); },
            mark.request};
}

QString waitingText(std::uint64_t count) {
    return Caption::tr("%1 waiting").arg(Caption::count(count));
}

QString overlapText(std::span<const TimeRange> overlaps) {
    constexpr std::size_t mostAdded = 100;
    const QString count = Caption::count(overlaps.size());
    if (overlaps.size() > mostAdded || overlaps.back().to == never) {
        return overlaps.size() > 1 ? Caption::tr("%1 overlaps").arg(count) : Caption::tr("overlap");
    }
    Duration total{};
    for (const TimeRange& overlap : overlaps) {
        total += overlap.length();
    }
    return overlaps.size() > 1 ? Caption::tr("%1 overlaps, %2").arg(count, Caption::duration(total))
                               : Caption::tr("overlap %1").arg(Caption::duration(total));
}

QString whyNoLock(const VariantColumn& column) {
    return column.usesLock() ? QString() : Caption::tr("no lock");
}

} // namespace cachestorm
