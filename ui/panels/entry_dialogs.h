#pragma once

#include "ui/session/session.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace cachestorm {

/// Where an event or an expectation is written in a scenario.
struct EntryPlace {
    std::optional<std::size_t> variant; ///< None: shared by all.
    std::optional<std::size_t> index;   ///< None: a new one.
};

Layer& layerAt(Scenario& scenario, std::optional<std::size_t> variant);
/// "At 2 s: Pause · node 1 · for 1.5 s"
QString summaryOf(const Event& event);
QString summaryOf(const Expectation& expectation);

/// Adds or changes one entry of the scenario. It stays open, with the reason, while that is
/// refused.
class EntryDialog : public QDialog {
    Q_OBJECT

public:
    void accept() override;

protected:
    EntryDialog(Session& session, EntryPlace place, QWidget* parent);

    /// Called once, after the subclass has added its rows.
    void finishForm();
    void showHelp(const Message& help);
    /// Takes the old entry out of `from`, if there is one, and writes the new into `to`. Throws
    /// Error.
    virtual void write(Layer& from, Layer& to) const = 0;

    Session& m_session;
    EntryPlace m_place;
    QFormLayout* m_form;

private:
    QComboBox* m_variant;
    QLabel* m_help;
};

class EventDialog : public EntryDialog {
    Q_OBJECT

public:
    EventDialog(Session& session, EntryPlace place, QWidget* parent);

private:
    void write(Layer& from, Layer& to) const override;
    void showValues(const Event& event);
    void showFields();
    [[nodiscard]] Event typedEvent() const;

    Event m_original;
    QComboBox* m_kind;
    QLineEdit* m_at;
    QComboBox* m_step;
    QSpinBox* m_node;
    QSpinBox* m_count;
    QComboBox* m_setting;
    QLineEdit* m_to;
    QCheckBox* m_all;
    QComboBox* m_evicted;
    QComboBox* m_dropped;
    QLineEdit* m_over;
    QLineEdit* m_length;
};

class ExpectationDialog : public EntryDialog {
    Q_OBJECT

public:
    ExpectationDialog(Session& session, EntryPlace place, QWidget* parent);

private:
    void write(Layer& from, Layer& to) const override;

    void showFields();
    /// None while a metric is chosen.
    [[nodiscard]] std::optional<FindingKind> chosenFinding() const;

    QComboBox* m_subject; ///< The metrics, and then the kinds of finding.
    QLineEdit* m_limit;
    QComboBox* m_found;
};

} // namespace cachestorm
