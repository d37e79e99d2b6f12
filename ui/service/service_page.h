#pragma once

#include "ui/service/service_state.h"

#include <QWidget>

class QLabel;
class QPlainTextEdit;
class QPushButton;
class QVBoxLayout;

namespace cachestorm {

/// Sets a service up, shows the command that will be run, and starts a check or a storm on it.
class ServicePage : public QWidget {
    Q_OBJECT

public:
    explicit ServicePage(Session& session);

Q_SIGNALS:
    void stormStarted();

protected:
    bool event(QEvent* event) override;

private:
    void addFileRow(QVBoxLayout& column);
    void addActions(QVBoxLayout& column);
    /// Hands `act` the service, unless its file has changed since the command was shown.
    void withService(const std::function<void(const Service&)>& act);
    void check(const Service& service, std::vector<Probe> probes);
    void storm(const Service& service, bool openScenario);
    void showFile();
    void refresh();

    Session& m_session;
    ServiceState& m_state;
    QLabel* m_fileName;
    QPlainTextEdit* m_text;
    QLabel* m_command;
    QPushButton* m_stop = nullptr;
    QList<QPushButton*> m_starters;
    bool m_showingFile = false;
};

} // namespace cachestorm
