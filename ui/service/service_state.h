#pragma once

#include "core/service/service_check.h"
#include "ui/session/session.h"

#include <QTimer>

namespace cachestorm {

/// The service file that the Service page shows, and the check of its program. As a child of the
/// session it outlives the widgets.
class ServiceState : public QObject {
    Q_OBJECT

public:
    /// The session's one, made on first use.
    static ServiceState& of(Session& session);

    /// Empty before a file is chosen.
    [[nodiscard]] const QString& file() const { return m_file; }
    [[nodiscard]] const QString& text() const { return m_text; }
    /// The text as a service. Throws Error.
    [[nodiscard]] Service service() const;

    /// These throw Error. Opening starts nothing.
    void open(const QString& file);
    void create(const QString& file);
    /// Saves it at once. If an editor has changed the file, that is kept and shown instead.
    void edit(const QString& text);
    /// True if the file had changed.
    bool reloadIfChanged();

    /// With no probes it tests the connection. Throws Error.
    void check(const Service& service, std::vector<Probe> probes);
    void stop();
    [[nodiscard]] bool checking() const { return m_check != nullptr; }
    /// None before the first check.
    [[nodiscard]] const std::optional<ServiceCheck::Status>& status() const { return m_status; }

Q_SIGNALS:
    void fileLoaded();
    void statusChanged();

private:
    explicit ServiceState(Session& session);
    void poll();

    Session& m_session;
    QString m_file;
    QString m_text;
    QByteArray m_bytesOnDisk;
    std::shared_ptr<ServerProvider> m_servers;
    std::unique_ptr<ServiceCheck> m_check;
    std::optional<ServiceCheck::Status> m_status;
    QTimer m_pollTimer;
};

} // namespace cachestorm
