#include "ui/timeline/tracks/lock_labels.h"

#include "ui/timeline/tracks/lock_words.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {
namespace {

/// With more shapes than this in a cell, labels beside them would be clutter.
constexpr std::size_t mostLabelledBeside = 40;

/// The fullest first.
QStringList namesOfBar(const HolderBar& bar) {
    if (bar.count > 1) {
        return {Caption::tr("%1 holders in turn").arg(Caption::count(bar.count))};
    }
    const LockSpan& span = *bar.span;
    QStringList names{Caption::holder(span.node, span.request), Caption::request(span.request)};
    if (span.crashed || span.abandoned) {
        const QString wording =
            span.crashed ? Caption::tr("%1, crashed") : Caption::tr("%1, never released");
        names = QStringList{wording.arg(names[0]), wording.arg(names[1])} + names;
    }
    return names;
}

/// On a patch, which hides the marks and stripes there.
bool labelWithin(Cell& cell, const QString& text, const QRectF& part, const QColor& ground,
                 const QColor& ink) {
    Typesetter& type = cell.list.typesetter();
    const double width = type.width(text, Type::Small);
    if (width + 10 > part.width()) {
        return false;
    }
    const double inset = std::max(1.0, std::floor((part.height() - type.height(Type::Small)) / 2));
    cell.list.box({part.left() + 3, part.top() + inset, width + 4, part.height() - (2 * inset)},
                  ground);
    cell.list.text(text, {{part.left() + 5, part.center().y()}}, ink);
    return true;
}

bool labelHolderBar(Cell& cell, const HolderBar& bar, const QString& text, bool beside) {
    const Theme& theme = cell.theme();
    const double y = bar.whole.center().y();
    if ((beside &&
         cell.list.label(text, {{{bar.whole.left() - 6, y}, Anchor::Right}}, theme.text)) ||
        labelWithin(cell, text, bar.solid, bar.count > 1 ? crowdedBarColour(theme) : theme.lock,
                    Qt::black)) {
        return true;
    }
    // The hatching is the point of its bar, so a label may take only a small part of it.
    QRectF rest = bar.whole;
    rest.setLeft(bar.solid.width() > 0 ? bar.solid.right() : rest.left());
    const bool hatched = bar.span->believed.to > bar.span->held.to;
    rest.setWidth(rest.width() / (hatched ? 3 : 1));
    return labelWithin(cell, text, rest,
                       blend(theme.plot, hatched ? theme.believed : theme.lock, 0.18), theme.text);
}

} // namespace

QColor crowdedBarColour(const Theme& theme) {
    return blend(theme.lock, Qt::white, 0.25);
}

void labelHolderBars(Cell& cell, const std::vector<HolderBar>& bars) {
    const bool beside = bars.size() <= mostLabelledBeside;
    for (const HolderBar& bar : bars) {
        if (bar.whole.height() < cell.list.typesetter().height(Type::Small) - 3 ||
            (!beside && bar.whole.width() < 40)) {
            continue;
        }
        for (const QString& text : namesOfBar(bar)) {
            if (labelHolderBar(cell, bar, text, beside)) {
                break;
            }
        }
    }
}

void labelOverlaps(Cell& cell, const std::vector<OverlapMark>& marks) {
    // Neighbours share a label, or it could be read as the other's.
    std::vector<OverlapMark> groups;
    for (const OverlapMark& mark : marks) {
        if (groups.empty() || mark.box.left() - groups.back().box.right() > cell.theme().px(90)) {
            groups.push_back(mark);
        } else {
            OverlapMark& group = groups.back();
            group = {group.box | mark.box,
                     {group.overlaps.data(), std::to_address(mark.overlaps.end())}};
        }
    }
    for (const OverlapMark& group : groups) {
        const QColor colour = cell.theme().violation;
        if (!cell.list.labelBeside(overlapText(group.overlaps), group.box, colour)) {
            cell.list.labelBeside(Caption::tr("overlap"), group.box, colour);
        }
    }
}

void drawWaiters(Cell& cell, const Series& waiters, const Band& band) {
    const Theme& theme = cell.theme();
    const std::vector<QRectF> boxes = cell.area(waiters, band, theme.waiting);
    if (boxes.empty()) {
        return;
    }
    for (const QRectF& box : boxes) {
        cell.list.reserve(box);
    }
    if (!theme.isDark) { // The orange alone is too faint on white.
        Series edge = waiters;
        for (Series::Point& point : edge.points) {
            point.value = point.value > 0 ? point.value : std::nan("");
        }
        cell.line(edge, band, theme.warningText, 0.8);
    }
    const QRectF peak = *std::ranges::max_element(boxes, {}, &QRectF::height);
    const QString text = waitingText(static_cast<std::uint64_t>(waiters.peak));
    const double y = std::min(peak.top() + theme.px(5), band.bottom - theme.px(7));
    for (int away = 5; away < theme.px(130); away += 8) {
        if (cell.list.label(text,
                            {{{peak.right() + away, y}}, {{peak.left() - away, y}, Anchor::Right}},
                            theme.warningText)) {
            return;
        }
    }
    // With no room beside the hill, on it.
    const double half = (cell.list.typesetter().width(text, Type::Small) / 2) + 3;
    const double x = std::max(std::min(peak.center().x(), boxes.back().right() - half),
                              boxes.front().left() + half);
    const QRectF ink(x - half, band.bottom - theme.px(10), 2 * half, theme.px(10));
    double covered = 0;
    for (const QRectF& box : boxes) {
        covered += box.height() >= ink.height() - 1 ? (box & ink).width() : 0;
    }
    if (covered >= ink.width() - 1) {
        cell.list.text(
            text,
            {{x, band.bottom - std::min<double>(peak.height() / 2, theme.px(8))}, Anchor::Centre},
            Qt::black);
    }
}

} // namespace cachestorm
