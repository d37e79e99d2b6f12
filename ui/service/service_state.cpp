#include "ui/service/service_state.h"

#include "ui/text/files.h"

#include <QFileInfo>

namespace cachestorm {
namespace {

std::string templateOfService() {
    const auto remark = [](const Message& words) { return "# " + words.text() + '\n'; };
    return remark(Message::tr("How to start your program. CacheStorm fills in the ports.")) +
           "command = [\n    \"java\", \"-jar\", \"target/shop.jar\",\n    "
           "\"--server.port={port}\", \"--spring.data.redis.port={redis_port}\",\n]\n\n" +
           remark(Message::tr("The request that reads one row through the cache.")) +
           "read = \"http://127.0.0.1:{port}/product/{id}\"\nhot_id = 1\n\n" +
           remark(Message::tr("To count real queries, name your MySQL and point the program at "
                              "{database_port}.")) +
           "# database = \"127.0.0.1:3306\"\n# env = { DB_PORT = \"{database_port}\" }\n\n" +
           remark(Message::tr("Needed only if the wrong keys are learnt.")) +
           "# key = \"product:{id}\"\n# lock = \"lock:product:{id}\"\n";
}

} // namespace

ServiceState& ServiceState::of(Session& session) {
    auto* known = session.findChild<ServiceState*>(QString(), Qt::FindDirectChildrenOnly);
    return known != nullptr ? *known : *new ServiceState(session);
}

ServiceState::ServiceState(Session& session) : QObject(&session), m_session(session) {
    m_pollTimer.setInterval(4 *
                            std::chrono::duration_cast<std::chrono::milliseconds>(windowLength));
    connect(&m_pollTimer, &QTimer::timeout, this, &ServiceState::poll);
}

Service ServiceState::service() const {
    return parseServiceFile(m_text.toStdString(), QFileInfo(m_file).filesystemFilePath());
}

void ServiceState::open(const QString& file) {
    if (std::cmp_greater(QFileInfo(file).size(), serviceFileBytes)) {
        throw badInput(
            Message::tr("%1 is too large to be a service file.").arg(file.toStdString()));
    }
    m_bytesOnDisk = readWholeFile(file);
    m_text = QString::fromUtf8(m_bytesOnDisk).replace("\r\n", "\n");
    const bool another = m_file != file;
    m_file = file;
    if (another && !checking()) {
        m_status.reset();
        Q_EMIT statusChanged();
    }
    Q_EMIT fileLoaded();
}

void ServiceState::create(const QString& file) {
    writeWholeFile(file, QByteArray::fromStdString(templateOfService()));
    open(file);
}

bool ServiceState::reloadIfChanged() {
    if (m_file.isEmpty() || readWholeFile(m_file) == m_bytesOnDisk) {
        return false;
    }
    open(m_file);
    Q_EMIT m_session.noticed(
        tr("The service file was changed elsewhere, and has been read again."));
    return true;
}

void ServiceState::edit(const QString& text) {
    if (text != m_text && !reloadIfChanged()) {
        writeWholeFile(m_file, text.toUtf8());
        m_text = text;
        m_bytesOnDisk = text.toUtf8();
    }
}

void ServiceState::check(const Service& service, std::vector<Probe> probes) {
    m_servers = m_session.servers();
    m_check = std::make_unique<ServiceCheck>(service, *m_servers, std::move(probes));
    m_status.emplace();
    m_pollTimer.start();
    Q_EMIT statusChanged();
}

void ServiceState::stop() {
    if (m_check) {
        m_check->stop();
    }
}

void ServiceState::poll() {
    ServiceCheck::Status status = m_check->poll();
    const bool changed = status.ended || status.progress != m_status->progress ||
                         status.report.probes.size() != m_status->report.probes.size();
    m_status = std::move(status);
    if (m_status->ended) {
        m_pollTimer.stop();
        m_check.reset();
    }
    if (changed) {
        Q_EMIT statusChanged();
    }
}

} // namespace cachestorm
