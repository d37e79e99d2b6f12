#pragma once

#include "core/explore/search.h"
#include "ui/session/session.h"

#include <QDialog>
#include <thread>

class QLabel;
class QProgressBar;
class QPushButton;
class QTreeWidget;
class QTreeWidgetItem;

namespace cachestorm {

/// Searches for ways to break the open scenario, and plays the chosen one in the window behind it.
class ExploreDialog : public QDialog {
    Q_OBJECT

public:
    /// Starts the search. Closing the dialog stops it.
    ExploreDialog(Session& session, QWidget* parent);

private:
    void start();
    void search(const std::stop_token& stop, const ExploreOptions& options);
    void showProgress(Exploration exploration);
    void showEnd(const std::optional<Error>& failure);
    void fillTable();
    void play(const QTreeWidgetItem* item);
    void showFindingOnceFinished();

    Session& m_session;
    const Scenario m_scenario;
    const QString m_file; ///< Empty unless the scenario is as its file has it.
    ServerProvider m_servers;
    Duration m_budget = ExploreOptions().budget;
    Exploration m_exploration;
    std::optional<Finding> m_awaited; ///< Of the break that is being played.
    QTreeWidget* m_table;
    QLabel* m_status;
    QProgressBar* m_progress;
    QPushButton* m_again;
    QPushButton* m_back;
    bool m_searching = false;
    std::jthread m_thread;
};

} // namespace cachestorm
