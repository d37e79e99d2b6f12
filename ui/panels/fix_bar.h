#pragma once

#include "ui/session/fix_prover.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace cachestorm {

/// What came of trying the open finding's fix, with Compare and Apply. It hides when there is none.
class FixBar : public QWidget {
    Q_OBJECT

public:
    explicit FixBar(Session& session);

    [[nodiscard]] FixProver& prover() const { return *m_prover; }

private:
    void refresh();

    FixProver* m_prover;
    QLabel* m_words;
    QPushButton* m_compare;
    QPushButton* m_apply;
    QPushButton* m_tryInRealTime;
    QPushButton* m_stop;
};

} // namespace cachestorm
