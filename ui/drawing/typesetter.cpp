#include "ui/drawing/typesetter.h"

#include "core/scenario/ids.h"

#include <QFontMetricsF>
#include <QPaintEngine>
#include <QPainter>
#include <QTextLayout>
#include <algorithm>

namespace cachestorm {

Typesetter::Typesetter(const Theme& theme) : m_theme(theme) {
    QFont figure = theme.headingFont();
    figure.setPixelSize(theme.px(23));
    QFont title = theme.headingFont();
    title.setPixelSize(theme.px(21));
    QFont monoBold = theme.monoFont();
    monoBold.setWeight(QFont::Bold);
    const std::array fonts{theme.smallFont(),   theme.font(), theme.boldFont(),
                           theme.headingFont(), figure,       title,
                           theme.monoFont(),    monoBold};
    for (std::size_t i = 0; i < fonts.size(); ++i) {
        Face& face = m_faces.at(i);
        face.font = fonts.at(i);
        // Widths are then the same at every pixel ratio, and in SVG and PDF.
        face.font.setHintingPreference(QFont::PreferVerticalHinting);
        face.capHeight = QFontMetricsF(face.font).capHeight();
    }
}

double Typesetter::height(Type type) const {
    return m_faces.at(raw(type)).font.pixelSize() + 1;
}

double Typesetter::width(const QString& text, Type type) {
    return shaped(text, type).text.size().width();
}

QString Typesetter::elided(const QString& text, Type type, double room) {
    if (width(text, type) <= room) {
        return text;
    }
    return QFontMetricsF(m_faces.at(raw(type)).font).elidedText(text, Qt::ElideRight, room - 1);
}

QStringList Typesetter::wrapped(const QString& text, Type type, double room) {
    if (text.isEmpty() || width(text, type) <= room) {
        return text.isEmpty() ? QStringList() : QStringList(text);
    }
    QTextLayout layout(text, m_faces.at(raw(type)).font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    QStringList lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(room);
        lines << text.mid(line.textStart(), line.textLength()).trimmed();
    }
    layout.endLayout();
    return lines;
}

double Typesetter::leading(const QString& text, Type type) const {
    const bool chinese =
        std::ranges::any_of(text, [](QChar c) { return c.script() == QChar::Script_Han; });
    return std::round(m_faces.at(raw(type)).font.pixelSize() * (chinese ? 1.6 : 1.4));
}

void Typesetter::draw(QPainter& painter, const QString& text, Type type, const QRectF& box) {
    const Face& face = m_faces.at(raw(type));
    const QPointF baseline(std::round(box.left()),
                           std::round(box.center().y() + (face.capHeight / 2)));
    painter.setFont(face.font);
    if (paintsPixels(painter)) {
        const Shaped& ready = shaped(text, type);
        painter.drawStaticText(baseline - QPointF(0, ready.ascent), ready.text);
    } else {
        painter.drawText(baseline, text);
    }
}

const Typesetter::Shaped& Typesetter::shaped(const QString& text, Type type) {
    constexpr qsizetype mostKept = 2000;
    Face& face = m_faces.at(raw(type));
    if (const auto found = face.shaped.constFind(text); found != face.shaped.constEnd()) {
        return *found;
    }
    if (face.shaped.size() >= mostKept) {
        face.shaped.clear();
    }
    Shaped& made = face.shaped[text];
    made.text.setTextFormat(Qt::PlainText);
    made.text.setText(text);
    made.text.prepare({}, face.font);
    made.ascent = QFontMetricsF(face.font).ascent();
    if (std::ranges::all_of(text, [](QChar c) { return c.row() == 0; })) {
        return made;
    }
    QTextLayout layout(text, face.font);
    layout.beginLayout();
    QTextLine line = layout.createLine();
    line.setNumColumns(static_cast<int>(text.size()));
    made.ascent = line.ascent();
    layout.endLayout();
    return made;
}

bool paintsPixels(const QPainter& painter) {
    return painter.paintEngine()->type() == QPaintEngine::Raster;
}

} // namespace cachestorm
