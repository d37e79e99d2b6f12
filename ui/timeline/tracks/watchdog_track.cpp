#include "ui/timeline/fold.h"
#include "ui/timeline/tracks/lock_words.h"
#include "ui/timeline/tracks/tracks.h"

namespace cachestorm {
namespace {

bool hasWatchdog(const VariantColumn& column, KeyId key) {
    // A history from outside has default settings, which say nothing about it.
    const bool configured = !column.history().traces().empty() &&
                            column.settings().locksInRedis() && column.settings().lock.watchdog;
    return configured || !column.analysis->lockTrack(key).renewals.empty();
}

class WatchdogTrack : public Track {
public:
    using Track::Track;

    [[nodiscard]] TrackHeading heading() const override {
        if (!anyWatchdog()) {
            return {.title = Caption::tr("Lock TTL"),
                    .help =
                        Caption::tr("The time that the lock has left in Redis. Nothing renews it."),
                    .legend = {{Glyph::Line, theme().lock, Caption::tr("time left")}},
                    .weight = 0.9};
        }
        TrackHeading heading{
            .title = Caption::tr("Watchdog"),
            .help = Caption::tr("The time that the lock has left in Redis. Each renewal by the "
                                "holder's watchdog takes it back up to the lease."),
            .legend = {{Glyph::Line, theme().lock, Caption::tr("lock TTL")},
                       {Glyph::Dot, theme().text, Caption::tr("renewal")}},
            .weight = 0.9};
        if (context().any([this](const VariantColumn& column) {
                return !column.analysis->lockTrack(context().key).failedRenewals.empty();
            })) {
            heading.legend.push_back({Glyph::Cross, theme().text, Caption::tr("failed")});
        }
        return heading;
    }

    void measure(const Cell& cell) override {
        // The whole run's, so that the axis stands still while teeth scroll in and out.
        m_peak = std::max(m_peak, lockOf(cell).peakTtl({Time::zero(), cell.history().end()}));
    }

    [[nodiscard]] std::vector<AxisLabel> axis(const QRectF& rect) const override {
        if (m_peak == Duration::zero()) {
            return {};
        }
        const Band band = bandOf(rect);
        return {{band.top, Caption::duration(m_peak)}, {band.bottom, "0", false}};
    }

    void draw(Cell& cell) const override {
        if (const QString why = whyNoLock(*cell.column); !why.isEmpty()) {
            cell.note(why);
            return;
        }
        if (cell.column->hasLocalLock()) {
            cell.note(Caption::tr("a local lock has no TTL"));
            return;
        }
        const Band band = bandOf(cell.rect);
        cell.rule(band.bottom, theme().border);
        drawTeeth(cell, band);
        if (anyWatchdog() && !hasWatchdog(*cell.column, context().key)) {
            cell.list.label(Caption::tr("no watchdog"),
                            {{{cell.rect.right() - 4, band.top + theme().px(6)}, Anchor::Right}},
                            theme().muted);
        }
        const LockTrack& lock = lockOf(cell);
        const auto heightAt = [&](Time at) {
            const TtlSegment* segment = spanAt(lock.ttl, at, &TtlSegment::during);
            return segment != nullptr ? levelOf(*segment, at, band) : band.bottom;
        };
        foldMarks(cell, lock.renewals, 5, &LockMark::at, [&](auto group) {
            const LockMark& mark = group.front();
            const QRectF box = cell.mark(Glyph::Dot, mark.at, heightAt(mark.at), theme().text, 5);
            cell.hotspots.push_back(renewalSpot(box, mark, group.size()));
        });
        foldMarks(cell, lock.failedRenewals, 8, &LockMark::at, [&](auto group) {
            const LockMark& mark = group.front();
            const double y = std::min(heightAt(mark.at), band.bottom - 3);
            const QRectF box = cell.mark(Glyph::Cross, mark.at, y, theme().text, 8);
            cell.hotspots.push_back(failedRenewalSpot(box, mark, group.size()));
        });
    }

    [[nodiscard]] std::vector<LegendEntry> read(const Cell& cell, Time at) const override {
        const TtlSegment* segment = spanAt(lockOf(cell).ttl, at, &TtlSegment::during);
        if (segment == nullptr) {
            return {};
        }
        return {{Glyph::Line, theme().lock,
                 segment->deadline == never
                     ? Caption::tr("no TTL")
                     : Caption::tr("TTL %1").arg(Caption::duration(segment->deadline - at))}};
    }

private:
    [[nodiscard]] bool anyWatchdog() const {
        return context().any(
            [this](const VariantColumn& column) { return hasWatchdog(column, context().key); });
    }
    [[nodiscard]] const LockTrack& lockOf(const Cell& cell) const {
        return cell.analysis().lockTrack(context().key);
    }

    [[nodiscard]] Band bandOf(const QRectF& rect) const {
        return {rect.top() + 3, rect.bottom(), toSeconds(std::max(m_peak, Duration(1)))};
    }

    static double levelOf(const TtlSegment& segment, Time at, const Band& band) {
        return band.y(std::clamp(toSeconds(segment.deadline - at), 0.0, band.most));
    }

    void drawTeeth(Cell& cell, const Band& band) const {
        const LockTrack& lock = lockOf(cell);
        std::vector<QLineF> edges;
        // The right side of the last segment, which the next one may continue.
        std::optional<QPointF> open;
        const auto close = [&] {
            if (open && open->x() < cell.x(never)) {
                edges.emplace_back(*open, QPointF(open->x(), band.bottom));
            }
            open.reset();
        };
        foldSpans(cell, lock.ttl, &TtlSegment::during, [&](auto group, TimeRange in) {
            const TtlSegment& segment = group.front();
            const double left = cell.x(in.from);
            const double right = cell.x(in.to);
            if (group.size() > 1 || right - left < 3) {
                close();
                const double top = group.size() > 1 ? band.y(toSeconds(lock.peakTtl(in)))
                                                    : levelOf(segment, in.from, band);
                cell.list.box(cell.bar(in, {top, band.bottom}, 1),
                              blend(theme().lock, theme().plot, 0.3));
            } else if (segment.deadline == never) {
                close();
                drawEndless(cell, cell.bar(in, band));
            } else {
                const QPointF start(left,
                                    levelOf(segment, std::max(in.from, cell.visible.from), band));
                const QPointF end(right, levelOf(segment, std::min(in.to, cell.visible.to), band));
                if (open && left - open->x() > 0.5) {
                    close();
                }
                if (in.from >= cell.visible.from) {
                    edges.emplace_back(open.value_or(QPointF(left, band.bottom)), start);
                }
                edges.emplace_back(start, end);
                // On whole pixels, or a seam shows between two teeth in SVG.
                const double from = std::round(left);
                const double to = std::round(right);
                cell.list.polygon(
                    {{from, band.bottom}, {from, start.y()}, {to, end.y()}, {to, band.bottom}},
                    blend(theme().plot, theme().lock, 0.14), false);
                open = end;
            }
        });
        close();
        cell.list.lines(std::move(edges), theme().lock, 1.5 * theme().scale);
    }

    void drawEndless(Cell& cell, const QRectF& box) const {
        cell.list.box(box, blend(theme().plot, theme().lock, 0.14));
        cell.list.box({box.left(), box.top(), box.width(), 2}, theme().violation);
        cell.list.label(Caption::tr("no TTL"), {{{box.left() + 6, box.center().y()}}},
                        theme().violation);
    }

    Duration m_peak{};
};

} // namespace

std::unique_ptr<Track> makeWatchdogTrack(const TrackContext& context) {
    return std::make_unique<WatchdogTrack>(context);
}

} // namespace cachestorm
