#pragma once

#include "ui/session/session.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace cachestorm {

/// The session's problem, or else the warning that the machine disturbed the run.
class Banner : public QFrame {
    Q_OBJECT

public:
    explicit Banner(Session& session, QWidget* parent);

    /// Off on the pages that say it in their own words, or that show no timings.
    void setWarnsOfDisturbance(bool warns);

private:
    void refresh();
    void dismiss();

    Session& m_session;
    QLabel* m_text;
    QPushButton* m_again;
    bool m_disturbanceDismissed = false;
    bool m_warnsOfDisturbance = true;
};

} // namespace cachestorm
