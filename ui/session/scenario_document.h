#pragma once

#include "core/analysis/fix.h"
#include "core/scenario/scenario.h"

#include <QObject>

namespace cachestorm {

/// Where a scenario came from.
struct ScenarioFile {
    QString path;
    std::string text;
};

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
    [[nodiscard]] const QString& file() const { return m_file.path; }
    /// As its file would read, with the comments that the user wrote.
    [[nodiscard]] std::string text() const { return textFor(m_scenario); }
    /// The same for another form of it.
    [[nodiscard]] std::string textFor(const Scenario& scenario) const;
    [[nodiscard]] bool modified() const { return m_scenario != m_saved || m_textEdited; }

    /// Its file holds something other than what was last read from it or written to it.
    [[nodiscard]] bool changedOnDisk() const;

    void replace(Scenario scenario, ScenarioFile file);
    void edit(Scenario scenario);
    void editText(std::string text);
    /// In one variant, or in all.
    void setValue(const Setting& setting, const Value& value, std::optional<std::size_t> variant);
    /// A copy of `original`, or else one with only the shared settings.
    void addVariant(std::optional<std::size_t> original = {});
    /// Becomes that scenario, with a fixed copy of one variant beside it.
    void addFixedVariant(const Scenario& scenario, std::size_t original, const Fix& fix);
    void renameVariant(std::size_t variant, const QString& name);
    void removeVariant(std::size_t variant);

    /// Writes this form of the scenario, and from then on is that scenario in that file.
    void save(Scenario scenario, const QString& file);

Q_SIGNALS:
    void changed();

private:
    void checkRoomForVariant() const;

    Scenario m_scenario;
    Scenario m_saved;
    std::vector<Variant> m_variants;
    ScenarioFile m_file; ///< Its text is the last that was read or typed.
    std::string m_textOnDisk;
    bool m_textEdited = false;
};

} // namespace cachestorm
