#include "ui/window/connection_dialog.h"

#include "ui/text/language.h"
#include "ui/widgets/controls.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QFutureWatcher>
#include <QLineEdit>
#include <QPromise>
#include <QPushButton>
#include <QRegularExpression>
#include <QSpinBox>
#include <QThreadPool>
#include <QUrl>

namespace cachestorm {
namespace {

struct ConnectionVerdict {
    Message message;
    bool reached = false;
};

ConnectionVerdict tryServers(const ServerOptions& options) {
    Message found;
    const auto failure = failureOf([&] { found = ServerProvider(options).testConnection(); });
    return {failure ? failure->message() : found, !failure};
}

/// QUrl cannot take these apart, as a Sentinel address lists several hosts.
QRegularExpressionMatch partsOfAddress(const QString& url) {
    return QRegularExpression("^(?<scheme>[^:/@]+://)(?:(?<user>[^:@]*)(?::(?<password>.*))?@)?"
                              "(?<rest>.*)$")
        .match(url.trimmed());
}

} // namespace

void ConnectionDialog::AddressFields::show(const QString& url) const {
    const QRegularExpressionMatch parts = partsOfAddress(url);
    if (parts.captured("password").isEmpty()) {
        address->setText(url);
        return;
    }
    const QString user = parts.captured("user");
    address->setText(parts.captured("scheme") + (user.isEmpty() ? user : user + "@") +
                     parts.captured("rest"));
    password->setText(QUrl::fromPercentEncoding(parts.captured("password").toUtf8()));
}

std::string ConnectionDialog::AddressFields::url() const {
    const QRegularExpressionMatch parts = partsOfAddress(address->text());
    if (password->text().isEmpty() || !parts.hasMatch()) {
        return address->text().trimmed().toStdString();
    }
    return QString("%1%2:%3@%4")
        .arg(parts.captured("scheme"), parts.captured("user"),
             QString::fromLatin1(QUrl::toPercentEncoding(password->text())), parts.captured("rest"))
        .toStdString();
}

ConnectionDialog::ConnectionDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_caFile(new QLineEdit), m_program(new QLineEdit),
      m_cap(new QSpinBox), m_test(new QPushButton(tr("Test"))), m_result(plainLabel({})) {
    setWindowTitle(tr("Servers"));
    setMinimumWidth(600);
    const ServerOptions& current = session.servers()->options();
    auto* form = new QFormLayout(this);
    form->addRow(
        plainLabel(tr("Leave an address empty to use private servers. On your own, a storm "
                      "touches only its own keys and table, and removes them afterwards. "
                      "Nothing typed here is saved."),
                   Role::Muted));
    m_redis = addAddress(*form, tr("Redis"), "redis://user@host:6379/0", current.redisUrl);
    m_redis.address->setObjectName("redisAddress");
    m_redis.address->setToolTip(
        tr("rediss:// uses TLS and redis+sentinel:// uses Sentinel. A Cluster is detected."));
    m_redis.password->setObjectName("redisPassword");
    m_database = addAddress(*form, tr("MySQL"), "mysql://user@host:3306/shop", current.databaseUrl);

    m_caFile->setText(QString::fromStdString(current.caFile));
    m_caFile->setPlaceholderText(tr("The system's certificates"));
    m_program->setText(QString::fromStdString(current.redisProgram));
    m_program->setPlaceholderText(tr("The installed redis-server"));
    m_cap->setRange(0, std::numeric_limits<int>::max());
    m_cap->setGroupSeparatorShown(true);
    m_cap->setSpecialValueText(tr("No cap"));
    m_cap->setValue(
        static_cast<int>(std::min<std::int64_t>(current.maxCommands, m_cap->maximum())));
    m_result->setObjectName("result");
    m_result->setMinimumHeight(3 * fontMetrics().lineSpacing());
    m_test->setObjectName("test");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->addButton(m_test, QDialogButtonBox::ResetRole);
    form->addRow(tr("CA file for TLS"), m_caFile);
    form->addRow(tr("Most commands a second"), m_cap);
    form->addRow(tr("Program for private servers"), m_program);
    form->addRow(m_result);
    form->addRow(buttons);

    connect(m_test, &QPushButton::clicked, this, &ConnectionDialog::test);
    connect(buttons, &QDialogButtonBox::accepted, this, &ConnectionDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &ConnectionDialog::reject);
}

ConnectionDialog::AddressFields ConnectionDialog::addAddress(QFormLayout& form,
                                                             const QString& label,
                                                             const QString& example,
                                                             const std::string& url) {
    const AddressFields fields{new QLineEdit, new QLineEdit};
    fields.address->setPlaceholderText(example);
    fields.password->setEchoMode(QLineEdit::Password);
    fields.show(QString::fromStdString(url));
    form.addRow(label, fields.address);
    form.addRow(tr("Its password"), fields.password);
    // A password pasted as part of the address should not stay on a projector.
    connect(fields.address, &QLineEdit::editingFinished, this,
            [fields] { fields.show(fields.address->text()); });
    return fields;
}

ServerOptions ConnectionDialog::options() const {
    ServerOptions chosen = m_session.servers()->options();
    chosen.redisUrl = m_redis.url();
    chosen.databaseUrl = m_database.url();
    chosen.caFile = m_caFile->text().trimmed().toStdString();
    chosen.redisProgram = m_program->text().trimmed().toStdString();
    chosen.maxCommands = m_cap->value();
    return chosen;
}

void ConnectionDialog::test() {
    m_test->setEnabled(false);
    report(tr("Connecting…"), Role::Muted);
    auto* watcher = new QFutureWatcher<ConnectionVerdict>(this);
    connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher] {
        const ConnectionVerdict verdict = watcher->result();
        report(toQString(verdict.message), verdict.reached ? Role::Good : Role::Error);
        m_test->setEnabled(true);
    });
    // The dialog may close first, so the task shares nothing with it but the promise.
    const auto promise = std::make_shared<QPromise<ConnectionVerdict>>();
    promise->start();
    watcher->setFuture(promise->future());
    QThreadPool::globalInstance()->start([promise, tried = options()] {
        promise->addResult(tryServers(tried));
        promise->finish();
    });
}

void ConnectionDialog::report(const QString& text, Role role) {
    m_result->setText(text);
    setRole(m_result, role);
}

void ConnectionDialog::accept() {
    try {
        m_session.setServers(options());
        Q_EMIT m_session.noticed(tr("The next run uses these servers."));
        QDialog::accept();
    } catch (const Error& error) {
        report(toQString(error.message()), Role::Error);
    }
}

} // namespace cachestorm
