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
        .replace("font-family=\"Inter\"", "font-family=\"Inter, Arial, sans-serif\"");
}

QByteArray Picture::pdf() const {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(title);
    writer.setCreator("CacheStorm");
    writer.setResolution(dotsPerInch);
    writer.setPageSize(
        QPageSize(QSizeF(size) / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    paintOn(writer, *this);
    return buffer.data();
}

QString Picture::dataUrl() const {
    return "data:image/svg+xml;base64," + QString::fromLatin1(svg().toBase64());
}

} // namespace cachestorm
