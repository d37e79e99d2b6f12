#pragma once

#include <QImage>

#include <functional>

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

} // namespace cachestorm
