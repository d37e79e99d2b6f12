#include "ui/widgets/rebuilt_page.h"

#include <QApplication>
#include <QScrollBar>

namespace cachestorm {

RebuiltPage::RebuiltPage() {
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void RebuiltPage::replaceContent(QWidget* content) {
    const int position = verticalScrollBar()->value();
    if (isAncestorOf(QApplication::focusWidget())) {
        setFocus();
    }
    if (QWidget* old = takeWidget()) {
        old->setParent(this);
        old->deleteLater();
    }
    setWidget(content);
    verticalScrollBar()->setValue(position);
}

QWidget* RebuiltPage::centred(TextColumn* column, int width) {
    column->setMaximumWidth(Theme::current().px(width));
    column->rows().addStretch();
    auto* page = new QWidget;
    auto* layout = new QHBoxLayout(page);
    layout->addStretch();
    layout->addWidget(column, 1);
    layout->addStretch();
    return page;
}

} // namespace cachestorm
