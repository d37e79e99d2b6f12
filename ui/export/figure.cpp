#include "ui/export/figure.h"

#include "ui/timeline/scene.h"

#include <QPainter>

namespace cachestorm {
namespace {

QString figureTitle(const Run& run) {
    return Caption::name(run.name());
}

/// Returns the height that it took.
double paintFigureTitle(QPainter& painter, const Run& run, Typesetter& type, double width) {
    const Theme& theme = type.theme();
    const QRectF row(0, 0, width, theme.px(36));
    const double margin = theme.px(12);
    DrawList list(type, row);
    list.box(row, theme.panel);
    QStringList facts;
    const RunInfo& info = run.recording().info;
    if (!info.serverInfos.empty()) {
        facts << Caption::name(info.serverInfos.front().redis)
              << Caption::name(info.serverInfos.front().database);
    }
    if (info.clock == ClockKind::Virtual) {
        facts << Caption::tr("virtual clock");
    }
    if (info.interrupted) {
        facts << Caption::tr("stopped early");
    }
    if (run.disturbed()) {
        facts << Caption::tr("timings disturbed by the machine");
    }
    facts.removeAll(QString());
    const QRectF right =
        list.text(type.elided(facts.join(" · "), Type::Small, width / 2),
                  {{width - margin, row.center().y()}, Anchor::Right}, theme.muted);
    list.text(type.elided(figureTitle(run), Type::Heading, right.left() - (2 * margin)),
              {{margin, row.center().y()}}, theme.text, Type::Heading);
    list.paint(painter);
    return row.height();
}

void paintFigure(QPainter& painter, const Run& run, const FigureOptions& options) {
    Typesetter typesetter(options.theme);
    QRectF rect(QPointF(), options.size);
    if (options.titled) {
        rect.setTop(paintFigureTitle(painter, run, typesetter, rect.width()));
    }
    TimeRange view = options.range.value_or(TimeRange{});
    view.from = std::max(view.from, Time::zero());
    view.to = std::max(view.to == never ? run.end() : view.to, view.from + Duration(1));
    Scene({.run = &run, .view = view, .tracks = options.tracks, .key = options.key, .rect = rect},
          typesetter)
        .paint(painter);
}

} // namespace

Picture figureOf(const Run& run, const FigureOptions& options) {
    return {options.size, figureTitle(run),
            [&run, options](QPainter& painter) { paintFigure(painter, run, options); }};
}

} // namespace cachestorm
