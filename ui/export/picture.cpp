#include "ui/export/picture.h"

#include "ui/export/markup_text.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QSvgGenerator>

namespace cachestorm {
namespace {

constexpr int dotsPerInch = 96;

void paintOn(QPaintDevice& device, const Picture& picture) {
    QPainter painter(&device);
    picture.paint(painter);
}

} // namespace

QImage Picture::image(double pixelRatio) const {
    QImage image(size * pixelRatio, QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    paintOn(image, *this);
    return image;
}

QByteArray Picture::png(double pixelRatio) const {
    QBuffer buffer;
    image(pixelRatio).save(&buffer, "PNG");
    return buffer.data();
}

QByteArray Picture::svg() const {
    QBuffer buffer;
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(dotsPerInch);
    generator.setSize(size);
    generator.setViewBox(QRect({}, size));
    // Qt 6.4 writes the title as it is given.
    generator.setTitle(title.toHtmlEscaped());
    generator.setDescription("CacheStorm");
    paintOn(generator, *this);
    // Qt names one family, and a reader who lacks it would get a serif.
    return markupFileOf(QString::fromUtf8(buffer.data()))
        .replace("font-family=\"Inter\"", "font-family=\"Inter, Arial, sans-serif\"")
        .replace("font-family=\"DejaVu Sans Mono\"",
                 "font-family=\"DejaVu Sans Mono, Menlo, Courier New, monospace\"");
}

QByteArray Picture::pdf() const {
    return pdfOf({this, 1});
}

QByteArray pdfOf(std::span<const Picture> pages) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(pages.front().title);
    writer.setCreator("CacheStorm");
    writer.setResolution(dotsPerInch);
    QPainter painter;
    for (const Picture& page : pages) {
        writer.setPageSize(
            QPageSize(QSizeF(page.size) / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
        writer.setPageMargins({});
        painter.isActive() ? writer.newPage() : painter.begin(&writer);
        page.paint(painter);
    }
    painter.end();
    return buffer.data();
}

QString Picture::dataUrl() const {
    return "data:image/svg+xml;base64," + QString::fromLatin1(svg().toBase64());
}

} // namespace cachestorm
