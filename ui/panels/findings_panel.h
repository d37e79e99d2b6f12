#pragma once

#include "ui/panels/findings_model.h"
#include "ui/panels/fix_bar.h"
#include "ui/session/session.h"

#include <QWidget>

class QLabel;
class QListView;

namespace cachestorm {

/// What went wrong in the run. Choosing a finding shows its evidence.
class FindingsPanel : public QWidget {
    Q_OBJECT

public:
    explicit FindingsPanel(Session& session);

    /// Shows the next finding, or with -1 the one before, going round at the ends.
    void step(int by);

private:
    void refresh();
    void showEvidence(const QModelIndex& index);

    Session& m_session;
    FindingsModel* m_model;
    QListView* m_list;
    QLabel* m_title;
    QLabel* m_empty;
    FixBar* m_fixBar;
};

} // namespace cachestorm
