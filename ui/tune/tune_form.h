#pragma once

#include "core/tuning/question.h"

#include <QVariantMap>
#include <QWidget>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLineEdit;

namespace cachestorm {

/// The traffic, limits and conditions of a search, and the settings to vary.
class TuneForm : public QWidget {
    Q_OBJECT

public:
    /// It shows `entries`, or else the settings, and keeps the entries current. They must outlive
    /// it.
    TuneForm(const Settings& settings, QVariantMap& entries);

    /// Throws Error, and marks the field that it could not read.
    [[nodiscard]] TuneQuestion question();

Q_SIGNALS:
    /// Enter was pressed in a field.
    void submitted();

private:
    /// Each row adds its part to the question.
    using Reader = std::function<void(TuneQuestion&)>;
    using TextReader = std::function<void(TuneQuestion&, const std::string&)>;

    void addSystem();
    void addLimits();
    void addConditions();
    void addVaried();
    void addGoal();

    void addSection(const QString& title);
    QLineEdit* makeField(const QString& name, const QString& label, const QString& initial);
    QCheckBox* makeTick(const QString& name, const QString& label, bool initial);
    void addRow(QWidget* label, QWidget* editor, const QString& help);
    void addText(const char* name, const QString& label, const QString& initial,
                 const QString& help, const TextReader& read);
    void addOptionalText(const char* name, const QString& label, bool ticked,
                         const QString& initial, const QString& help, const TextReader& read);
    void addTick(const char* name, const QString& label, bool ticked, const QString& help,
                 const std::function<void(TuneQuestion&, bool)>& read);
    QComboBox* makeBox(const QString& name, const QString& label);
    void addChoice(const Setting& setting);
    void addSetting(const Setting& setting, bool varied);
    void addOtherSettings();

    Settings m_settings;
    QVariantMap& m_entries;
    QGridLayout* m_grid;
    std::vector<Reader> m_readers;
};

} // namespace cachestorm
