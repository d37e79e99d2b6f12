#pragma once

#include <QImage>

#include <functional>
#include <span>

namespace cachestorm {

/// Something to paint, with its size in the units that it paints in.
struct Picture {
    QSize size;
    QString title;
    std::function<void(QPainter&)> paint;

    /// With so many pixels to a unit.
    [[nodiscard]] QImage image(double pixelRatio) const;
    [[nodiscard]] QByteArray png(double pixelRatio) const;
    [[nodiscard]] QByteArray svg() const;
    [[nodiscard]] QByteArray pdf() const;
    /// The SVG as the source of an image in a web page.
    [[nodiscard]] QString dataUrl() const;
};

/// One page for each, of its own size, under the first one's title. There is at least one.
QByteArray pdfOf(std::span<const Picture> pages);

} // namespace cachestorm
