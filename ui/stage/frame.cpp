#include "ui/stage/frame.h"

#include <QStringList>

namespace cachestorm {

void Frame::paint(QPainter& painter) const {
    for (const DrawList& layer : layers) {
        layer.paint(painter);
    }
}

QString Frame::text() const {
    QStringList words;
    for (const DrawList& layer : layers) {
        for (const DrawList::Text& text : layer.texts()) {
            words << text.text.trimmed();
        }
    }
    return words.join(' ');
}

} // namespace cachestorm
