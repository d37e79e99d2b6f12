#include "ui/export/figure.h"

#include "ui/text/files.h"
#include "ui/timeline/scene.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace cachestorm {
namespace {

QString figureTitle(const Run& run) {
    return Caption::name(run.recording().scenario.shared.name);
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
    if (!info.backings.empty()) {
        facts << Caption::name(info.backings.front().redis)
              << Caption::name(info.backings.front().database);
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

void paintFigure(QPaintDevice& device, const Run& run, const FigureOptions& options) {
    QPainter painter(&device);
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

QByteArray figurePng(const Run& run, const FigureOptions& options) {
    QBuffer buffer;
    renderFigure(run, options).save(&buffer, "PNG");
    return buffer.data();
}

QByteArray figurePdf(const Run& run, const FigureOptions& options) {
    constexpr int dotsPerInch = 96;
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(figureTitle(run));
    writer.setCreator("CacheStorm");
    writer.setResolution(dotsPerInch);
    writer.setPageSize(
        QPageSize(QSizeF(options.size) / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintFigure(writer, run, options);
    return buffer.data();
}

} // namespace

QImage renderFigure(const Run& run, const FigureOptions& options) {
    QImage image(options.size * options.pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(options.pixelRatio);
    image.fill(options.theme.plot);
    paintFigure(image, run, options);
    return image;
}

QByteArray figureSvg(const Run& run, const FigureOptions& options) {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(96);
    generator.setSize(options.size);
    generator.setViewBox(QRect({}, options.size));
    // Qt 6.4 writes the title as it is given.
    generator.setTitle(figureTitle(run).toHtmlEscaped());
    generator.setDescription("CacheStorm");
    paintFigure(generator, run, options);
    // Qt names one family, and a reader who lacks it would get a serif.
    return QByteArray(buffer.data())
        .replace("font-family=\"Inter\"", "font-family=\"Inter, Arial, sans-serif\"");
}

void saveFigure(const Run& run, const FigureOptions& options, const QString& path) {
    const QHash<QString, QByteArray (*)(const Run&, const FigureOptions&)> formats{
        {"png", figurePng}, {"svg", figureSvg}, {"pdf", figurePdf}};
    const auto render = formats.value(QFileInfo(path).suffix().toLower());
    if (render == nullptr) {
        throw badInput(
            Message::tr("The name of a figure must end in .png, .svg or .pdf, and %1 does not.")
                .arg(path.toStdString()));
    }
    writeWholeFile(path, render(run, options));
}

} // namespace cachestorm
