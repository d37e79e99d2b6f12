#include "ui/timeline/fold.h"
#include "ui/timeline/tracks/lock_words.h"
#include "ui/timeline/tracks/tracks.h"

#include <ranges>

namespace cachestorm {
namespace {

bool hasLocalLock(const VariantColumn& column) {
    return column.settings().lock.kind == LockKind::Local;
}

/// Three bands: marks of trouble, a row for each simultaneous holder, and the number waiting.
class HoldersTrack : public Track {
public:
    using Track::Track;

    [[nodiscard]] TrackHeading heading() const override {
        const bool inRedis = !std::ranges::all_of(context().columns, hasLocalLock);
        const bool global = std::ranges::all_of(context().columns, [](const VariantColumn& column) {
            return column.settings().lock.scope == LockScope::Global;
        });
        const auto happened = [this](FindingKind kind) {
            return context().any([kind](const VariantColumn& column) {
                return std::ranges::count(column.analysis->findings(), kind, &Finding::kind) > 0;
            });
        };
        TrackHeading heading{
            .title = Caption::tr("Lock"),
            .note = global ? Caption::tr("global") : Caption::tr("key %1").arg(raw(context().key)),
            .help = Caption::tr("A bar for each holder. Solid: the lock is the holder's. Hatched: "
                                "the holder only believes so. Hollow: Redis keeps the lock for a "
                                "holder that is gone. Below them, the requests that wait for it."),
            .legend = {{Glyph::Square, theme().lock,
                        inRedis ? Caption::tr("held in Redis") : Caption::tr("held")},
                       {Glyph::Hatched, theme().violation, Caption::tr("only believed")},
                       {Glyph::Square, theme().waiting, Caption::tr("waiting")}},
            .weight = 1.8};
        if (happened(FindingKind::Deadlock) || context().any([](const VariantColumn& column) {
                return column.has(Action::Crash) || !column.settings().lock.releaseOnError ||
                       !column.settings().lock.handoff;
            })) {
            heading.legend.push_back({Glyph::Hollow, theme().lock, Caption::tr("left behind")});
        }
        return heading;
    }

    void measure(const Cell& cell) override {
        const LockTrack& lock = lockOf(cell);
        m_lanes = std::max(m_lanes, lanesInView(cell, lock.lanes, &LockSpan::extent));
        m_waiters.push_back(cell.sample(
            cell.bucketOf(1.5), [&](TimeRange during) { return lock.peakWaiters(during); }));
        m_peakWaiters = std::max(m_peakWaiters, m_waiters.back().peak);
    }

    [[nodiscard]] std::vector<AxisLabel> axis(const QRectF& /*rect*/) const override { return {}; }

    void draw(Cell& cell) const override {
        if (const QString why = whyNoLock(*cell.column); !why.isEmpty()) {
            cell.note(why);
            return;
        }
        const LockTrack& lock = lockOf(cell);
        const Bands bands = bandsOf(cell.rect);
        std::vector<Bar> bars;
        for (std::size_t lane = 0; lane < std::min(lock.lanes.size(), bands.rows); ++lane) {
            drawLane(cell, lock.lanes[lane], rowOf(bands, lane), bars);
        }
        drawRenewals(cell, bands);
        drawTrouble(cell, bands);
        drawWaiters(cell, bands.waiters);
        if (lanesInView(cell, lock.lanes, &LockSpan::extent) > bands.rows) {
            labelCorner(cell, bands, Caption::tr("more holders than rows"));
        }
        if (!hasLocalLock(*cell.column) && !cell.column->backing.privateRedis) {
            labelCorner(cell, bands, Caption::tr("inferred"));
        }
        labelBars(cell, bars);
    }

    [[nodiscard]] std::vector<LegendEntry> read(const Cell& cell, Time at) const override {
        std::vector<LegendEntry> values;
        if (const auto waiting = lockOf(cell).waitersAt(at); waiting > 0) {
            values.push_back({Glyph::Square, theme().waiting, waitingText(waiting)});
        }
        for (const auto& lane : lockOf(cell).lanes) {
            if (const LockSpan* span = spanAt(lane, at, &LockSpan::extent)) {
                const bool held = span->held.contains(at) || hasLocalLock(*cell.column);
                const bool believed = span->believed.contains(at);
                values.push_back(
                    {!held ? Glyph::Hatched : (believed ? Glyph::Square : Glyph::Hollow),
                     held ? theme().lock : theme().violation, Caption::request(span->request)});
            }
        }
        return values;
    }

private:
    struct Bands {
        Band marks;
        Band lanes;
        Band waiters;
        std::size_t rows = 1;
    };
    /// A drawn bar that awaits its label.
    struct Bar {
        QRectF whole;
        QRectF solid;
        const LockSpan* span = nullptr;
        std::size_t count = 1;
    };

    static QString waitingText(std::uint64_t count) {
        return Caption::tr("%1 waiting").arg(Caption::count(count));
    }

    [[nodiscard]] const LockTrack& lockOf(const Cell& cell) const {
        return cell.analysis().lockTrack(context().key);
    }

    [[nodiscard]] Bands bandsOf(const QRectF& rect) const {
        const double lanesTop = rect.top() + std::min<double>(theme().px(13), rect.height() / 4);
        const double spare =
            rect.bottom() - lanesTop - (theme().px(22) * std::max<double>(m_lanes, 2));
        const double waiters = std::round(std::clamp(
            spare, std::min<double>(theme().px(11), rect.height() / 4), rect.height() / 3));
        const Band lanes{lanesTop, rect.bottom() - waiters - 1};
        const auto fitting = static_cast<std::size_t>(std::clamp(lanes.height() / 3, 1.0, 16.0));
        return {{rect.top() - 2, lanesTop - 2},
                lanes,
                {rect.bottom() - waiters, rect.bottom(), std::max(m_peakWaiters, 1.0)},
                std::clamp<std::size_t>(m_lanes, 1, fitting)};
    }

    [[nodiscard]] Band rowOf(const Bands& bands, std::size_t lane) const {
        return bands.lanes.row(lane, bands.rows, theme().px(24));
    }

    /// The row in which a request has its bar at that time, or had it a moment before.
    [[nodiscard]] std::optional<Band> rowOfHolder(const Cell& cell, const Bands& bands,
                                                  RequestId request, Time at) const {
        const auto& lanes = lockOf(cell).lanes;
        for (std::size_t lane = 0; lane < std::min(lanes.size(), bands.rows); ++lane) {
            const LockSpan* span = spanAt(lanes[lane], at, &LockSpan::extent);
            if (span != nullptr && span->request == request) {
                return rowOf(bands, lane);
            }
        }
        return std::nullopt;
    }

    void drawLane(Cell& cell, const std::vector<LockSpan>& lane, const Band& row,
                  std::vector<Bar>& bars) const {
        const bool local = hasLocalLock(*cell.column);
        foldSpans(
            cell, lane, &LockSpan::extent, [&](std::span<const LockSpan> group, TimeRange in) {
                QRectF whole = cell.bar(in, row);
                if (whole.width() > 3) {
                    whole.adjust(0, 0, -1, 0); // Or the next holder's bar would join it.
                }
                const LockSpan& span = group.front();
                if (group.size() > 1) {
                    cell.list.box(whole, blend(theme().lock, theme().plot, 0.2));
                    bars.push_back({whole, whole, &span, group.size()});
                    cell.hotspots.push_back(
                        {whole, [count = group.size(), in] { return describeHolders(count, in); }});
                } else {
                    bars.push_back({whole, drawHolder(cell, span, whole), &span});
                    cell.hotspots.push_back({whole,
                                             [span, local] { return describeHolder(span, local); },
                                             span.request});
                }
                cell.list.reserve(whole);
            });
    }

    /// Returns the solid part.
    QRectF drawHolder(Cell& cell, const LockSpan& span, const QRectF& whole) const {
        const TimeRange held = hasLocalLock(*cell.column) ? span.extent() : span.held;
        const auto part = [&](Time from, Time to) {
            const double left = std::clamp(std::round(cell.x(from)), whole.left(), whole.right());
            const double right = std::clamp(std::round(cell.x(to)), left, whole.right());
            return QRectF(left, whole.top(), right - left, whole.height());
        };
        const QRectF inRedis = part(held.from, held.to);
        const QRectF solid =
            part(std::max(held.from, span.believed.from), std::min(held.to, span.believed.to));
        // A pixel between belief and truth is rounding, unless the lock is known to have been lost.
        const bool troubled = span.lost || span.crashed || span.abandoned;
        if (whole.width() - solid.width() <= (troubled ? 0 : 2)) {
            cell.list.box(whole, theme().lock, whole.width() > 16 ? 3 : 0);
            return whole;
        }
        if (inRedis.width() > solid.width()) {
            cell.list.box(inRedis, blend(theme().plot, theme().lock, 0.18));
            cell.list.outline(inRedis, theme().lock);
        }
        if (solid.width() > 0) {
            cell.list.box(solid, theme().lock);
        }
        const Time lostAt = std::max(held.to, span.believed.from);
        if (const QRectF believed = part(lostAt, span.believed.to); believed.width() > 0) {
            cell.list.hatch(believed, theme().violation, cell.scale.x(lostAt));
        }
        return solid;
    }

    void drawRenewals(Cell& cell, const Bands& bands) const {
        foldMarks(cell, lockOf(cell).renewals, 4, &LockMark::at, [&](auto group) {
            const LockMark& mark = group.front();
            const auto row = rowOfHolder(cell, bands, mark.request, mark.at);
            if (group.size() == 1 && row && row->height() >= 8) {
                // Notches leave the middle of the bar to its label.
                const double notch = std::ceil(row->height() / 6);
                for (const double top : {row->top - 1, row->bottom - notch}) {
                    cell.list.box(cell.bar({mark.at, mark.at}, {top, top + notch + 1}),
                                  theme().text);
                }
            }
        });
    }

    void drawTrouble(Cell& cell, const Bands& bands) const {
        const LockTrack& lock = lockOf(cell);
        const QColor colour = theme().violation;
        const double y = bands.marks.middle();
        std::vector<std::pair<QRectF, QString>> labels;

        foldSpans(cell, lock.onlyBelieved, std::identity(), [&](auto, TimeRange in) {
            // Where it is too short for its hatching to show.
            if (in.length() < cell.scale.lengthOf(3)) {
                cell.list.box(cell.bar(in, {bands.lanes.top - 3, bands.lanes.top}), colour);
            }
        });
        foldSpans(cell, lock.overlaps, std::identity(), [&](auto group, TimeRange in) {
            const QRectF bar = cell.bar(in, {std::round(y) - 1, std::round(y) + 1});
            cell.list.box(bar, colour);
            const QRectF box = bar | cell.mark(Glyph::Triangle, in.from, y, colour);
            cell.list.reserve(box);
            const QString text = overlapText(group.size(), in);
            labels.emplace_back(box, text);
            cell.hotspots.push_back({box, [text, in] {
                                         return QStringList{text, describeRange(in),
                                                            Caption::tr("Two or more live holders "
                                                                        "believed in one lock.")};
                                     }});
        });
        foldMarks(cell, lock.failedRenewals, 8, &LockMark::at, [&](auto group) {
            const LockMark mark = group.front();
            const auto row = rowOfHolder(cell, bands, mark.request, mark.at);
            const double middle = row ? row->middle() : y;
            cell.mark(Glyph::Dot, mark.at, middle, theme().plot, 13);
            cell.hotspots.push_back(failedRenewalSpot(
                cell.mark(Glyph::Cross, mark.at, middle, theme().text, 8), mark, group.size()));
        });
        foldMarks(cell, lock.wrongDeletes, 8, &LockMark::at, [&](auto group) {
            const LockMark mark = group.front();
            const Band victim =
                rowOfHolder(cell, bands, mark.victim, mark.at).value_or(bands.marks);
            cell.list.box(cell.bar({mark.at, mark.at}, {y, victim.bottom}, 1), theme().errorText);
            const QRectF box = cell.mark(Glyph::Wedge, mark.at, y, theme().errorText, 10);
            labelWrongDelete(cell, box, victim);
            cell.hotspots.push_back(
                {box, [mark, count = group.size()] { return describeWrongDelete(mark, count); },
                 mark.request});
        });
        for (const auto& [box, text] :
             std::span(labels).first(std::min<std::size_t>(labels.size(), 20))) {
            cell.list.labelBeside(text, box, colour);
        }
    }

    void labelWrongDelete(Cell& cell, const QRectF& mark, const Band& victim) const {
        const double y = mark.center().y();
        cell.list.label(Caption::tr("wrong delete"),
                        {{{mark.right() + 5, y}},
                         {{mark.left() - 5, y}, Anchor::Right},
                         {{mark.center().x(), victim.bottom + theme().px(9)}, Anchor::Centre}},
                        theme().errorText);
    }

    static QString overlapText(std::size_t count, TimeRange during) {
        if (count > 1) {
            return Caption::tr("%1 overlaps").arg(Caption::count(count));
        }
        return during.to == never
                   ? Caption::tr("overlap")
                   : Caption::tr("overlap %1").arg(Caption::duration(during.length()));
    }

    void drawWaiters(Cell& cell, const Band& band) const {
        const Series& waiters = m_waiters[cell.index];
        const std::vector<QRectF> boxes = cell.area(waiters, band, theme().waiting);
        if (boxes.empty()) {
            return;
        }
        // The label goes beside the hill that has the peak.
        const auto peak = std::ranges::max_element(waiters.points, {}, &Series::Point::value);
        QRectF highest;
        for (std::size_t i = 0; i < boxes.size();) {
            QRectF hill(boxes[i].left(), band.top, 0, band.height());
            for (; i < boxes.size() && boxes[i].left() <= hill.right(); ++i) {
                hill.setRight(boxes[i].right());
            }
            cell.list.reserve(hill);
            highest = hill.left() <= cell.x(peak->during.from) + 1 ? hill : highest;
        }
        highest.setTop(std::max(band.top, band.bottom - theme().px(14)));
        const QString text = waitingText(static_cast<std::uint64_t>(waiters.peak));
        if (!cell.list.labelBeside(text, highest, theme().warningText)) {
            labelOnHill(cell, boxes, text);
        }
    }

    /// In dark ink, where the hill is high enough to carry it.
    static void labelOnHill(Cell& cell, const std::vector<QRectF>& boxes, const QString& text) {
        const double width = cell.list.typesetter().width(text, Type::Small) + 8;
        const double height = cell.list.typesetter().height(Type::Small) - 2;
        double right = boxes.back().right();
        double edge = right;
        for (const QRectF& box : boxes | std::views::reverse) {
            right = box.height() < height ? box.left() : (box.right() < edge ? box.right() : right);
            edge = box.left();
            if (right - edge >= width) {
                cell.list.text(text, {{right - 4, box.bottom() - (height / 2) - 1}, Anchor::Right},
                               Theme::light().text);
                return;
            }
        }
    }

    void labelCorner(Cell& cell, const Bands& bands, const QString& text) const {
        const double top = bands.marks.middle();
        const double bottom = bands.waiters.middle();
        cell.list.label(text,
                        {{{cell.rect.right(), top}, Anchor::Right},
                         {{cell.rect.left(), top}},
                         {{cell.rect.right(), bottom}, Anchor::Right},
                         {{cell.rect.left(), bottom}}},
                        theme().muted);
    }

    void labelBars(Cell& cell, const std::vector<Bar>& bars) const {
        constexpr std::size_t crowd = 40;
        Typesetter& type = cell.list.typesetter();
        for (const Bar& bar : bars) {
            if (bar.whole.height() < type.height(Type::Small) - 3 ||
                (bars.size() > crowd && bar.solid.width() < 40)) {
                continue;
            }
            const QStringList choices =
                bar.count > 1
                    ? QStringList{Caption::tr("%1 holders").arg(Caption::count(bar.count))}
                    : QStringList{Caption::holder(bar.span->node, bar.span->request),
                                  Caption::request(bar.span->request)};
            const double y = bar.whole.center().y();
            for (const QString& text : choices) {
                if (type.width(text, Type::Small) + 10 <= bar.solid.width()) {
                    cell.list.text(text, {{bar.solid.left() + 5, y}}, Qt::black);
                    break;
                }
                if (bars.size() <= crowd &&
                    cell.list.label(
                        text,
                        {{{bar.whole.left() - 6, y}, Anchor::Right}, {{bar.whole.right() + 6, y}}},
                        theme().text)) {
                    break;
                }
            }
        }
    }

    std::size_t m_lanes = 0;
    std::vector<Series> m_waiters;
    double m_peakWaiters = 0;
};

} // namespace

std::unique_ptr<Track> makeLockTrack(const TrackContext& context) {
    return std::make_unique<HoldersTrack>(context);
}

} // namespace cachestorm
