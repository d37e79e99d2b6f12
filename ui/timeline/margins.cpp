#include "ui/timeline/margins.h"

#include "ui/timeline/fold.h"

namespace cachestorm {
namespace {

constexpr double legendGlyphRoom = 12;
constexpr double legendLine = 14;
constexpr double legendTop = 27;
constexpr qsizetype mostEventsListed = 6;

double entryWidth(Typesetter& type, const LegendEntry& entry) {
    return type.theme().px(legendGlyphRoom) + type.width(entry.text, Type::Small);
}

void drawEntry(DrawList& list, const LegendEntry& entry, QPointF at, const QColor& ink) {
    const Theme& theme = list.theme();
    list.glyph(entry.glyph, {std::round(at.x()) + theme.px(4), std::round(at.y())}, entry.colour,
               2 * theme.px(entry.glyph == Glyph::Dot ? 3 : 4));
    list.text(entry.text, {{at.x() + theme.px(legendGlyphRoom), at.y()}}, ink);
}

/// Each entry's x and line, when they flow like words.
std::vector<QPointF> flowLegend(Typesetter& type, const TrackHeading& heading, double width) {
    std::vector<QPointF> places;
    QPointF pen;
    for (const LegendEntry& entry : heading.legend) {
        const double wanted = entryWidth(type, entry);
        if (pen.x() > 0 && pen.x() + wanted > width) {
            pen = {0, pen.y() + 1};
        }
        places.push_back(pen);
        pen.rx() += wanted + type.theme().px(8);
    }
    return places;
}

/// A changed setting or a burst is a moment; the others are a state that lasts.
bool shadesTracks(const FaultSpan& fault) {
    const Event& event = fault.occurrence.event;
    return fault.during.length() > Duration::zero() &&
           (event.action != Action::Set || event.length.has_value());
}

QString eventLabel(const Occurrence& occurrence) {
    const QString what = Caption::name(describe(occurrence.event).text());
    return occurrence.node == NodeId::None ? what : what + " · " + Caption::node(occurrence.node);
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

void drawRuler(DrawList& list, const TimeScale& scale, const QRectF& row, double tracksTop,
               double tracksBottom) {
    const Theme& theme = list.theme();
    Duration step = tickStep(scale.lengthOf(theme.px(52)));
    const double widest =
        list.typesetter().width(Caption::moment(scale.range.to, step), Type::Small);
    step = std::max(step, tickStep(scale.lengthOf((widest * 1.5) + theme.px(12))));
    for (Time at = bucketAt(scale.range.from + step - Duration(1), step).from; at <= scale.range.to;
         at += step) {
        const double x = std::min(std::round(scale.x(at)), row.right() - 1);
        list.box({x, tracksTop, 1, tracksBottom - tracksTop}, theme.grid);
        const QString text = Caption::moment(at, step);
        const double half = std::min(list.typesetter().width(text, Type::Small), row.width()) / 2;
        list.label(
            text,
            {{{std::clamp(x, row.left() + half - 3, row.right() - half + 3), row.center().y()},
              Anchor::Centre}},
            theme.muted);
    }
}

void drawEvents(Cell& cell, DrawList& ground, double tracksBottom) {
    const Theme& theme = cell.theme();
    std::vector<EventFlag> flags;
    double shadedTo = cell.rect.left();
    for (const FaultSpan& fault : cell.analysis().faults()) {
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
            flags.push_back({pole, {}, {}, fault.occurrence.request});
        }
        if (EventFlag& flag = flags.back(); flag.labels.size() < mostEventsListed) {
            flag.labels << eventLabel(fault.occurrence);
            flag.tip << flag.labels.back()
                     << (lasts ? describeRange(during) : describeMark(during.from, 1).front());
        }
    }
    labelFlags(cell, flags);
}

void drawOverview(Cell& cell, TimeRange view, KeyId key, double peakInFlight) {
    const Theme& theme = cell.theme();
    const Band all{cell.rect.top(), cell.rect.bottom()};
    const double left = std::round(cell.scale.x(view.from));
    const double width = std::max(4.0, std::round(cell.scale.x(view.to)) - left);
    const QRectF window(std::min(left, cell.rect.right() - width), all.top, width, all.height());
    cell.list.box(cell.rect, blend(theme.panel, theme.raised, 0.4));
    cell.list.box(window, blend(theme.panel, theme.accent, 0.16));
    cell.area(cell.sample(cell.bucketOf(2),
                          [&](TimeRange in) { return cell.history().peak(Gauge::DbInFlight, in); }),
              {all.top + 6, all.bottom - 1, std::max(peakInFlight, 2.0)}, theme.database);

    const Band trouble{all.top + 1, all.top + 4};
    const auto marker = [&](const QColor& colour) {
        return [&cell, &trouble, colour](auto, TimeRange in) {
            cell.list.box(cell.bar(in, trouble), colour);
        };
    };
    if (const auto& lanes = cell.analysis().staleTrack().lanes; !lanes.empty()) {
        foldSpans(cell, lanes.front(), &StaleWindow::during, marker(theme.stale));
    }
    foldSpans(cell, cell.analysis().lockTrack(key).overlaps, std::identity(),
              marker(theme.violation));
    cell.list.outline(window, theme.accent);
    for (const Finding& finding : cell.analysis().findings()) {
        const bool stale = finding.kind == FindingKind::StaleWindow;
        const QRectF box = cell.mark(stale ? Glyph::Dot : Glyph::Triangle, finding.at, all.top + 2,
                                     stale ? theme.stale : theme.violation, 7);
        cell.hotspots.push_back({box, [title = finding.title, at = finding.at] {
                                     return QStringList{Caption::name(title.text())} +
                                            describeMark(at, 1);
                                 }});
    }
}

double headingHeight(Typesetter& typesetter, const TrackHeading& heading, double width) {
    const auto places = flowLegend(typesetter, heading, width);
    const double lines = places.empty() ? 0 : places.back().y();
    return typesetter.theme().px(legendTop + (lines * legendLine) + 8);
}

void drawHeading(DrawList& list, const TrackHeading& heading, const QRectF& rect) {
    const Theme& theme = list.theme();
    Typesetter& type = list.typesetter();
    const double y = rect.top() + std::min<double>(theme.px(12), rect.height() / 2);
    const QRectF title = list.text(type.elided(heading.title, Type::Bold, rect.width()),
                                   {{rect.left(), y}}, theme.text, Type::Bold);
    if (const double left = title.right() + theme.px(6); !heading.note.isEmpty()) {
        list.text(type.elided(heading.note, Type::Small, rect.right() - left), {{left, y + 1}},
                  theme.muted);
    }
    const bool roomy = rect.height() >= theme.px(legendTop + (16.0 * heading.legend.size()));
    const auto places = flowLegend(type, heading, roomy ? 0 : rect.width());
    for (std::size_t i = 0; i < places.size(); ++i) {
        const double line = rect.top() + theme.px(roomy ? legendTop + 3 + (places[i].y() * 16)
                                                        : legendTop + (places[i].y() * legendLine));
        if (line + theme.px(5) <= rect.bottom()) {
            LegendEntry entry = heading.legend[i];
            entry.text =
                type.elided(entry.text, Type::Small, rect.width() - theme.px(legendGlyphRoom));
            drawEntry(list, entry, {rect.left() + places[i].x(), line}, theme.muted);
        }
    }
}

void drawReadout(DrawList& list, const std::vector<LegendEntry>& values, const QRectF& cell,
                 double x) {
    const Theme& theme = list.theme();
    const double gap = theme.px(7);
    double width = gap;
    std::size_t count = 0;
    for (; count < values.size(); ++count) {
        const double wanted = entryWidth(list.typesetter(), values[count]) + gap;
        if (width + wanted > cell.width()) {
            break;
        }
        width += wanted;
    }
    if (count == 0) {
        return;
    }
    const double left =
        x + 6 + width <= cell.right() ? x + 6 : std::max(x - 6 - width, cell.left());
    const QRectF patch = QRectF(left, cell.top() - 2, width, theme.px(18)).toRect();
    list.box(patch, withAlpha(theme.panel, 0.94), 4);
    list.outline(patch, theme.border, 4);
    QPointF pen(patch.left() + gap, patch.center().y());
    for (const LegendEntry& value : std::span(values).first(count)) {
        drawEntry(list, value, pen, theme.text);
        pen.rx() += entryWidth(list.typesetter(), value) + gap;
    }
}

void drawTimeTag(DrawList& list, const DrawList& ruler, const TimeScale& scale, const QRectF& row,
                 Time at, const QColor& ground, const QColor& ink) {
    const QString text = Caption::moment(at, scale.lengthOf(1));
    const double half = std::min(list.typesetter().width(text, Type::Small) + 12, row.width()) / 2;
    const double x = std::clamp(scale.x(at), row.left() + half, row.right() - half);

    const QRectF tag(x - half, row.top(), 2 * half, row.height());
    for (const DrawList::Text& label : ruler.texts()) {
        if (row.contains(label.box.center()) && label.box.intersects(tag.adjusted(-4, 0, 4, 0))) {
            list.box(label.box.adjusted(-1, 0, 1, 1), list.theme().plot);
        }
    }
    list.box(tag, ground, 3);
    list.text(text, {tag.center(), Anchor::Centre}, ink);
}

} // namespace cachestorm
