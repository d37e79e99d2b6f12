#pragma once

#include "core/scenario/scenario.h"

#include <QObject>

namespace cachestorm {

/// The scenario being edited. It always resolves: an edit that makes no sense throws Error and
/// changes nothing.
class ScenarioDocument : public QObject {
    Q_OBJECT

public:
    static constexpr std::size_t mostVariants = 4;

    ScenarioDocument();

    [[nodiscard]] const Scenario& scenario() const { return m_scenario; }
    [[nodiscard]] const std::vector<Variant>& variants() const { return m_variants; }
    [[nodiscard]] QString title() const;
    /// Empty for one that has no file of its own.
    [[nodiscard]] const QString& file() const { return m_file; }
    [[nodiscard]] bool modified() const { return m_scenario != m_saved; }

    void replace(Scenario scenario, const QString& file);
    void edit(Scenario scenario);
    /// In one variant, or in all.
    void setValue(const Setting& setting, const Value& value, std::optional<std::size_t> variant);
    /// A copy of `original`, or else one with only the shared settings.
    void addVariant(std::optional<std::size_t> original = {});
    void renameVariant(std::size_t variant, const QString& name);
    void removeVariant(std::size_t variant);

    void save(const QString& file);
    /// The edits so far may be dropped without asking, as a lesson's experiments may.
    void waiveEdits();

Q_SIGNALS:
    void changed();

private:
    Scenario m_scenario;
    Scenario m_saved;
    std::vector<Variant> m_variants;
    QString m_file;
};

/// An existing file is replaced whole or not at all. Throws Error.
void writeScenarioFile(const Scenario& scenario, const QString& file);

} // namespace cachestorm
