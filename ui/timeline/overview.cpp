#include "ui/timeline/overview.h"

#include "ui/timeline/fold.h"
#include "ui/timeline/track.h"

namespace cachestorm {

void drawOverview(Cell& cell, TimeRange view, KeyId key, double peakInFlight) {
    const Theme& theme = cell.theme();
    const Band all{cell.rect.top(), cell.rect.bottom()};
    const double left = std::round(cell.scale.x(view.from));
    const double width = std::max(4.0, std::round(cell.scale.x(view.to)) - left);
    const QRectF window(std::min(left, cell.rect.right() - width), all.top, width, all.height());
    cell.list.box(cell.rect, blend(theme.panel, theme.raised, 0.4));
    cell.list.box(window, blend(theme.panel, theme.accent, 0.16));
    cell.area(cell.sample(cell.bucketOf(2),
                          [&](TimeRange in) { return cell.history().peak(Gauge::DbInFlight, in); }),
              {all.top + 6, all.bottom - 1, std::max(peakInFlight, 2.0)}, theme.database);

    const Band trouble{all.top + 1, all.top + 4};
    const auto marker = [&](const QColor& colour) {
        return [&cell, &trouble, colour](auto, TimeRange in) {
            cell.list.box(cell.bar(in, trouble), colour);
        };
    };
    if (const auto& lanes = cell.analysis().staleTrack().lanes; !lanes.empty()) {
        foldSpans(cell, lanes.front(), &StaleWindow::during, marker(theme.stale));
    }
    foldSpans(cell, cell.analysis().lockTrack(key).overlaps, std::identity(),
              marker(theme.violation));
    cell.list.outline(window, theme.accent);
    for (const Finding& finding : cell.analysis().findings()) {
        const bool stale = finding.kind == FindingKind::StaleWindow;
        const QRectF box = cell.mark(stale ? Glyph::Dot : Glyph::Triangle, finding.at, all.top + 2,
                                     stale ? theme.stale : theme.violation, 7);
        cell.hotspots.push_back({box, [title = finding.title, at = finding.at] {
                                     return QStringList{Caption::name(title.text())} +
                                            describeMark(at, 1);
                                 }});
    }
}

} // namespace cachestorm
