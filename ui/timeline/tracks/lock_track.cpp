#include "ui/timeline/fold.h"
#include "ui/timeline/tracks/lock_labels.h"
#include "ui/timeline/tracks/lock_words.h"
#include "ui/timeline/tracks/tracks.h"

namespace cachestorm {
namespace {

/// Three bands: marks of trouble, a row for each simultaneous holder, and the number waiting.
class HoldersTrack : public Track {
public:
    using Track::Track;

    [[nodiscard]] TrackHeading heading() const override {
        const bool inRedis = !context().any(&VariantColumn::hasLocalLock);
        const bool global = std::ranges::all_of(context().columns, [](const VariantColumn& column) {
            return column.history().header().globalLock;
        });
        const auto happened = [this](FindingKind kind) {
            return context().any([kind](const VariantColumn& column) {
                return std::ranges::count(column.analysis->findings(), kind, &Finding::kind) > 0;
            });
        };
        std::size_t lanes = 1;
        for (const VariantColumn& column : context().columns) {
            lanes = std::max(lanes, column.analysis->lockTrack(context().key).lanes.size());
        }
        TrackHeading heading{
            .title = Caption::tr("Lock"),
            .note = global ? Caption::tr("global") : keyNote(),
            .help = Caption::tr("A bar for each holder. Solid: the lock is the holder's. Hatched: "
                                "the holder only believes so. Hollow: Redis keeps the lock for a "
                                "holder that is gone. Below them, the requests that wait for it."),
            .legend = {{Glyph::Square, theme().lock,
                        inRedis ? Caption::tr("held in Redis") : Caption::tr("held")},
                       {Glyph::Hatched, theme().believed, Caption::tr("only believed")},
                       {Glyph::Square, theme().waiting, Caption::tr("waiting")}},
            .weight = 1.2 + (0.2 * std::min<double>(lanes, 4))};
        if (!context().any(
                [](const VariantColumn& column) { return column.observes(Metric::Waited); })) {
            heading.legend.pop_back();
        }
        if (happened(FindingKind::Deadlock) || context().any([](const VariantColumn& column) {
                return column.has(EventKind::Crash) || column.settings().lock.replicaAck ||
                       !column.settings().lock.releaseOnError || !column.settings().lock.handoff;
            })) {
            heading.legend.push_back({Glyph::Hollow, theme().lock, Caption::tr("no believer")});
        }
        return heading;
    }

    void measure(const Cell& cell) override {
        const LockTrack& lock = lockOf(cell);
        m_lanes = std::max(m_lanes, lanesInView(cell, lock.lanes, &LockSpan::extent));
        m_waiters.push_back(cell.sample(
            cell.bucketOf(1), [&](TimeRange during) { return lock.peakWaiters(during); }));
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
        std::vector<HolderBar> bars;
        for (std::size_t lane = 0; lane < std::min(lock.lanes.size(), bands.rows); ++lane) {
            drawLane(cell, lock.lanes[lane], rowOf(bands, lane), bars);
        }
        drawRenewals(cell, bands);
        drawTrouble(cell, bands);
        drawWaiters(cell, m_waiters[cell.index], bands.waiters);
        if (lanesInView(cell, lock.lanes, &LockSpan::extent) > bands.rows) {
            labelCorner(cell, bands, Caption::tr("more holders than rows"));
        }
        if (cell.column->hasLocalLock()) {
            labelCorner(cell, bands, Caption::tr("a lock on each node, none in Redis"));
        } else if (!cell.column->serverInfo.privateRedis) {
            labelCorner(cell, bands, Caption::tr("inferred"));
        }
        labelHolderBars(cell, bars);
        if (lock.lanes.empty() && cell.shows(cell.visible)) {
            cell.note(Caption::tr("not taken"));
        }
    }

    [[nodiscard]] std::vector<LegendEntry> read(const Cell& cell, Time at) const override {
        std::vector<LegendEntry> values;
        if (const auto waiting = lockOf(cell).waitersAt(at); waiting > 0) {
            values.push_back({Glyph::Square, theme().waiting, waitingText(waiting)});
        }
        for (const auto& lane : lockOf(cell).lanes) {
            if (const LockSpan* span = spanAt(lane, at, &LockSpan::extent)) {
                const bool held = span->held.contains(at) || cell.column->hasLocalLock();
                const bool believed = span->believed.contains(at);
                values.push_back(
                    {!held ? Glyph::Hatched : (believed ? Glyph::Square : Glyph::Hollow),
                     held ? theme().lock : theme().believed, Caption::request(span->request)});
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

    [[nodiscard]] QString keyNote() const {
        const History& history = context().columns.front().history();
        const QString name = Caption::name(history.nameOf(context().key));
        return history.names().contains({NameKind::Key, raw(context().key)})
                   ? name
                   : Caption::tr("key %1").arg(name);
    }

    [[nodiscard]] const LockTrack& lockOf(const Cell& cell) const {
        return cell.analysis().lockTrack(context().key);
    }

    [[nodiscard]] Bands bandsOf(const QRectF& rect) const {
        const double lanesTop = rect.top() + std::min<double>(theme().px(13), rect.height() / 4);
        const double spare =
            rect.bottom() - lanesTop - (theme().px(24) * std::max<double>(m_lanes, 1.3));
        const double waiters = std::round(std::clamp(
            spare, std::min<double>(theme().px(11), rect.height() / 4), rect.height() * 0.45));
        const Band lanes{lanesTop, rect.bottom() - waiters - 1};
        const auto fitting = static_cast<std::size_t>(std::clamp(lanes.height() / 3, 1.0, 16.0));
        return {{rect.top() - 2, lanesTop - 2},
                lanes,
                {rect.bottom() - waiters, rect.bottom(), std::max(m_peakWaiters, 1.0)},
                std::clamp<std::size_t>(m_lanes, 1, fitting)};
    }

    [[nodiscard]] Band rowOf(const Bands& bands, std::size_t lane) const {
        return bands.lanes.row(lane, bands.rows, theme().px(27));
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
                  std::vector<HolderBar>& bars) const {
        const bool local = cell.column->hasLocalLock();
        foldSpans(
            cell, lane, &LockSpan::extent, [&](std::span<const LockSpan> group, TimeRange in) {
                QRectF whole = cell.bar(in, row);
                if (whole.width() > 3) {
                    whole.adjust(0, 0, -1, 0); // Or the next holder's bar would join it.
                }
                const LockSpan& span = group.front();
                if (group.size() > 1) {
                    cell.list.box(whole, crowdedBarColour(theme()));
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
        const TimeRange held = cell.column->hasLocalLock() ? span.extent() : span.held;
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
            cell.list.hatch(believed, theme().believed, cell.scale.x(lostAt));
        }
        return solid;
    }

    void drawRenewals(Cell& cell, const Bands& bands) const {
        foldMarks(cell, lockOf(cell).renewals, 4, &LockMark::at, [&](auto group) {
            const LockMark& mark = group.front();
            const auto row = rowOfHolder(cell, bands, mark.request, mark.at);
            if (group.size() == 1 && row && row->height() >= 8) {
                const Band tick{row->top - 1, row->bottom + 1};
                const bool sparse = cell.scale.lengthOf(36) <
                                    lockOf(cell).peakTtl({mark.at, mark.at + bucketLength});
                cell.list.box(cell.bar({mark.at, mark.at}, tick, sparse ? 2 : 1), theme().text);
            }
        });
    }

    void drawTrouble(Cell& cell, const Bands& bands) const {
        const LockTrack& lock = lockOf(cell);
        const QColor colour = theme().violation;
        const double y = bands.marks.middle();
        std::vector<OverlapMark> overlaps;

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
            overlaps.push_back({box, group});
            const QString text = overlapText(group);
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
        labelOverlaps(cell, overlaps);
    }

    void labelWrongDelete(Cell& cell, const QRectF& mark, const Band& victim) const {
        const double y = mark.center().y();
        cell.list.label(Caption::tr("wrong delete"),
                        {{{mark.right() + 5, y}},
                         {{mark.left() - 5, y}, Anchor::Right},
                         {{mark.center().x(), victim.bottom + theme().px(9)}, Anchor::Centre}},
                        theme().errorText);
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

    std::size_t m_lanes = 0;
    std::vector<Series> m_waiters;
    double m_peakWaiters = 0;
};

} // namespace

std::unique_ptr<Track> makeLockTrack(const TrackContext& context) {
    return std::make_unique<HoldersTrack>(context);
}

} // namespace cachestorm
