#pragma once

#include "ui/theme/theme.h"

#include <QHash>
#include <QStaticText>

#include <array>

namespace cachestorm {

enum class Type : std::uint8_t { Small, Body, Bold, Heading, Figure, Title, Mono, MonoBold };

/// Measures and draws a theme's plain text. It keeps what it has shaped, since shaping every label
/// anew would be the larger part of a frame.
class Typesetter {
public:
    explicit Typesetter(const Theme& theme);

    [[nodiscard]] const Theme& theme() const { return m_theme; }
    [[nodiscard]] double height(Type type) const;
    double width(const QString& text, Type type);
    /// Empty if not even the ellipsis fits.
    QString elided(const QString& text, Type type, double room);
    /// Broken into lines that fit, between words or Chinese characters where it can be.
    QStringList wrapped(const QString& text, Type type, double room);
    /// From one line of the text to the next. Chinese needs more than English.
    [[nodiscard]] double leading(const QString& text, Type type) const;
    /// From the box's left edge, centred on its height.
    void draw(QPainter& painter, const QString& text, Type type, const QRectF& box);

private:
    struct Shaped {
        QStaticText text;
        double ascent = 0; ///< The Chinese font's is larger than that of the Latin one.
    };

    struct Face {
        QFont font;
        double capHeight = 0;
        QHash<QString, Shaped> shaped;
    };

    const Shaped& shaped(const QString& text, Type type);

    Theme m_theme;
    std::array<Face, 8> m_faces;
};

/// Whether it paints pixels, as opposed to SVG or PDF.
bool paintsPixels(const QPainter& painter);

} // namespace cachestorm
