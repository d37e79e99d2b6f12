#pragma once

#include <QPlainTextEdit>

namespace cachestorm {

/// Plain text with each line's number beside it, as error messages cite it.
class NumberedTextEdit : public QPlainTextEdit {
public:
    NumberedTextEdit();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitNumbers();
    void paintNumbers();

    QWidget* m_numbers;
};

} // namespace cachestorm
