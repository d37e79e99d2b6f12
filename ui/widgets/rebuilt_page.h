#pragma once

#include "ui/widgets/text_column.h"

#include <QScrollArea>

namespace cachestorm {

/// A scrolling page whose content is built anew when what it shows changes.
class RebuiltPage : public QScrollArea {
public:
    RebuiltPage();

protected:
    /// Keeps the scroll position. The old content may still be handling a click.
    void replaceContent(QWidget* content);
    /// For a full-window page: the column in the middle, no wider than is good to read.
    static QWidget* centred(TextColumn* column, int width);
};

} // namespace cachestorm
