#pragma once

#include "core/scenario/scenario.h"
#include "ui/panels/slider_scale.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QSlider;

namespace cachestorm {

/// One setting: its name, an editor that suits its type, and why a value was refused.
class SettingRow : public QWidget {
    Q_OBJECT

public:
    /// Throws Error to refuse the value.
    using Apply = std::function<void(const Setting&, const Value&)>;

    SettingRow(const Setting& setting, Apply apply);

    [[nodiscard]] const Setting& setting() const { return m_setting; }
    [[nodiscard]] bool differs() const { return m_differs; }
    [[nodiscard]] bool matters() const { return m_matters; }
    [[nodiscard]] bool matches(const QString& search) const;

    /// The variants being edited. What the user has typed and not yet had accepted stays.
    void showValues(std::span<const Variant> variants);
    void setExplained(bool explained);
    /// Applies what was typed, as Enter would.
    void confirmTyping();
    /// Back to the scenario's value.
    void dropTyping();

Q_SIGNALS:
    /// The user pressed Enter or Escape, and is done with the keyboard.
    void left();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeEditor();
    void makeSlider();
    void submit(const std::function<Value()>& value);
    void showValue();
    void fitEditor();
    void showRefusal(const QString& reason);
    [[nodiscard]] QString textOf(const Value& value) const;

    const Setting& m_setting;
    Apply m_apply;
    SliderScale m_scale;
    Value m_value; ///< The first variant's.
    bool m_differs = false;
    bool m_matters = true;

    QLabel* m_label;
    QLabel* m_differsNote;
    QLabel* m_help;
    QLabel* m_refusal;
    QLineEdit* m_field = nullptr;
    QCheckBox* m_flag = nullptr;
    QComboBox* m_choices = nullptr;
    QSlider* m_slider = nullptr;
};

} // namespace cachestorm
