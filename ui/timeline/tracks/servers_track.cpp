#include "ui/timeline/fold.h"
#include "ui/timeline/tracks/tracks.h"

namespace cachestorm {
namespace {

/// A row for each Redis server: its role as the ground, and its commands a second on that.
class ServersTrack : public Track {
public:
    using Track::Track;

    [[nodiscard]] TrackHeading heading() const override {
        std::size_t servers = 0;
        for (const VariantColumn& column : context().columns) {
            servers = std::max(servers, column.analysis->serverTracks().size());
        }
        return {
            .title = Caption::tr("Servers"),
            .help = Caption::tr("Each Redis server's role, and the commands that the nodes "
                                "sent it. Every row has the scale of the first."),
            .legend = {{Glyph::Square, theme().hit, Caption::tr("commands/s")},
                       {Glyph::Square, groundOf(ChangeKind::ServerPrimary), Caption::tr("primary")},
                       {Glyph::Line, theme().muted, Caption::tr("replica")},
                       {Glyph::Hatched, theme().failed, Caption::tr("down")}},
            .weight = std::clamp(0.35 * static_cast<double>(servers), 0.9, 2.0)};
    }

    void measure(const Cell& cell) override {
        auto& rates = m_rates.emplace_back();
        for (const ServerTrack& server : cell.analysis().serverTracks()) {
            rates.push_back(
                cell.sample(bucketFor(cell), [&](TimeRange in) { return rate(server, in); }));
            m_peak = std::max(m_peak, rates.back().peak);
        }
        m_servers = std::max(m_servers, rates.size());
    }

    [[nodiscard]] std::vector<AxisLabel> axis(const QRectF& rect) const override {
        if (m_peak == 0) {
            return {};
        }
        const Band first = rowOf(rect, 0);
        return {{first.top, Caption::rate(first.most), false, theme().hit}};
    }

    void draw(Cell& cell) const override {
        const auto& servers = cell.analysis().serverTracks();
        for (std::size_t index = 0; index < servers.size(); ++index) {
            const Band row = rowOf(cell.rect, index);
            const QString name = nameOf(*cell.column, index);
            drawRoles(cell, servers[index], row, name);
            cell.area(m_rates[cell.index][index], row, theme().hit);
            const bool legible = row.height() >= cell.list.typesetter().height(Type::Small) - 2;
            if (legible && cell.shows(cell.visible)) {
                tag(cell, name, {{{cell.rect.left() + 3, row.middle()}}});
            }
            foldMarks(cell, servers[index].promotions, 8, std::identity(), [&](auto group) {
                const Time at = group.front();
                cell.list.dashes(cell.x(at), cell.rect.top(), cell.rect.bottom(), theme().text);
                cell.mark(Glyph::Dot, at, row.middle(), theme().plot, 13);
                const QRectF box = cell.mark(Glyph::Diamond, at, row.middle(), theme().text, 8);
                if (legible) {
                    tag(cell, Caption::tr("promoted"),
                        {{{box.left() - 6, row.middle()}, Anchor::Right},
                         {{box.right() + 6, row.middle()}}});
                }
                cell.hotspots.push_back({box, [=, count = group.size()] {
                                             return QStringList{
                                                        name, Caption::tr("Promoted to primary")} +
                                                    describeMark(at, count);
                                         }});
            });
        }
    }

    [[nodiscard]] std::vector<LegendEntry> read(const Cell& cell, Time at) const override {
        std::vector<LegendEntry> values;
        const auto& servers = cell.analysis().serverTracks();
        for (std::size_t index = 0; index < servers.size(); ++index) {
            if (const double value = rate(servers[index], bucketAt(at, bucketFor(cell)));
                value > 0) {
                values.push_back({Glyph::Square, theme().hit,
                                  nameOf(*cell.column, index) + ": " + Caption::rate(value)});
            }
        }
        return values;
    }

private:
    static double rate(const ServerTrack& server, TimeRange during) {
        return perSecond(server.commands(during), during.length());
    }

    static QString nameOf(const VariantColumn& column, std::size_t index) {
        const auto& labels = column.serverInfo.servers;
        if (index < labels.size() && labels[index].redlock) {
            return Caption::tr("Redlock %1")
                .arg(std::ranges::count(std::span(labels).first(index + 1), true,
                                        &ServerLabel::redlock));
        }
        return Caption::tr("Redis %1").arg(index + 1);
    }

    static Duration bucketFor(const Cell& cell) { return std::max(cell.bucketOf(3), windowLength); }

    [[nodiscard]] Band rowOf(const QRectF& rect, std::size_t index) const {
        return Band{rect.top(), rect.bottom() + 2, axisTop(m_peak)}.row(index, m_servers,
                                                                        theme().px(48));
    }

    [[nodiscard]] QColor groundOf(ChangeKind role) const {
        return role == ChangeKind::ServerPrimary ? blend(theme().plot, theme().hit, 0.25)
                                                 : theme().muted;
    }

    /// A label on a patch of its own, as it lies over data.
    void tag(Cell& cell, const QString& text, std::initializer_list<Anchor> places) const {
        if (const auto box = cell.list.label(text, places, theme().text)) {
            cell.list.box(box->adjusted(-3, 0, 3, 0), withAlpha(theme().plot, 0.85), 2);
        }
    }

    void drawRoles(Cell& cell, const ServerTrack& server, const Band& row,
                   const QString& name) const {
        foldSpans(cell, server.roles, &StateSpan::during, [&](auto group, TimeRange in) {
            const ChangeKind role = group.front().state;
            const QRectF box = cell.bar(in, row);
            QString what = Caption::tr("primary");
            if (role == ChangeKind::ServerDown) {
                what = Caption::tr("down");
                cell.list.hatch(box, theme().failed, cell.scale.x(in.from));
            } else if (role == ChangeKind::ServerReplica) {
                what = Caption::tr("replica");
                cell.list.box({box.left(), std::floor(row.middle()), box.width(), 1},
                              groundOf(role));
            } else {
                cell.list.box(box, groundOf(role));
            }
            cell.hotspots.push_back(
                {box, [=] { return QStringList{name, what, describeRange(in)}; }});
        });
    }

    std::vector<std::vector<Series>> m_rates; ///< By column, then server.
    std::size_t m_servers = 1;
    double m_peak = 0;
};

} // namespace

std::unique_ptr<Track> makeServersTrack(const TrackContext& context) {
    return std::make_unique<ServersTrack>(context);
}

} // namespace cachestorm
