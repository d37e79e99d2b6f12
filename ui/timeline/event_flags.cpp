#include "ui/timeline/event_flags.h"

#include "ui/timeline/track.h"

namespace cachestorm {
namespace {

constexpr qsizetype mostEventsListed = 6;

/// A changed setting or a burst is a moment; the others are a state that lasts.
bool shadesTracks(const EventSpan& fault) {
    const Event& event = fault.firedEvent.event;
    return fault.during.length() > Duration::zero() &&
           (event.kind != EventKind::Set || event.length.has_value());
}

QString eventLabel(const FiredEvent& firedEvent) {
    const QString what = Caption::name(describe(firedEvent.event).text());
    return firedEvent.node == NodeId::None ? what : what + " · " + Caption::node(firedEvent.node);
}

struct EventFlag {
    QRectF pole;
    QStringList labels;
    QStringList tip;
    RequestId request{};
};

/// A label with no room before the next flag joins that flag's label.
void labelFlags(Cell& cell, const std::vector<EventFlag>& flags) {
    const Theme& theme = cell.theme();
    QStringList pending;
    for (const EventFlag& flag : flags) {
        pending << flag.labels;
        pending.removeDuplicates();
        const QString text = pending.join(", ");
        const QPointF after(flag.pole.right() + 4, flag.pole.center().y());
        const bool last = &flag == &flags.back();
        const double room = (last ? cell.rect.right() : (&flag)[1].pole.left() - 4) - after.x();
        auto box = cell.list.label(text, {{after}}, theme.text);
        if (!box && last) {
            box = cell.list.label(text, {{after - QPointF(10, 0), Anchor::Right}}, theme.text);
        }
        if (!box && room > theme.px(last ? 30 : 90)) {
            box = cell.list.label(cell.list.typesetter().elided(text, Type::Small, room), {{after}},
                                  theme.text);
        }
        if (box || pending.size() >= mostEventsListed) {
            pending.clear();
        }
        cell.hotspots.push_back(
            {flag.pole | box.value_or(flag.pole), [tip = flag.tip] { return tip; }, flag.request});
    }
}

} // namespace

void drawEvents(Cell& cell, DrawList& ground, double tracksBottom) {
    const Theme& theme = cell.theme();
    std::vector<EventFlag> flags;
    double shadedTo = cell.rect.left();
    for (const EventSpan& fault : cell.analysis().eventSpans()) {
        const bool lasts = shadesTracks(fault);
        const TimeRange during{fault.during.from, lasts ? fault.during.to : fault.during.from};
        if (!cell.shows(during)) {
            continue;
        }
        const QRectF extent = cell.bar(during, {cell.rect.top(), tracksBottom}, 1);
        if (lasts && extent.right() > shadedTo) {
            QRectF shade = extent;
            shade.setLeft(std::max(shadedTo, extent.left()));
            ground.box(shade, withAlpha(theme.failed, 0.055));
            shade.setBottom(cell.rect.bottom());
            ground.box(shade, blend(theme.plot, theme.failed, 0.2));
            shadedTo = extent.right();
        }
        if (flags.empty() || extent.left() - flags.back().pole.left() > 3) {
            if (during.from >= cell.visible.from) {
                ground.dashes(extent.left(), cell.rect.bottom(), tracksBottom,
                              blend(theme.muted, theme.plot, 0.35));
            }
            const QRectF pole(extent.left(), cell.rect.top() + 1, 2, cell.rect.height() - 2);
            cell.list.box(pole, lasts ? theme.errorText : theme.text);
            cell.list.reserve(pole);
            flags.push_back({pole, {}, {}, fault.firedEvent.request});
        }
        if (EventFlag& flag = flags.back(); flag.labels.size() < mostEventsListed) {
            flag.labels << eventLabel(fault.firedEvent);
            flag.tip << flag.labels.back()
                     << (lasts ? describeRange(during) : describeMark(during.from, 1).front());
        }
    }
    labelFlags(cell, flags);
}

} // namespace cachestorm
