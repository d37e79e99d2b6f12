#include "ui/timeline/fold.h"
#include "ui/timeline/tracks/tracks.h"

namespace cachestorm {
namespace {

/// Wrong answers above: windows from a write to the last answer that missed it. Merely old ones
/// below: reads past the logical expiry.
class StaleReadsTrack : public Track {
public:
    explicit StaleReadsTrack(const TrackContext& shared)
        : Track(shared), m_showsExpired(shared.any([](const VariantColumn& column) {
              return column.settings().strategyTraits().servesExpired();
          }) || shared.counted(Counter::ExpiredReads)) {}

    [[nodiscard]] TrackHeading heading() const override {
        TrackHeading heading{
            .title = Caption::tr("Stale reads"),
            .help = Caption::tr("Hatched: from a write to the last answer that still gave the "
                                "version before it. Solid: answers past their logical expiry, "
                                "which are old but may still be right."),
            .legend = {{Glyph::Hatched, theme().stale, Caption::tr("behind the row")}},
            .weight = m_showsExpired ? 0.8 : 0.6};
        if (m_showsExpired) {
            heading.legend.push_back({Glyph::Square, theme().stale, Caption::tr("past expiry")});
        }
        heading.legend.push_back({Glyph::Diamond, theme().text, Caption::tr("write")});
        return heading;
    }

    void measure(const Cell& cell) override {
        m_lanes = std::max(
            m_lanes, lanesInView(cell, cell.analysis().staleTrack().lanes, &StaleWindow::during));
    }

    [[nodiscard]] std::vector<AxisLabel> axis(const QRectF& /*rect*/) const override { return {}; }

    void draw(Cell& cell) const override {
        const StaleTrack& stale = cell.analysis().staleTrack();
        const double below =
            m_showsExpired ? std::min<double>(theme().px(22), cell.rect.height() / 3) : 0;
        const Band lanes{cell.rect.top() + 1, cell.rect.bottom() - std::round(below)};
        const std::size_t rows = std::clamp<std::size_t>(
            m_lanes, 1, static_cast<std::size_t>(std::clamp(lanes.height() / 3, 1.0, 12.0)));
        const auto rowOf = [&](std::size_t lane) { return lanes.row(lane, rows, theme().px(24)); };

        std::vector<Wish> wishes;
        for (std::size_t lane = 0; lane < std::min(rows, stale.lanes.size()); ++lane) {
            drawWindows(cell, stale.lanes[lane], rowOf(lane), wishes);
        }
        const std::vector<QRectF> marks = drawMarks(cell, rowOf(0).middle(), wishes);
        if (m_showsExpired) {
            drawExpired(cell, {lanes.bottom, cell.rect.bottom()}, wishes);
        }
        constexpr std::size_t crowd = 40;
        for (const Wish& wish : wishes) {
            if (wishes.size() <= crowd || wish.box.width() >= 60) {
                grant(cell, wish, marks);
            }
        }
    }

    [[nodiscard]] std::vector<LegendEntry> read(const Cell& cell, Time at) const override {
        const TimeRange bucket = bucketAt(at, context().bucket);
        std::vector<LegendEntry> values;
        if (const auto stale = cell.history().sum(Counter::StaleReads, bucket); stale > 0) {
            values.push_back(
                {Glyph::Hatched, theme().stale,
                 Caption::tr("stale %1").arg(Caption::rate(perSecond(stale, bucket.length())))});
        }
        if (const auto old = cell.history().sum(Counter::ExpiredReads, bucket); old > 0) {
            values.push_back(
                {Glyph::Square, theme().stale,
                 Caption::tr("expired %1").arg(Caption::rate(perSecond(old, bucket.length())))});
        }
        return values;
    }

private:
    enum class Place : std::uint8_t { Beside, Within, Above, Below };

    /// A label to place once all the shapes are known: the first of the texts that fits.
    struct Wish {
        QRectF box;
        QStringList texts;
        QColor colour;
        Place place = Place::Beside;
    };

    /// The longest stretch of a bar that no mark lies on.
    static QRectF clearestPart(const QRectF& bar, const std::vector<QRectF>& marks) {
        QRectF best;
        QRectF rest = bar;
        for (const QRectF& mark : marks) {
            if (mark.intersects(rest)) {
                if (mark.left() - rest.left() > best.width()) {
                    best = {rest.topLeft(), QPointF(mark.left(), rest.bottom())};
                }
                rest.setLeft(mark.right());
            }
        }
        return rest.width() > best.width() ? rest : best;
    }

    void grant(Cell& cell, const Wish& wish, const std::vector<QRectF>& marks) const {
        Typesetter& type = cell.list.typesetter();
        const QRectF clear = wish.place == Place::Within ? clearestPart(wish.box, marks) : QRectF();
        for (const QString& text : wish.texts) {
            const double width = type.width(text, Type::Small);
            if (width + 24 <= clear.width()) {
                QRectF patch(0, 0, width + 8,
                             std::min(clear.height() - 2, type.height(Type::Small) + 2));
                patch.moveCenter(clear.center());
                cell.list.box(patch, theme().plot, 2);
                cell.list.text(text, {clear.center(), Anchor::Centre}, wish.colour);
                return;
            }
            const double half = std::min(width, cell.rect.width()) / 2;
            const double x = std::clamp(wish.box.center().x(), cell.rect.left() + half,
                                        cell.rect.right() - half);
            const double y = wish.place == Place::Above ? wish.box.top() - theme().px(8)
                                                        : wish.box.bottom() + theme().px(15);
            const bool stacked = wish.place == Place::Above || wish.place == Place::Below;
            if ((stacked && cell.list.label(text, {{{x, y}, Anchor::Centre}}, wish.colour)) ||
                ((!stacked || text == wish.texts.back()) &&
                 cell.list.labelBeside(text, wish.box, wish.colour))) {
                return;
            }
        }
    }

    void drawWindows(Cell& cell, const std::vector<StaleWindow>& lane, const Band& row,
                     std::vector<Wish>& wishes) const {
        const bool legible = row.height() >= cell.list.typesetter().height(Type::Small) - 2;
        foldSpans(cell, lane, &StaleWindow::during, [&](auto group, TimeRange in) {
            const QRectF box = cell.bar(in, row);
            cell.list.hatch(box, theme().stale, cell.scale.x(in.from));
            cell.list.reserve(box);
            const StaleWindow window = group.front();
            if (group.size() > 1) {
                cell.hotspots.push_back(
                    {box, [in, count = group.size()] {
                         return QStringList{
                             Caption::tr("%1 stale windows").arg(Caption::count(count)),
                             describeRange(in)};
                     }});
                return;
            }
            cell.hotspots.push_back({box, [window] { return describe(window); }, {}, window.key});
            if (legible && box.width() > 4) {
                const QString length = Caption::duration(in.length());
                wishes.push_back({box,
                                  {Caption::tr("%1: served v%2, row at v%3")
                                       .arg(length)
                                       .arg(window.served)
                                       .arg(window.committed),
                                   length},
                                  theme().text,
                                  Place::Within});
            }
        });
    }

    static QStringList describe(const StaleWindow& window) {
        return {Caption::tr("Key %1 was served at v%2 with the row at v%3")
                    .arg(raw(window.key))
                    .arg(window.served)
                    .arg(window.committed),
                describeRange(window.during),
                Caption::tr("Stale reads: %1").arg(Caption::count(window.reads))};
    }

    /// Returns where they are.
    std::vector<QRectF> drawMarks(Cell& cell, double y, std::vector<Wish>& wishes) const {
        std::vector<QRectF> marks;
        const StaleTrack& stale = cell.analysis().staleTrack();
        const auto answer = [&](const QRectF& box, const QString& title, auto group) {
            const WriteMark write = group.front();
            marks.push_back(box);
            cell.hotspots.push_back({box,
                                     [title, write, count = group.size()] {
                                         return QStringList{
                                                    title.arg(raw(write.key)).arg(write.version)} +
                                                describeMark(write.at, count);
                                     },
                                     {},
                                     write.key});
        };
        // Every halo comes first, so that none bites into a neighbouring mark.
        foldMarks(cell, stale.writes, 8, &WriteMark::at, [&](auto group) {
            cell.mark(Glyph::Diamond, group.front().at, y, theme().plot, 12);
        });
        const QString written = Caption::tr("Key %1 was written: v%2");
        foldMarks(cell, stale.writes, 8, &WriteMark::at, [&](auto group) {
            const WriteMark& write = group.front();

            const QRectF box = cell.mark(Glyph::Diamond, write.at, y, theme().text, 8);
            answer(box, written, group);
            if (group.size() == 1) {
                wishes.push_back({box.adjusted(-1, 0, 1, 0),
                                  {Caption::tr("write v%1").arg(write.version),
                                   Caption::tr("v%1").arg(write.version)},
                                  theme().muted});
            }
        });
        const QString overwritten = Caption::tr("A late fill put key %1 back to v%2");
        foldMarks(cell, stale.overwrites, 8, &WriteMark::at, [&](auto group) {
            const WriteMark& fill = group.front();
            cell.mark(Glyph::Dot, fill.at, y, theme().plot, 15);
            const QRectF box = cell.mark(Glyph::Triangle, fill.at, y - 1, theme().violation);
            answer(box, overwritten, group);
            wishes.insert(wishes.begin(), {box,
                                           {Caption::tr("overwritten with v%1").arg(fill.version)},
                                           theme().violation,
                                           Place::Below});
        });
        std::ranges::sort(marks, {}, &QRectF::left);
        return marks;
    }

    void drawExpired(Cell& cell, const Band& band, std::vector<Wish>& wishes) const {
        const History& history = cell.history();
        const Series reads = cell.sample(context().bucket, [&](TimeRange in) {
            return static_cast<double>(history.sum(Counter::ExpiredReads, in));
        });
        const double half = std::ceil(band.height() / 4);
        const Band strip{std::round(band.middle()) - half, std::round(band.middle()) + half};
        for (auto point = reads.points.begin(); point != reads.points.end();) {
            const auto next = std::find_if(point, reads.points.end(),
                                           [](const Series::Point& p) { return p.value == 0; });
            if (next == point) {
                ++point;
                continue;
            }
            const TimeRange in{point->during.from, next[-1].during.to};
            const QRectF box = cell.bar(in, strip);
            const std::uint64_t count = history.sum(Counter::ExpiredReads, in);
            cell.list.box(box, theme().stale);
            cell.list.reserve(box);
            const auto text = [count] {
                return Caption::tr("%1 past expiry").arg(Caption::count(count));
            };
            cell.hotspots.push_back({box, [=] { return QStringList{text(), describeRange(in)}; }});
            // The count of a stretch that the view cuts would mislead.
            const bool cut = (in.from <= cell.visible.from && in.from > Time::zero()) ||
                             (in.to >= cell.visible.to && in.to < history.end());
            if (!cut) {
                wishes.push_back(
                    {box, {text(), Caption::count(count)}, theme().staleText, Place::Above});
            }
            point = next;
        }
    }

    bool m_showsExpired;
    std::size_t m_lanes = 0;
};

} // namespace

std::unique_ptr<Track> makeStaleTrack(const TrackContext& context) {
    return std::make_unique<StaleReadsTrack>(context);
}

} // namespace cachestorm
