#include "ui/timeline/scene.h"

#include "ui/timeline/event_flags.h"
#include "ui/timeline/legend.h"
#include "ui/timeline/overview.h"
#include "ui/timeline/ruler.h"
#include "ui/timeline/scorecard.h"

#include <algorithm>
#include <ranges>

namespace cachestorm {
namespace {

constexpr double sceneMargin = 12;
constexpr double axisGutter = 48;

void addColumns(std::vector<VariantColumn>& columns, const Run& run, bool pinned, bool live) {
    const RunInfo& info = run.recording().info;
    for (std::size_t i = 0; i < run.variants().size(); ++i) {
        columns.push_back({&run.variants()[i],
                           i < info.serverInfos.size() ? info.serverInfos[i] : ServerInfo{}, pinned,
                           !live && !info.interrupted});
    }
}

KeyId keyToFollow(const SceneOptions& options) {
    std::optional<KeyId> key = options.key;
    for (const Run* run : {options.run, options.pinned}) {
        if (!key && run != nullptr) {
            key = run->mostTroubledKey();
        }
    }
    return key.value_or(KeyId::Hot);
}

/// A few pixels, and where the view allows it enough requests that a steady rate looks steady.
Duration rateBucket(std::span<const VariantColumn> columns, const TimeScale& scale) {
    constexpr double enough = 17;
    double busiest = 0;
    for (const VariantColumn& column : columns) {
        const History& history = column.history();
        busiest = std::max(busiest, perSecond(history.sum(Counter::Requests),
                                              std::max(history.end(), bucketLength)));
    }
    const Duration steady = fromSeconds(enough / std::max(busiest, 0.01));
    return bucketStep(std::max(scale.lengthOf(2.5), std::min(steady, scale.range.length() / 60)));
}

} // namespace

Scene::Scene(SceneOptions options, Typesetter& typesetter)
    : m_options(std::move(options)), m_typesetter(typesetter), m_theme(typesetter.theme()),
      m_ground(typesetter, m_options.rect), m_veil(typesetter, m_options.rect),
      m_captions(typesetter, m_options.rect) {
    m_ground.box(m_options.rect, m_theme.plot);
    if (m_options.run == nullptr) {
        return;
    }
    chooseContents();
    layOut();
    for (const Row& row : m_rows) {
        for (std::size_t i = 0; i < m_columns.size(); ++i) {
            const double inset = row.band.height() > m_theme.px(70) ? m_theme.px(7) : 4;
            m_cells.emplace_back(
                m_columns[i], i, m_options.view,
                rectOf(i, {row.band.top + inset + 1,
                           std::max(row.band.bottom - inset, row.band.top + inset + 9)}),
                typesetter);
        }
    }
    drawMargins();
    for (const Row& row : m_rows) {
        drawRow(row);
    }
    drawVeil();
}

void Scene::chooseContents() {
    addColumns(m_columns, *m_options.run, false, m_options.live);
    if (m_options.pinned != nullptr) {
        addColumns(m_columns, *m_options.pinned, true, false);
    }
    const QRectF& rect = m_options.rect;
    const auto count = static_cast<double>(m_columns.size());
    // Low tracks have room for their legends only in longer lines.
    const double roomyHeading = rect.height() < m_theme.px(470) ? 156 : 112;
    m_headingWidth = m_theme.px(rect.width() < m_theme.px(900) ? 98 : roomyHeading);
    m_left = rect.left() + m_theme.px(axisGutter) +
             (captioned() ? 0 : m_theme.px(sceneMargin) + m_headingWidth);
    const double room = rect.right() - (captioned() ? 0 : m_theme.px(sceneMargin)) - m_left;
    m_gap = std::min<double>(m_theme.px(room / count >= m_theme.px(560) ? axisGutter + 12 : 20),
                             std::floor(std::max(room, 0.0) / count / 6));
    m_width = std::max(8.0, std::floor((room - (m_gap * (count - 1))) / count));

    m_context = {m_columns, &m_theme, keyToFollow(m_options), rateBucket(m_columns, scale(0))};
    if (m_options.tracks.empty()) {
        m_options.tracks = tracksFor(m_context);
    }
    for (const TrackKind kind : m_options.tracks) {
        auto track = makeTrack(kind, m_context);
        TrackHeading heading = track->heading();
        m_rows.push_back({std::move(track), std::move(heading), {}});
    }
}

void Scene::layOut() {
    const QRectF& rect = m_options.rect;
    const bool compact = rect.height() < m_theme.px(200 + (66.0 * m_rows.size()));
    const bool hasEvents = m_context.any([](const VariantColumn& column) {
        return !column.analysis->variant().events.empty() || !column.analysis->eventSpans().empty();
    });
    double y = rect.top() + m_theme.px(compact ? 4 : 10);
    const auto take = [&y](double height) { return Band{std::exchange(y, y + height), y}; };
    m_scorecards = take(captioned() ? 0 : scorecardHeight(m_theme, compact));
    take(m_theme.px(compact ? 0 : 6));
    m_ruler = take(m_theme.px(17));
    m_events = take(hasEvents ? m_theme.px(16) : 0);
    const double bottom = rect.bottom() - m_theme.px(compact ? 4 : 10);
    m_overview = {bottom - (m_options.overview ? m_theme.px(compact ? 14 : 20) : 0), bottom};
    m_tracks = {
        y, std::max(y, m_overview.top - (m_options.overview ? m_theme.px(compact ? 3 : 8) : 0))};
    captioned() ? shareHeightUnderCaptions() : shareHeight();
}

/// By weight, except that a track gets what its legend needs as long as there is room for all.
void Scene::shareHeight() {
    std::vector<double> needs;
    double needed = 0;
    double weights = 0;
    for (const Row& row : m_rows) {
        needs.push_back(std::max(headingHeight(m_typesetter, row.heading, m_headingWidth),
                                 row.heading.weight * m_theme.px(38)));
        needed += needs.back();
        weights += row.heading.weight;
    }
    const double spare = m_tracks.height() - needed;
    double y = m_tracks.top;
    for (std::size_t i = 0; i < m_rows.size(); ++i) {
        const double share = spare > 0 ? m_rows[i].heading.weight / weights : needs[i] / needed;
        m_rows[i].band.top = std::round(y);
        y += needs[i] + (spare * share);
        m_rows[i].band.bottom = std::round(y);
    }
}

void Scene::shareHeightUnderCaptions() {
    const double caption = m_theme.px(20);
    double weights = 0;
    for (const TrackCaption& each : m_options.captions) {
        weights += each.weight;
    }
    const double room = m_tracks.height() - (caption * static_cast<double>(m_rows.size()));
    double y = m_tracks.top;
    for (std::size_t i = 0; i < m_rows.size(); ++i) {
        m_rows[i].band.top = std::round(y + caption);
        y += caption + (room * m_options.captions.at(i).weight / weights);
        m_rows[i].band.bottom = std::round(y);
    }
}

void Scene::drawMargins() {
    TimeRange counted = m_options.selection.value_or(TimeRange{});
    if (!m_options.selection && m_options.playhead && *m_options.playhead < m_options.run->end()) {
        counted.to = *m_options.playhead;
    }
    const double left = m_options.rect.left() + m_theme.px(sceneMargin);
    if (counted != TimeRange{} && !captioned()) {
        const Duration step = scale(0).lengthOf(1);
        const QStringList lines =
            m_options.selection
                ? QStringList{Caption::tr("From %1").arg(Caption::moment(counted.from, step)),
                              Caption::tr("for %1").arg(Caption::duration(counted.length()))}
                : QStringList{Caption::tr("Up to %1").arg(Caption::moment(counted.to, step))};
        double y = m_scorecards.y(0.44);
        for (const QString& line : lines) {
            m_ground.text(line, {{left, std::exchange(y, y + m_theme.px(16))}}, m_theme.accent,
                          Type::Body);
        }
    }
    const std::vector<Metric> metrics = scorecardMetrics(m_columns);
    double peakInFlight = 0;
    for (const VariantColumn& column : m_columns) {
        peakInFlight = std::max<double>(peakInFlight, column.history().peak(Gauge::DbInFlight));
    }
    for (std::size_t i = 0; i < m_columns.size(); ++i) {
        if (!captioned()) {
            drawScorecard(m_ground, rectOf(i, m_scorecards), m_columns[i], metrics, counted);
        }
        drawRuler(m_ground, scale(i), rectOf(i, m_ruler), m_tracks.top, m_tracks.bottom);
        if (m_events.height() > 0) {
            drawEvents(m_cells.emplace_back(m_columns[i], i, m_options.view, rectOf(i, m_events),
                                            m_typesetter),
                       m_ground, m_tracks.bottom);
        }

        if (m_options.overview) {
            drawOverview(m_cells.emplace_back(m_columns[i], i, *m_options.overview,
                                              rectOf(i, m_overview), m_typesetter),
                         m_options.view, m_context.key, peakInFlight);
        }
    }
    if (m_options.overview) {
        m_ground.text(Caption::tr("Whole run"), {{left, m_overview.middle()}}, m_theme.muted);
    }
}

void Scene::drawRow(const Row& row) {
    if (captioned()) {
        const double height = m_theme.px(20);
        drawCaptionRow(
            m_captions, row.heading, m_options.captions.at(&row - m_rows.data()).text,
            {m_options.rect.left(), row.band.top - height, m_options.rect.width(), height});
    } else {
        const double left = m_options.rect.left() + m_theme.px(sceneMargin);
        m_ground.box(
            {left, row.band.top, m_options.rect.right() - m_theme.px(sceneMargin) - left, 1},
            blend(m_theme.grid, m_theme.border, 0.5));
        drawHeading(m_ground, row.heading, {left, row.band.top, m_headingWidth, row.band.height()});
    }
    const auto cells =
        std::span(m_cells).subspan((&row - m_rows.data()) * m_columns.size(), m_columns.size());
    for (const Cell& cell : cells) {
        row.track->measure(cell);
    }
    drawAxis(row, cells.front().rect);
    for (Cell& cell : cells) {
        row.track->draw(cell);
    }
}

void Scene::drawAxis(const Row& row, const QRectF& first) {
    const double half = m_typesetter.height(Type::Small) / 2;
    if (row.band.height() < (2 * half) + 2) {
        return;
    }
    std::vector<double> taken;
    for (const AxisLabel& label : row.track->axis(first)) {
        const double wanted = label.colour.isValid() ? label.y + half - 1 : label.y;
        const double y = std::clamp(wanted, row.band.top + half + 2, row.band.bottom - half);
        if (std::ranges::any_of(taken,
                                [&](double other) { return std::abs(other - y) < 2 * half; })) {
            continue;
        }
        taken.push_back(y);
        for (std::size_t i = 0; i < m_columns.size(); ++i) {
            const QRectF rule = rectOf(i, {std::round(label.y), std::round(label.y) + 1});
            if (label.ruled) {
                m_ground.box(rule, m_theme.grid);
            }
            if (i == 0 || m_gap >= m_theme.px(axisGutter)) {
                m_ground.text(label.text, {{rule.left() - m_theme.px(6), y}, Anchor::Right},
                              label.colour.isValid() ? label.colour : m_theme.muted);
            }
        }
    }
}

void Scene::drawVeil() {
    const TimeRange view = m_options.view;
    for (std::size_t i = 0; i < m_columns.size(); ++i) {
        const TimeScale time = scale(i);
        const QRectF rect = rectOf(i, {m_ruler.bottom, m_tracks.bottom});
        const auto xOf = [&](Time at) {
            return std::round(time.x(std::clamp(at, view.from, view.to)));
        };
        const auto between = [&](Time from, Time to) {
            return QRectF(xOf(from), rect.top(), std::max(1.0, xOf(to) - xOf(from)), rect.height());
        };
        if (const auto& chosen = m_options.selection;
            chosen && chosen->from < view.to && chosen->to > view.from) {
            const QRectF box = between(chosen->from, chosen->to);
            m_veil.box(box, withAlpha(m_theme.accent, 0.14));
            m_veil.outline(box, m_theme.accent);
        }
        if (!m_options.playhead) {
            continue;
        }
        const Time at = *m_options.playhead;
        if (at < std::min(view.to, m_columns[i].history().end())) {
            m_veil.box(between(at, never), withAlpha(m_theme.plot, 0.68));
        }
        if (at >= view.from && at <= view.to) {
            m_veil.box({xOf(at) - 1, rect.top(), 2, rect.height()}, m_theme.accent);
            drawTimeTag(m_veil, m_ground, time, rectOf(i, m_ruler), at, m_theme.accent,
                        m_theme.onAccent);
        }
        if (m_options.overview && at <= m_options.overview->to) {
            m_veil.box({std::round(overviewScale(i).x(at)) - 1, m_overview.top - 2, 2,
                        m_overview.height() + 4},
                       m_theme.text);
        }
    }
}

DrawList Scene::cursor(Time at) const {
    DrawList list(m_typesetter, m_options.rect);
    for (std::size_t i = 0; i < m_columns.size(); ++i) {
        const double x = scale(i).x(at);
        list.dashes(x, m_ruler.bottom, m_tracks.bottom, m_theme.text);
        drawTimeTag(list, m_ground, scale(i), rectOf(i, m_ruler), at, m_theme.text, m_theme.plot);
        if (at >= m_columns[i].history().end()) {
            continue;
        }
        for (std::size_t row = 0; row < m_rows.size(); ++row) {
            const Cell& under = m_cells[(row * m_columns.size()) + i];
            drawReadout(list, m_rows[row].track->read(under, at), under.rect, x);
        }
    }
    return list;
}

void Scene::paint(QPainter& painter) const {
    m_ground.paint(painter);
    for (const Cell& each : m_cells) {
        each.list.paint(painter);
    }
    m_veil.paint(painter);
    m_captions.paint(painter);
}

Hit Scene::hit(QPointF point) const {
    const auto within = [&](const Band& band) {
        return point.y() >= band.top && point.y() < band.bottom;
    };
    Hit hit;
    if (m_columns.empty()) {
        return hit;
    }
    constexpr double reach = 4;
    const double place = (point.x() - m_left + reach) / (m_width + m_gap);
    if (place < 0) {
        for (const Row& row :
             m_rows | std::views::filter([&](const Row& r) { return within(r.band); })) {
            hit.tip = {row.heading.title, row.heading.help};
        }
        return hit;
    }
    const std::size_t column = std::min(static_cast<std::size_t>(place), m_columns.size() - 1);
    const QRectF rect = rectOf(column, m_tracks);
    if (point.x() > rect.right() + reach) {
        return hit;
    }
    const double x = std::clamp(point.x(), rect.left(), rect.right());
    hit.pick = {column, scale(column).timeAt(x), m_context.key};
    if (within(m_scorecards)) {
        hit.zone = Hit::Zone::Scorecard;
        hit.tip = {Caption::name(m_columns[column].analysis->variant().name),
                   Caption::tr("Click for all its metrics.")};
    } else if (within(m_ruler)) {
        hit.zone = Hit::Zone::Ruler;
    } else if (within(m_events) || within(m_tracks)) {
        hit.zone = Hit::Zone::Tracks;
    } else if (m_options.overview && point.y() >= m_tracks.bottom) {
        hit.zone = Hit::Zone::Overview;
        hit.pick.at = overviewScale(column).timeAt(x);
    }
    // A spot right under the pointer wins over one that is merely near.
    for (const double slack : {0.0, reach}) {
        for (const Cell& each : m_cells) {
            for (const Hotspot& spot : each.hotspots | std::views::reverse) {
                if (each.index == column &&
                    spot.box.adjusted(-slack, -slack, slack, slack).contains(point)) {
                    hit.tip = spot.tip();
                    hit.pick.request = spot.request;
                    hit.pick.key = spot.key.value_or(m_context.key);
                    return hit;
                }
            }
        }
    }
    return hit;
}

const Cell& Scene::cell(TrackKind track, std::size_t column) const {
    const auto row = std::ranges::find(m_options.tracks, track) - m_options.tracks.begin();
    return m_cells.at((row * m_columns.size()) + column);
}

TimeScale Scene::scale(std::size_t column) const {
    return {m_options.view, rectOf(column, {}).left(), m_width};
}

TimeScale Scene::overviewScale(std::size_t column) const {
    return {m_options.overview.value_or(m_options.view), rectOf(column, {}).left(), m_width};
}

QRectF Scene::rectOf(std::size_t column, const Band& band) const {
    return {m_left + (static_cast<double>(column) * (m_width + m_gap)), band.top, m_width,
            band.height()};
}

} // namespace cachestorm
