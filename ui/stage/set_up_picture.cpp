#include "ui/stage/set_up_picture.h"

#include "ui/stage/walkthrough.h"
#include "ui/text/caption.h"

#include <algorithm>

namespace cachestorm {
namespace {

constexpr double setUpBoxesHeight = 164;
constexpr double plannedRowHeight = 24;
constexpr std::size_t mostPlannedRows = 4;

QString countText(std::int64_t count) {
    return Caption::count(static_cast<std::uint64_t>(count));
}

QStringList trafficFacts(const Variant& variant) {
    const Settings::Traffic& traffic = variant.settings.traffic;
    QStringList facts;
    if (traffic.users > 0) {
        facts << Caption::tr("%1 users").arg(countText(traffic.users));
    } else if (traffic.rate > 0) {
        facts << Caption::tr("%1 a second").arg(Caption::number(traffic.rate));
    } else {
        facts << Caption::tr("%1 in all").arg(countText(burstRequests(variant)));
    }
    return facts << (traffic.keys > 1 ? Caption::tr("for %1 keys").arg(countText(traffic.keys))
                                      : Caption::tr("for one key"));
}

QStringList redisFacts(const Settings& settings) {
    QStringList facts;
    if (settings.strategyTraits().usesCache) {
        facts << (settings.cache.start == CacheStart::Cold ? Caption::tr("cache: empty at first")
                                                           : Caption::tr("cache: holds the value"));
    }
    if (!settings.locksInRedis()) {
        return facts << Caption::tr("no lock here");
    }
    if (!settings.lockHasLease()) {
        return facts << Caption::tr("lock: no lease");
    }
    return facts << (settings.lock.watchdog ? Caption::tr("lock: %1, renewed")
                                            : Caption::tr("lock: %1 lease"))
                        .arg(Caption::duration(settings.lock.lease));
}

void drawSetUpBox(FrameBuilder& frame, const QRectF& box, const QString& title,
                  const QStringList& facts, const QColor& edge) {
    const Theme& theme = frame.theme();
    DrawList& list = frame.layer(box);
    list.box(box.toRect(), theme.plot, frame.px(7));
    list.outline(box, edge, frame.px(7), frame.px(2));
    const double pitch = frame.px(18);
    QPointF pen = box.center() - QPointF(0, pitch * static_cast<double>(facts.size()) / 2);
    const double room = box.width() - frame.px(8);
    frame.line(title, pen, {theme.text, Type::Bold, frame.narrow() ? 0.9 : 1.1, Anchor::Centre},
               room);
    for (const QString& fact : facts) {
        pen.ry() += pitch;
        frame.line(fact, pen,
                   {theme.muted, frame.narrow() ? Type::Small : Type::Body, 1, Anchor::Centre},
                   room);
    }
}

void drawSetUpArrow(FrameBuilder& frame, double from, double to, double y, const QColor& colour) {
    DrawList& list = frame.layer({});
    const double tip = to - frame.px(3);
    const double head = frame.px(8);
    list.lines({{from + frame.px(3), y, tip - head + 1, y}}, colour, frame.px(2));
    list.polygon({{tip, y}, {tip - head, y - (head * 0.6)}, {tip - head, y + (head * 0.6)}},
                 colour);
}

void drawSetUpBoxes(FrameBuilder& frame, QRectF area, const Variant& variant) {
    const Theme& theme = frame.theme();
    const Settings& settings = variant.settings;
    const double link = area.width() * (frame.narrow() ? 0.055 : 0.08);
    const double width = area.width() - (2 * link);
    const QRectF callers =
        takeLeft(area, width * 0.28, link).adjusted(0, frame.px(42), 0, -frame.px(42));
    const QRectF service =
        takeLeft(area, width * 0.29, link).adjusted(0, frame.px(16), 0, -frame.px(16));
    const QRectF redis = takeTop(area, (area.height() - frame.px(10)) / 2, frame.px(10));
    drawSetUpBox(frame, callers, Caption::tr("Requests"), trafficFacts(variant), theme.border);
    drawSetUpBox(frame, service, Caption::tr("Your service"),
                 {settings.app.nodes == 1
                      ? Caption::tr("1 node")
                      : Caption::tr("%1 nodes").arg(countText(settings.app.nodes)),
                  Caption::tr("runs the code")},
                 theme.border);
    drawSetUpBox(frame, redis, Caption::tr("Redis"), redisFacts(settings),
                 settings.strategyTraits().usesCache ? theme.hit : theme.lock);
    drawSetUpBox(frame, area, Caption::tr("Database"),
                 {Caption::tr("a query takes %1")
                      .arg(Caption::duration(settings.database.queryTime.mean()))},
                 theme.database);
    drawSetUpArrow(frame, callers.right(), service.left(), callers.center().y(), theme.muted);
    drawSetUpArrow(frame, service.right(), redis.left(), redis.center().y(), theme.muted);
    drawSetUpArrow(frame, service.right(), area.left(), area.center().y(), theme.muted);
}

std::size_t plannedRows(const Variant& variant) {
    return std::min(variant.events.size(), mostPlannedRows);
}

void drawPlannedEvents(FrameBuilder& frame, QRectF area, const Variant& variant) {
    const Theme& theme = frame.theme();
    // The sequence diagram names requests in the order of their arrival too.
    const bool named = hasFewRequests(variant);
    char name = 'A';
    std::vector<Event> events = variant.events;
    std::ranges::stable_partition(events, [](const Event& event) { return !event.step; });
    for (std::size_t index = 0; index < plannedRows(variant); ++index) {
        const Event& event = events[index];
        const double y = takeTop(area, frame.px(plannedRowHeight)).center().y();
        QString text = sentenceFor(event);
        if (index + 1 == mostPlannedRows && events.size() > mostPlannedRows) {
            text = Caption::tr("%1 more events").arg(events.size() - index);
        } else if (named && event.kind == EventKind::Burst && event.count == 1) {
            text = Caption::tr("Request %1 arrives").arg(QChar(name++));
        } else if (event.length) {
            text = Caption::tr("%1, for %2").arg(text, Caption::duration(*event.length));
        }
        const double x = area.left() + frame.px(76);
        frame.line(event.step ? Caption::tr("midway") : Caption::duration(event.at),
                   {x - frame.px(12), y}, {theme.muted, Type::Body, 1, Anchor::Right});
        frame.layer({}).glyph(Glyph::Dot, {x, y}, theme.accent, frame.px(8));
        frame.line(text, {x + frame.px(12), y}, {theme.text, Type::Body, 1.1},
                   area.right() - x - frame.px(12));
    }
}

} // namespace

double setUpHeight(const FrameBuilder& frame, const Variant& variant) {
    const auto rows = static_cast<double>(plannedRows(variant));
    return frame.px(setUpBoxesHeight + 24 + (rows > 0 ? 6 : 0)) +
           (rows * frame.px(plannedRowHeight));
}

void drawSetUp(FrameBuilder& frame, const QRectF& area, const Variant& variant) {
    frame.panel(area);
    const double above = frame.px(12) + ((area.height() - setUpHeight(frame, variant)) / 2);
    const double side = frame.px(frame.narrow() ? 8 : 20);
    QRectF rest = area.adjusted(side, above, -side, 0);
    drawSetUpBoxes(frame, takeTop(rest, frame.px(setUpBoxesHeight), frame.px(6)), variant);
    drawPlannedEvents(frame, rest, variant);
}

} // namespace cachestorm
