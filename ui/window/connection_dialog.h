#pragma once

#include "ui/session/session.h"
#include "ui/theme/theme.h"

#include <QDialog>

class QFormLayout;
class QLabel;
class QLineEdit;
class QPushButton;
class QSpinBox;

namespace cachestorm {

/// Chooses the user's own servers. Nothing typed here is written anywhere.
class ConnectionDialog : public QDialog {
    Q_OBJECT

public:
    ConnectionDialog(Session& session, QWidget* parent);

    void accept() override;

private:
    /// An address, with its password in a field that hides it.
    struct AddressFields {
        QLineEdit* address = nullptr;
        QLineEdit* password = nullptr;

        void show(const QString& url) const;
        [[nodiscard]] std::string url() const;
    };

    AddressFields addAddress(QFormLayout& form, const QString& label, const QString& example,
                             const std::string& url);
    [[nodiscard]] ServerOptions options() const;
    void test();
    void report(const QString& text, Role role);

    Session& m_session;
    AddressFields m_redis;
    AddressFields m_database;
    QLineEdit* m_caFile;
    QLineEdit* m_program;
    QSpinBox* m_cap;
    QPushButton* m_test;
    QLabel* m_result;
};

} // namespace cachestorm
