#pragma once

#include "ui/session/injections.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace cachestorm {

/// An injection with its variant, trigger, node, length and size chosen by hand.
class InjectDialog : public QDialog {
    Q_OBJECT

public:
    InjectDialog(std::shared_ptr<const Run> run, QWidget* parent);

    /// Throws Error for a value that cannot be read; never once the dialog is accepted.
    [[nodiscard]] Event chosenEvent() const;
    [[nodiscard]] std::optional<std::size_t> chosenVariant() const;

    void accept() override;

private:
    void listSteps();
    [[nodiscard]] Event suggestion() const;
    void suggest();

    std::shared_ptr<const Run> m_run;
    std::vector<ManualEvent> m_injections = ManualEvent::all();
    QFormLayout* m_form;
    QComboBox* m_what;
    QComboBox* m_variant;
    QComboBox* m_step;
    QSpinBox* m_node;
    QSpinBox* m_count;
    QLineEdit* m_amount;
    QLineEdit* m_length;
    QLabel* m_help;
};

} // namespace cachestorm
