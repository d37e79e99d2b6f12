#pragma once

#include "ui/session/session.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace cachestorm {

/// In the timeline's place: what would run, what is being prepared, or that it failed.
class EmptyView : public QWidget {
    Q_OBJECT

public:
    explicit EmptyView(Session& session);

Q_SIGNALS:
    void openRequested();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Session& m_session;
    QLabel* m_heading;
    QLabel* m_detail;
    QProgressBar* m_busy;
    QPushButton* m_run;
    QPushButton* m_open;
};

} // namespace cachestorm
