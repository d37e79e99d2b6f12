#include "ui/sequence/sequence_drawing.h"

#include "ui/text/caption.h"

#include <algorithm>

namespace cachestorm {
namespace {

class SequencePainter {
    Q_DECLARE_TR_FUNCTIONS(cachestorm::SequencePainter)

public:
    SequencePainter(DrawList& list, const QRectF& area, const Sequence& sequence, std::size_t step)
        : m_list(list), m_theme(list.theme()), m_type(list.typesetter()), m_area(area),
          m_sequence(sequence), m_steps(sequence.steps),
          m_step(std::min(step, m_steps.size() - 1)) {
        placeColumns();
        placeRows();
    }

    std::vector<QRectF> draw() {
        const QColor lit = m_steps[m_step].harmful ? m_theme.violation : m_theme.accent;
        m_list.box(rowOf(m_step), blend(m_theme.panel, lit, 0.14), px(6));
        drawHeads();
        drawGaps();
        drawBars();
        drawLeases();
        std::vector<QRectF> rows(m_steps.size());
        for (std::size_t i = m_first; i < m_end; ++i) {
            rows[i] = rowOf(i);
            drawStep(i);
        }
        drawQueries();
        const double future = rowOf(m_step).bottom();
        m_list.box({m_area.left(), future, m_area.width(), std::max(m_area.bottom() - future, 0.0)},
                   withAlpha(m_theme.panel, 0.72));
        return rows;
    }

private:
    [[nodiscard]] double px(double length) const { return m_theme.px(length); }

    [[nodiscard]] bool reaches(SequenceTarget target) const {
        return std::ranges::count(m_steps, target, &SequenceStep::target) > 0;
    }

    void placeColumns() {
        const double width = m_area.width();
        const double room = std::clamp(width / px(820), 0.42, 1.3);
        m_showsTimes = width >= px(480);
        m_left = m_area.left() + (m_showsTimes ? px(62) : 0);
        m_pitch = px(m_sequence.actors.size() > 3 ? 70 : 88) * room;
        m_lockWidth = m_sequence.lockName.isEmpty() ? 0 : px(150) * std::min(room, 1.1);
        m_lockLeft = m_area.right() - m_lockWidth;
        m_redis = std::round(m_lockLeft - (px(78) * room));
        m_database = std::round(m_redis - (px(112) * room));
    }

    void placeRows() {
        m_top = m_area.top() + px(44);
        const double height = m_area.bottom() - m_top - px(6);
        const auto fitting = static_cast<std::size_t>(std::max(height / px(29), 1.0));
        const std::size_t shown = std::min(m_steps.size(), fitting);
        m_rowHeight = std::min(height / static_cast<double>(shown), px(60));
        // What led up to a step matters more than what follows it.
        m_end = std::clamp(m_step + (shown > 5 ? 2 : 1), shown, m_steps.size());
        m_first = m_end - shown;
        m_bottom = std::min(m_area.bottom(), rowOf(m_end - 1).bottom() + px(6));
    }

    [[nodiscard]] double xOf(std::size_t actor) const {
        return std::round(m_left + (m_pitch * (static_cast<double>(actor) + 0.5)));
    }

    [[nodiscard]] QRectF rowOf(std::size_t step) const {
        const double rows = static_cast<double>(step) - static_cast<double>(m_first);
        return {m_area.left(), m_top + (rows * m_rowHeight), m_area.width(), m_rowHeight};
    }

    [[nodiscard]] double lineOf(std::size_t step) const {
        return std::round(rowOf(step).center().y() + px(7));
    }

    /// Steps are evenly spaced, and time runs evenly between two of them. Of steps that share the
    /// moment it takes one that changes the lock, the actor's if there is one.
    [[nodiscard]] double yOf(Time at, std::optional<std::size_t> actor = {},
                             bool ofLock = true) const {
        const auto same = std::ranges::equal_range(m_steps, at, {}, &SequenceStep::at);
        const auto next = static_cast<std::size_t>(same.begin() - m_steps.begin());
        double y = next == 0 ? m_top : m_bottom;
        if (!same.empty()) {
            const auto best = std::ranges::max_element(same, {}, [&](const SequenceStep& step) {
                return std::pair(step.changesLock == ofLock, step.actor == actor);
            });
            y = lineOf(best - m_steps.begin());
        } else if (next > 0 && next < m_steps.size()) {
            const Time before = m_steps[next - 1].at;
            y = lineOf(next - 1) +
                (m_rowHeight * toSeconds(at - before) / toSeconds(m_steps[next].at - before));
        }
        return std::clamp(y, m_top, std::max(m_top, m_bottom));
    }

    [[nodiscard]] QColor fadedAt(double y, const QColor& colour) const {
        return y > rowOf(m_step).bottom() ? blend(m_theme.panel, colour, 0.3) : colour;
    }

    void drawHead(double x, double width, const QString& name, const QString& detail) {
        const QRectF box(x - (width / 2), m_area.top(), width, px(38));
        m_list.box({x, box.bottom(), 1, m_bottom - box.bottom()}, m_theme.border);
        m_list.box(box, m_theme.plot, px(6));
        m_list.outline(box, m_theme.border, px(6));
        const bool twoLines = !detail.isEmpty() && width >= px(44);
        const Type type = m_type.width(name, Type::Bold) <= width - 4 ? Type::Bold : Type::Small;
        m_list.text(m_type.elided(name, type, width - 2),
                    {{x, box.center().y() - (twoLines ? px(7) : 0)}, Anchor::Centre}, m_theme.text,
                    type);
        if (twoLines) {
            m_list.text(m_type.elided(detail, Type::Small, width - 4),
                        {{x, box.center().y() + px(9)}, Anchor::Centre}, m_theme.muted);
        }
    }

    void drawHeads() {
        for (std::size_t i = 0; i < m_sequence.actors.size(); ++i) {
            drawHead(xOf(i), m_pitch - px(8), m_sequence.actors[i].name,
                     m_sequence.actors[i].detail);
        }
        const double width = std::min(px(88), m_redis - m_database - px(4));
        if (reaches(SequenceTarget::Database)) {
            drawHead(m_database, width, width < px(60) ? tr("DB") : tr("Database"), {});
        }
        drawHead(m_redis, width, "Redis", {});
        if (m_lockWidth > 0) {
            m_list.text(m_type.elided(m_sequence.lockName, Type::Mono, m_lockWidth),
                        {{m_lockLeft, m_area.top() + px(11)}}, m_theme.text, Type::Mono);
            m_list.text(m_type.elided(tr("owner and TTL"), Type::Small, m_lockWidth),
                        {{m_lockLeft, m_area.top() + px(28)}}, m_theme.muted);
        }
        if (m_first > 0 && m_showsTimes) {
            m_list.text(tr("↑ %1 more").arg(m_first), {{m_area.left() + px(4), m_top - px(12)}},
                        m_theme.muted);
        }
    }

    void drawGaps() {
        for (const SequenceGap& gap : m_sequence.gaps) {
            const double top = std::clamp(lineOf(gap.first), m_top, m_bottom);
            const double bottom = std::clamp(lineOf(gap.last), m_top, m_bottom);
            if (bottom - top < m_rowHeight || m_step < gap.first) {
                continue;
            }
            const double left = xOf(*m_steps[gap.first].actor);
            m_list.box({left, top, m_redis - left, bottom - top},
                       withAlpha(m_theme.violation, 0.1));
            const double x = left - px(16);
            m_list.lines(
                {{x, top, x, bottom}, {x, top, x + px(8), top}, {x, bottom, x + px(8), bottom}},
                m_theme.violation, px(2));
            const double y = std::min(top + px(13), bottom);
            m_list.text(m_type.elided(gap.label, Type::Bold, m_redis - left - px(90)),
                        {{left + px(14), y}}, m_theme.violation, Type::Bold);
        }
    }

    [[nodiscard]] QRectF barOf(double x, double width, double top, double bottom) const {
        return {x - std::floor(width / 2), top, width, std::max(bottom - top, 0.0)};
    }

    void drawBars() {
        for (std::size_t i = 0; i < m_sequence.actors.size(); ++i) {
            const SequenceActor& actor = m_sequence.actors[i];
            for (const LockSpan& span : actor.locks) {
                const double lost = yOf(span.held.to, i);
                m_list.box(barOf(xOf(i), px(13), yOf(span.held.from, i), lost), m_theme.lock);
                if (const QRectF bar = barOf(xOf(i), px(13), lost, yOf(span.believed.to, i));
                    span.lost && bar.height() > 0) {
                    m_list.hatch(bar, m_theme.believed, bar.left());
                }
            }
            for (const TimeRange& stop : actor.stops) {
                m_list.box(barOf(xOf(i), px(5), yOf(stop.from, i, false), yOf(stop.to, i, false)),
                           m_theme.muted);
            }
        }
    }

    /// A bar is interrupted where a command is written across it.
    void drawQueries() {
        double x = m_database - (px(5) * static_cast<double>(m_sequence.actors.size() - 1) / 2);
        for (const SequenceActor& actor : m_sequence.actors) {
            const std::size_t index = &actor - m_sequence.actors.data();
            for (const TimeRange& query : actor.queries) {
                QRectF bar =
                    barOf(x, px(4), yOf(query.from, index, false), yOf(query.to, index, false));
                for (const QRectF& text : m_commands) {
                    if (bar.height() > 0 && bar.intersects(text)) {
                        m_list.box(barOf(x, px(4), bar.top(), text.top()), m_theme.database);
                        bar = barOf(x, px(4), text.bottom(), bar.bottom());
                    }
                }
                m_list.box(bar, m_theme.database);
            }
            x += px(5);
        }
    }

    /// A lease is as wide as the TTL that is left.
    void drawLeases() {
        Duration longest(1);
        for (const SequenceLease& lease : m_sequence.leases) {
            if (lease.deadline != never) {
                longest = std::max(longest, lease.deadline - lease.during.from);
            }
        }
        const double full = m_lockWidth * 0.5;
        double freeFrom = m_top;
        const SequenceLease* previous = nullptr;
        for (const SequenceLease& lease : m_sequence.leases) {
            const double top = yOf(lease.during.from, lease.actor);
            const double bottom = yOf(lease.during.to, lease.actor);
            drawFree(freeFrom, top);
            const bool renewal = previous != nullptr && previous->actor == lease.actor &&
                                 previous->during.to == lease.during.from && top > m_top;
            previous = &lease;
            freeFrom = std::max(freeFrom, bottom);
            if (bottom <= top) {
                continue;
            }
            const auto edgeAt = [&](Time at) {
                const double share = lease.deadline == never
                                         ? 1
                                         : toSeconds(lease.deadline - at) / toSeconds(longest);
                return m_lockLeft + (full * std::clamp(share, 0.0, 1.0));
            };
            const Time from = std::max(lease.during.from, m_steps[m_first].at);
            const Time to = std::min(lease.during.to, m_steps[m_end - 1].at);
            QPolygonF shape{{m_lockLeft, top}, {edgeAt(from), top}};
            for (std::size_t i = m_first; i < m_end; ++i) {
                if (lineOf(i) > top && lineOf(i) < bottom) {
                    shape << QPointF(edgeAt(m_steps[i].at), lineOf(i));
                }
            }
            shape << QPointF(edgeAt(to), bottom) << QPointF(m_lockLeft, bottom);
            m_list.polygon(shape,
                           lease.actor ? m_theme.lock : blend(m_theme.panel, m_theme.lock, 0.5));
            labelLease(lease, {m_lockLeft, top, edgeAt(from) - m_lockLeft, bottom - top}, from,
                       renewal);
            if (lease.cutShort && bottom < m_bottom) {
                m_list.box(
                    {m_lockLeft - px(5), bottom - 1, edgeAt(to) - m_lockLeft + px(10), px(3)},
                    m_theme.violation);
                labelTtl(lease.deadline == never ? QString()
                                                 : tr("%1 left").arg(Caption::duration(
                                                       lease.deadline - lease.during.to)),
                         {edgeAt(to) + px(7), bottom - px(5)}, m_theme.violation);
            }
        }
        drawFree(freeFrom, m_bottom);
    }

    void labelTtl(const QString& text, QPointF at, const QColor& colour) {
        if (at.x() + m_type.width(text, Type::Small) <= m_area.right()) {
            m_list.label(text, {{at}}, fadedAt(at.y(), colour));
        }
    }

    void labelLease(const SequenceLease& lease, const QRectF& box, Time from, bool renewal) {
        if (renewal || box.height() < px(16)) {
            return;
        }
        const double y = box.top() + px(9);
        const bool inside = box.width() >= px(22);
        m_list.text(lease.actor ? m_sequence.actors[*lease.actor].name : "…",
                    {{(inside ? box.left() : box.right()) + px(4), y}},
                    fadedAt(box.top(), inside ? QColor(Qt::white) : m_theme.text), Type::Bold);
        labelTtl(lease.deadline == never
                     ? tr("no TTL")
                     : Caption::duration(
                           std::chrono::round<std::chrono::milliseconds>(lease.deadline - from)),
                 {box.right() + px(inside ? 6 : 22), y - px(3)}, m_theme.muted);
    }

    void drawFree(double top, double bottom) {
        if (m_lockWidth > 0 && bottom - top >= px(22)) {
            const double y = top + std::min((bottom - top) / 2, px(18));
            m_list.label(tr("free"), {{{m_lockLeft, y}}}, fadedAt(y, m_theme.muted));
        }
    }

    void drawStep(std::size_t index) {
        const SequenceStep& step = m_steps[index];
        const double y = lineOf(index);
        const bool current = index == m_step;
        const QColor ink = step.harmful                  ? m_theme.violation
                           : current || step.changesLock ? m_theme.text
                                                         : m_theme.muted;
        const QColor words = fadedAt(y, ink);
        const Type type = current ? Type::MonoBold : Type::Mono;
        if (m_showsTimes) {
            m_list.text(Caption::moment(std::max(step.at, Time{}), std::chrono::milliseconds(1)),
                        {{m_area.left() + px(4), y - px(2)}}, fadedAt(y, m_theme.muted));
        }
        const double from = step.actor ? xOf(*step.actor) + px(8) : m_left + px(8);
        if (step.target == SequenceTarget::Caller) {
            m_list.glyph(Glyph::Dot, {from - px(8), y}, ink, px(7));
            m_list.text(m_type.elided(step.shortCommand + "  " + step.shortReply, Type::Body,
                                      m_redis - from),
                        {{from + px(4), y - px(1)}}, words, Type::Body);
            return;
        }
        if (step.target == SequenceTarget::None) {
            for (int x = qRound(from); x < (step.changesLock ? m_lockLeft - px(8) : m_redis);
                 x += m_theme.px(7)) {
                m_list.box({static_cast<double>(x), y, px(3), 1}, ink);
            }
            drawCommand(step.shortCommand, {m_redis, y}, words, current ? Type::Bold : Type::Body);
            return;
        }
        const bool toRedis = step.target == SequenceTarget::Redis;
        const double to = toRedis ? m_redis : m_database - px(7);
        const double thickness = px(current ? 2.4 : 1);
        m_list.box({from, y - std::floor(thickness / 2), to - from - px(6), thickness}, ink);
        m_list.polygon({{to, y + 0.5}, {to - px(9), y - px(4)}, {to - px(9), y + px(5)}}, ink);
        drawCommand(step.shortCommand, {to, y}, words, type);
        const double replyAt = (toRedis ? m_redis : m_database + px(6)) + px(8);
        const double room = (toRedis ? m_lockLeft : m_redis) - replyAt - px(3);
        m_list.text(m_type.elided(step.shortReply, Type::MonoBold, room), {{replyAt, y}}, words,
                    Type::MonoBold);
    }

    void drawCommand(const QString& text, QPointF end, const QColor& colour, Type type) {
        const double right = end.x() - px(12);
        m_commands.push_back(m_list
                                 .text(m_type.elided(text, type, right - xOf(0) - px(10)),
                                       {{right, end.y() - px(11)}, Anchor::Right}, colour, type)
                                 .adjusted(-2, -2, 2, 2));
    }

    DrawList& m_list;
    const Theme& m_theme;
    Typesetter& m_type;
    QRectF m_area;
    const Sequence& m_sequence;
    const std::vector<SequenceStep>& m_steps;
    std::size_t m_step;
    std::vector<QRectF> m_commands; ///< From the top.
    std::size_t m_first = 0;
    std::size_t m_end = 0;
    bool m_showsTimes = true;
    double m_left = 0;
    double m_pitch = 0;
    double m_database = 0;
    double m_redis = 0;
    double m_lockLeft = 0;
    double m_lockWidth = 0;
    double m_top = 0;
    double m_bottom = 0;
    double m_rowHeight = 0;
};

} // namespace

std::vector<QRectF> drawSequence(DrawList& list, const QRectF& area, const Sequence& sequence,
                                 std::size_t step) {
    if (sequence.steps.empty() || area.height() < list.theme().px(72)) {
        return std::vector<QRectF>(sequence.steps.size());
    }
    return SequencePainter(list, area, sequence, step).draw();
}

void drawSequenceCaption(DrawList& list, const QRectF& area, const Sequence& sequence,
                         std::size_t step) {
    if (step >= sequence.steps.size()) {
        return;
    }
    const Theme& theme = list.theme();
    Typesetter& typesetter = list.typesetter();
    const SequenceStep& shown = sequence.steps[step];
    const QString position = Caption::tr("Step %1 of %2").arg(step + 1).arg(sequence.steps.size());
    const auto heightOf = [&](const QString& text, Type type) {
        return static_cast<double>(typesetter.wrapped(text, type, area.width()).size()) *
               typesetter.leading(text, type);
    };
    const double room =
        area.height() - heightOf(position, Type::Body) - heightOf(shown.remark, Type::Body);
    const Type large = heightOf(shown.caption, Type::Title) <= room     ? Type::Title
                       : heightOf(shown.caption, Type::Heading) <= room ? Type::Heading
                                                                        : Type::Bold;
    QRectF rest = area;
    rest.setTop(list.paragraph(position, rest, theme.muted, Type::Body));
    rest.setTop(list.paragraph(shown.caption, rest, theme.text, large));
    list.paragraph(shown.remark, rest, shown.harmful ? theme.violation : theme.muted, Type::Body);
}

void drawSequenceOverview(DrawList& list, const QRectF& area, const Sequence& sequence,
                          std::size_t step) {
    if (step >= sequence.steps.size() || sequence.actors.empty()) {
        return;
    }
    const Theme& theme = list.theme();
    const TimeRange whole{sequence.steps.front().at, sequence.steps.back().at + Duration(1)};
    const double left = area.left() + theme.px(22);
    const auto xOf = [&](Time at) {
        const Duration into = std::clamp(at, whole.from, whole.to) - whole.from;
        return left + ((area.right() - 2 - left) * toSeconds(into) / toSeconds(whole.length()));
    };
    const double pitch = area.height() / static_cast<double>(sequence.actors.size());
    const double height = std::min<double>(pitch * 0.66, theme.px(16));
    double y = area.top() + (pitch / 2);
    for (const SequenceActor& actor : sequence.actors) {
        const auto barOf = [&](TimeRange range, double thickness) {
            return QRectF(xOf(range.from), y - (thickness / 2),
                          std::max(xOf(range.to) - xOf(range.from), 2.0), thickness);
        };
        list.text(actor.name, {{area.left(), y}}, theme.muted, Type::Body);
        list.box(barOf(whole, 1), theme.grid);
        for (const LockSpan& span : actor.locks) {
            list.box(barOf(span.held, height), theme.lock);
            if (span.lost) {
                list.hatch(barOf({span.held.to, span.believed.to}, height), theme.believed, left);
            }
        }
        for (const TimeRange& query : actor.queries) {
            list.box(barOf(query, actor.locks.empty() ? height : height / 4), theme.database);
        }
        y += pitch;
    }
    list.box({xOf(sequence.steps[step].at), area.top(), 2, area.height()}, theme.text);
}

} // namespace cachestorm
