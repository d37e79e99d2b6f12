#include "ui/flow/flow_diagram.h"

#include "ui/flow/flow_card.h"
#include "ui/text/caption.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace cachestorm {
namespace {

QString nodeFaultName(EventKind fault) {
    if (fault == EventKind::Crash) {
        return Caption::tr("crashed");
    }
    return fault == EventKind::Pause ? Caption::tr("paused") : Caption::tr("cut off");
}

class FlowDiagram {
public:
    FlowDiagram(DrawList& list, const Analysis& analysis, Time at, std::uint32_t crowd)
        : m_list(list), m_theme(list.theme()), m_analysis(analysis), m_history(analysis.history()),
          m_at(std::clamp(at, Time::zero(), std::max(m_history.end() - Duration(1), Time::zero()))),
          m_settings(analysis.settingsAt(m_at)), m_now(analysis.snapshot(m_at)), m_crowd(crowd) {}

    void draw() {
        QRectF body = m_list.bounds();
        const double titleY = body.top() + m_theme.px(9);
        const QRectF clock = m_list.text(Caption::moment(m_at, bucketLength),
                                         {{body.right(), titleY}, Anchor::Right}, m_theme.muted);
        m_list.text(m_list.typesetter().elided(Caption::name(m_analysis.variant().name), Type::Bold,
                                               clock.left() - body.left() - 8),
                    {{body.left(), titleY}}, m_theme.text, Type::Bold);
        body.setTop(body.top() + m_theme.px(21));

        const bool narrow = body.width() < m_theme.px(470);
        const double shortLink = body.width() < m_theme.px(280) ? 12 : 36;
        const double link = m_theme.px(body.width() < m_theme.px(330) ? shortLink : 50) +
                            (std::max(0.0, body.width() - m_theme.px(600)) / 5);
        const double room = body.width() - (link * (narrow ? 1 : 2));
        const QRectF callers(body.left(), body.top(), narrow ? 0 : room * 0.28, body.height());
        const QRectF nodes(narrow ? body.left() : callers.right() + link, body.top(),
                           room * (narrow ? 0.42 : 0.3), body.height());
        const double split = body.top() + (body.height() * 0.54);
        const QRectF redis(QPointF(nodes.right() + link, body.top()),
                           QPointF(body.right(), split - m_theme.px(3)));
        const QRectF database(QPointF(redis.left(), split + m_theme.px(3)), body.bottomRight());

        if (!narrow) {
            drawCallers(callers);
            drawLink(callers.right(), nodes.left(), body.center().y(), rate(Counter::Requests),
                     m_theme.muted);
            drawQueue(callers.right(), nodes.left(), body.center().y(), body.bottom(),
                      Gauge::Queued, m_theme.waiting);
        }
        drawNodes(nodes);
        drawRedis(redis);
        drawDatabase(database);
        drawLink(nodes.right(), redis.left(), redis.center().y(), rate(Counter::RedisCommands),
                 m_theme.hit);
        // As on the timeline, over the whole window even at the start: one query is 10 a second.
        drawLink(nodes.right(), database.left(), database.center().y(),
                 static_cast<double>(m_history.sum(Counter::DbQueries, recent())) /
                     toSeconds(queryRateSpan),
                 m_theme.database);
        drawQueue(nodes.right(), database.left(), database.center().y(), body.bottom(),
                  Gauge::AwaitingConnection, m_theme.database);
    }

private:
    [[nodiscard]] TimeRange recent() const {
        const Time to = m_at - (m_at % bucketLength) + bucketLength;
        return {std::max(to - queryRateSpan, Time::zero()), to};
    }

    [[nodiscard]] double rate(Counter counter) const {
        return static_cast<double>(m_history.sum(counter, recent())) / toSeconds(recent().length());
    }

    [[nodiscard]] bool holdsLock(const LockSpan& span) const {
        return span.held.contains(m_at) || !m_settings.lockTraits().inRedis();
    }

    /// Those who cannot get in stand in line before the card, below the link.
    void drawQueue(double from, double to, double y, double bottom, Gauge gauge,
                   const QColor& colour) {
        const double pitch = m_theme.px(5);
        const double top = y + m_theme.px(13);
        const auto across = static_cast<std::uint32_t>(std::max((to - from - 4) / pitch, 0.0));
        const auto down = static_cast<std::uint32_t>(std::max((bottom - top) / pitch, 0.0));
        for (std::uint32_t i = 0; i < std::min(m_history.level(gauge, m_at), across * down); ++i) {
            const std::uint32_t row = i / across;
            m_list.box({std::round(to - 1 - (pitch * ((i % across) + 1))),
                        std::round(top + (pitch * row)), pitch - 1, pitch - 1},
                       colour);
        }
    }

    /// Dots cross it as the run's time passes, in one more lane for each tenfold rate.
    void drawLink(double from, double to, double y, double perSecond, const QColor& colour) {
        const bool idle = perSecond == 0;
        const double dot = m_theme.px(4);
        const double tail = from + 3;
        const double neck = to - 2 - m_theme.px(6);
        const int lanes = idle ? 0 : std::clamp(static_cast<int>(std::log10(perSecond)), 1, 4);
        const double barb = std::max(lanes * (dot + 1) / 2, dot);
        m_list.box({tail, std::round(y), neck - tail, 1}, m_theme.border);
        m_list.polygon({{neck, y - barb}, {to - 2, y}, {neck, y + barb}},
                       idle ? m_theme.border : colour);
        const double spacing = dot * (perSecond < 30 ? 8 : 2.5);
        const double travelled = toSeconds(m_at) * m_theme.px(60);
        for (int lane = 0; lane < lanes; ++lane) {
            const double laneY = y + ((lane - ((lanes - 1) / 2.0)) * (dot + 1));
            const double first =
                tail + (dot / 2) + std::fmod(travelled + (lane * spacing / 2), spacing);
            for (int i = 0; first + (i * spacing) < neck - (dot / 2); ++i) {
                m_list.glyph(Glyph::Dot, {first + (i * spacing), laneY}, colour, dot);
            }
        }
        const QString text = Caption::rate(perSecond);
        if (m_list.typesetter().width(text, Type::Small) + 2 <= to - from) {
            m_list.text(text, {{(from + to) / 2, y - barb - m_theme.px(8)}, Anchor::Centre},
                        idle ? m_theme.muted : m_theme.text);
        }
    }

    void drawCallers(const QRectF& rect) {
        FlowCard card(m_list, rect, Caption::tr("Callers"), m_theme.border);
        const auto show = [&](Counter counter, const QColor& colour, const QString& wording) {
            if (const double value = rate(counter); value > 0) {
                card.line(Glyph::Square, colour,
                          {wording.arg(Caption::rate(value)), wording.arg(Caption::number(value))});
            }
        };
        show(Counter::Failed, m_theme.failed, Caption::tr("failed %1"));
        show(Counter::Degraded, m_theme.degraded, Caption::tr("degraded %1"));
        show(Counter::ServedFresh, m_theme.hit, Caption::tr("hit %1"));
        show(Counter::LocalHits, localHitColour(m_theme), Caption::tr("local hit %1"));
        show(Counter::ServedExpired, m_theme.stale, Caption::tr("expired %1"));
        show(Counter::ServedLoaded, m_theme.database, Caption::tr("loaded %1"));
        show(Counter::NotFound, m_theme.notFound, Caption::tr("no row %1"));
        if (const double stale = rate(Counter::StaleReads); stale > 0) {
            card.line(Glyph::Hatched, m_theme.stale,
                      {Caption::tr("stale %1").arg(Caption::rate(stale))});
        }
        if (const auto waiting = m_history.level(Gauge::Waiting, m_at); waiting > 0) {
            card.line(Glyph::Square, m_theme.waiting,
                      {Caption::tr("%1 waiting").arg(Caption::count(waiting))});
        }
        if (const auto queued = m_history.level(Gauge::Queued, m_at); queued > 0) {
            card.line(Glyph::Hollow, m_theme.waiting,
                      {Caption::tr("%1 queued").arg(Caption::count(queued))});
        }
        card.squares(m_history.level(Gauge::Waiting, m_at), m_crowd, m_theme.waiting);
    }

    [[nodiscard]] const LockSpan* holderOn(std::size_t node) const {
        const auto found = std::ranges::find_if(m_now.holders, [&](const LockSpan& span) {
            return raw(span.node) == node + 1 && span.believed.contains(m_at);
        });
        return found == m_now.holders.end() ? nullptr : &*found;
    }

    void drawNodes(const QRectF& rect) {
        const bool exhausted = m_history.level(Gauge::NodesExhausted, m_at) > 0;
        FlowCard card(m_list, rect, Caption::tr("Nodes"),
                      exhausted ? m_theme.waiting : m_theme.border);
        const QRectF rest = card.rest();
        const std::size_t count = m_now.nodes.size();
        const auto fitting =
            static_cast<std::size_t>(std::max(1.0, rest.height() / m_theme.px(13)));
        std::vector<std::size_t> shown(count);
        std::iota(shown.begin(), shown.end(), 0);
        if (count > fitting) {
            std::ranges::stable_partition(shown, [this](std::size_t node) {
                return m_now.nodes[node].fault || holderOn(node) != nullptr;
            });
            shown.resize(fitting);
            std::ranges::sort(shown);
            card.aside(Caption::tr("%1 of %2").arg(fitting).arg(count), m_theme.muted);
        } else {
            card.aside(Caption::tr("busy threads"), m_theme.muted);
        }
        const double pitch =
            std::min<double>(m_theme.px(44), rest.height() / std::max<double>(shown.size(), 1));
        for (std::size_t row = 0; row < shown.size(); ++row) {
            drawNode(shown[row], {rest.left(), rest.top() + (pitch * static_cast<double>(row)),
                                  rest.width(), pitch});
        }
    }

    /// The bar is the node's threads: those that wait for a lock, those in a query, and the rest.
    void drawNode(std::size_t index, const QRectF& row) {
        const Snapshot::Node& node = m_now.nodes[index];
        const bool tall = row.height() >= m_theme.px(28);
        const double y = std::round(tall ? row.top() + m_theme.px(11) : row.center().y());
        const QString number = QString::number(index + 1);
        const QRectF name =
            m_list.text(tall ? Caption::node(static_cast<NodeId>(index + 1)) : number,
                        {{row.left(), y}}, m_theme.muted);
        if (const LockSpan* holder = holderOn(index)) {
            m_list.glyph(holdsLock(*holder) ? Glyph::Square : Glyph::Hatched,
                         {std::round(name.right()) + m_theme.px(8), y},
                         holdsLock(*holder) ? m_theme.lock : m_theme.believed, 2 * m_theme.px(4));
        }
        QString state = Caption::count(node.load.threads);
        if (node.load.queued > 0) {
            state = (tall ? Caption::tr("%1, %2 queued") : QString("%1+%2"))
                        .arg(state, Caption::count(node.load.queued));
        }
        if (node.fault) {
            state = nodeFaultName(*node.fault);
        } else if (node.breakerOpen) {
            state = Caption::tr("breaker open");
        }
        const double from = name.right() + m_theme.px(16);
        const QRectF figure = m_list.text(
            m_list.typesetter().elided(state, Type::Small, row.right() - from),
            {{row.right(), y}, Anchor::Right}, node.fault ? m_theme.errorText : m_theme.text);
        const double height = m_theme.px(tall ? 7 : 6);
        const double left = row.left() + m_theme.px(index < 9 ? 23 : 30);
        const QRectF bar =
            tall ? QRectF(row.left(), y + m_theme.px(8), row.width(), height)
                 : QRectF(left, y - (height / 2),
                          std::min(figure.left() - 4, row.right() - m_theme.px(26)) - left, height);
        if (bar.width() >= 8) {
            drawThreads(node.load, bar);
        }
    }

    void drawThreads(const NodeSample& load, const QRectF& bar) {
        m_list.box(bar, m_theme.raised);
        const auto fill = [&](std::uint32_t threads, const QColor& colour) {
            const double share =
                std::min(1.0, threads / static_cast<double>(m_settings.app.threads));
            if (threads > 0) {
                m_list.box(
                    {bar.topLeft(), QSizeF(std::max(2.0, bar.width() * share), bar.height())},
                    colour);
            }
        };
        fill(load.threads, m_theme.muted);
        fill(std::min(load.threads, load.waiting + load.connections), m_theme.database);
        fill(std::min(load.threads, load.waiting), m_theme.waiting);
    }

    void drawRedis(const QRectF& rect) {
        const auto believers = std::ranges::count_if(
            m_now.holders, [this](const LockSpan& span) { return span.believed.contains(m_at); });
        const bool failing = rate(Counter::RedisErrors) > 0;
        FlowCard card(m_list, rect, Caption::tr("Redis"),
                      believers > 1 ? m_theme.violation
                                    : (failing ? m_theme.failed : m_theme.border));
        if (believers > 1) {
            card.aside(Caption::tr("%1 holders").arg(believers), m_theme.violation);
        } else if (failing) {
            card.aside(Caption::tr("errors %1").arg(Caption::rate(rate(Counter::RedisErrors))),
                       m_theme.errorText);
        } else if (m_settings.traffic.keys > 1) {
            card.aside(Caption::tr("the hot key"), m_theme.muted);
        }
        if (m_settings.strategyTraits().usesCache) {
            drawValue(card);
        }
        if (m_settings.usesLock()) {
            drawLock(card);
        }
    }

    void drawValue(FlowCard& card) const {
        if (!m_now.value) {
            card.line(Glyph::Hollow, m_theme.muted, {Caption::tr("no value")});
            return;
        }
        const auto [version, expires] = *m_now.value;
        const QString what = version == 0 ? Caption::tr("marker") : Caption::tr("v%1").arg(version);
        QStringList wordings{what};
        if (expires <= m_at) {
            wordings = {
                Caption::tr("%1, expired %2 ago").arg(what, Caption::duration(m_at - expires)),
                Caption::tr("%1, expired").arg(what)};
        } else if (expires != never) {
            wordings.prepend(
                Caption::tr("%1, %2 left").arg(what, Caption::duration(expires - m_at)));
        }
        const bool behind = version != 0 && version < m_now.rowVersion;
        if (behind) {
            wordings.prepend(Caption::tr("%1 (stale)").arg(wordings.front()));
        }
        card.line(behind ? Glyph::Hatched : Glyph::Square,
                  behind || expires <= m_at ? m_theme.stale : m_theme.hit, wordings);
    }

    void drawLock(FlowCard& card) const {
        bool held = false;
        for (const LockSpan& span : m_now.holders) {
            if (!holdsLock(span)) {
                continue;
            }
            held = true;
            const QString who = Caption::holder(span.node, span.request);
            const Glyph glyph = span.believed.contains(m_at) ? Glyph::Square : Glyph::Hollow;
            if (!m_settings.lockTraits().inRedis()) {
                card.line(glyph, m_theme.lock, {Caption::tr("not in Redis: %1").arg(who), who});
                continue;
            }
            const Time deadline = m_now.lockDeadline.value_or(never);
            const QString wording = deadline == never ? Caption::tr("lock: %1, no TTL")
                                                      : Caption::tr("lock: %1, %2 left");
            const auto withTtl = [&](const QString& owner) {
                return deadline == never ? wording.arg(owner)
                                         : wording.arg(owner, Caption::duration(deadline - m_at));
            };
            card.line(glyph, m_theme.lock,
                      {withTtl(who), withTtl(Caption::node(span.node)),
                       Caption::tr("lock: %1").arg(Caption::node(span.node))});
        }
        if (!held) {
            card.line(Glyph::Hollow, m_theme.muted, {Caption::tr("lock is free")});
        }
        for (const LockSpan& span : m_now.holders) {
            if (!holdsLock(span)) {
                card.line(
                    Glyph::Hatched, m_theme.believed,
                    {Caption::tr("only believed: %1").arg(Caption::holder(span.node, span.request)),
                     Caption::tr("only believed: %1").arg(Caption::node(span.node))});
            }
        }
    }

    void drawDatabase(const QRectF& rect) {
        const std::uint32_t inFlight = m_history.level(Gauge::DbInFlight, m_at);
        FlowCard card(m_list, rect, Caption::tr("Database"),
                      inFlight > 1 ? m_theme.database : m_theme.border);
        card.aside(Caption::tr("row v%1").arg(m_now.rowVersion), m_theme.text);
        if (inFlight == 0) {
            card.line(Glyph::Hollow, m_theme.muted, {Caption::tr("idle")});
        } else {
            card.line(Glyph::Square, m_theme.database,
                      {Caption::tr("%1 in flight").arg(Caption::count(inFlight))});
        }
        if (const auto queued = m_history.level(Gauge::AwaitingConnection, m_at); queued > 0) {
            card.line(Glyph::Hollow, m_theme.database,
                      {Caption::tr("%1 waiting for a connection").arg(Caption::count(queued)),
                       Caption::tr("%1 queued").arg(Caption::count(queued))});
        }
        card.squares(inFlight, m_crowd, m_theme.database);
    }

    DrawList& m_list;
    const Theme& m_theme;
    const Analysis& m_analysis;
    const History& m_history;
    Time m_at;
    Settings m_settings;
    Snapshot m_now;
    std::uint32_t m_crowd;
};

} // namespace

void drawFlowDiagram(DrawList& list, const Analysis& analysis, Time at, std::uint32_t crowd) {
    FlowDiagram(list, analysis, at, crowd).draw();
}

} // namespace cachestorm
