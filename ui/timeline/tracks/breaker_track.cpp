#include "ui/timeline/fold.h"
#include "ui/timeline/tracks/tracks.h"

namespace cachestorm {
namespace {

/// A row for each node.
class BreakerTrack : public Track {
public:
    using Track::Track;

    [[nodiscard]] TrackHeading heading() const override {
        return {.title = Caption::tr("Breaker"),
                .note = Caption::tr("by node"),
                .help = Caption::tr("Each node's circuit breaker. While it is open the node sends "
                                    "no queries; then it lets one probe through."),
                .legend = {{Glyph::Line, theme().muted, Caption::tr("closed")},
                           {Glyph::Square, theme().degraded, Caption::tr("open")},
                           {Glyph::Square, theme().database, Caption::tr("probing")}},
                .weight = 0.9};
    }

    void measure(const Cell& cell) override {
        m_nodes = std::max(m_nodes, cell.analysis().breakerTracks().size());
    }

    [[nodiscard]] std::vector<AxisLabel> axis(const QRectF& rect) const override {
        std::vector<AxisLabel> labels;
        labels.reserve(rowsIn(rect));
        for (std::size_t node = 0; node < rowsIn(rect); ++node) {
            labels.push_back({rowOf(rect, node).middle(), QString::number(node + 1), false});
        }
        return labels;
    }

    void draw(Cell& cell) const override {
        const auto& nodes = cell.analysis().breakerTracks();
        if (nodes.empty()) {
            cell.note(Caption::tr("no breaker"));
        }
        for (std::size_t node = 0; node < std::min(nodes.size(), rowsIn(cell.rect)); ++node) {
            const Band row = rowOf(cell.rect, node);
            cell.rule(row.middle() - 0.5, theme().muted);
            foldSpans(cell, nodes[node], &StateSpan::during, [&](auto group, TimeRange in) {
                // Of any two states in a row, one is open.
                const ChangeKind state =
                    group.size() > 1 ? ChangeKind::BreakerOpened : group.front().state;
                if (state == ChangeKind::BreakerClosed) {
                    return;
                }
                const bool open = state == ChangeKind::BreakerOpened;
                const QRectF box = cell.bar(in, row);
                cell.list.box(box, open ? theme().degraded : theme().database);
                cell.hotspots.push_back(
                    {box, [=] {
                         const QString title = open ? Caption::tr("Node %1's breaker is open")
                                                    : Caption::tr("Node %1's breaker is probing");
                         return QStringList{title.arg(node + 1), describeRange(in)};
                     }});
            });
        }
    }

    [[nodiscard]] std::vector<LegendEntry> read(const Cell& cell, Time at) const override {
        const auto& nodes = cell.analysis().breakerTracks();
        if (nodes.empty()) {
            return {};
        }
        const auto open = std::ranges::count_if(nodes, [at](const auto& states) {
            const StateSpan* span = spanAt(states, at, &StateSpan::during);
            return span != nullptr && span->state != ChangeKind::BreakerClosed;
        });
        return {{Glyph::Square, theme().degraded,
                 Caption::tr("%1 of %2 open").arg(open).arg(nodes.size())}};
    }

private:
    [[nodiscard]] std::size_t rowsIn(const QRectF& rect) const {
        return std::min(m_nodes, static_cast<std::size_t>(std::max(rect.height(), 1.0)));
    }

    [[nodiscard]] Band rowOf(const QRectF& rect, std::size_t node) const {
        return Band{rect.top(), rect.bottom() + 2}.row(node, rowsIn(rect), theme().px(22));
    }

    std::size_t m_nodes = 0;
};

} // namespace

std::unique_ptr<Track> makeBreakerTrack(const TrackContext& context) {
    return std::make_unique<BreakerTrack>(context);
}

} // namespace cachestorm
