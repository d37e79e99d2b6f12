#pragma once

#include "ui/lessons/measure.h"
#include "ui/lessons/stage_position.h"
#include "ui/library/bilingual.h"
#include "ui/timeline/track_kind.h"

namespace cachestorm {

/// A folder with a `scenario.toml` and a `lesson.toml`. It holds no answer: runs give those.
struct Lesson {
    struct Option {
        Bilingual text;
        std::vector<Condition> when; ///< It is what happened if all of these hold.
    };

    QString folder;
    /// A built-in lesson's is its scenario's name; a teacher's is its folder.
    QString id;
    Scenario scenario; ///< Without its expectations, which are among `verdictNeeds`.
    std::vector<Bilingual> variantNames;

    Bilingual chapter;
    Bilingual title;
    Bilingual situation;

    Bilingual question;
    std::vector<Option> choices;
    std::optional<Measure> number; ///< What to predict, in place of choices.
    double tolerance = 0.25;       ///< A share of the measured value.

    Bilingual verdict;
    /// What the verdict's words take for granted.
    std::vector<Condition> verdictNeeds;
    std::optional<FindingKind> evidenceFinding;
    TimeRange evidenceRange; ///< Where the run has no such finding.

    Bilingual why;
    Bilingual production;
    /// The same story at the lengths of real life, on the virtual clock.
    std::optional<Scenario> productionScenario;
    Bilingual experiment;
    std::optional<Scenario> experimentScenario;
    Bilingual followUp;

    std::vector<TrackKind> tracks;
    std::vector<std::string> settings;
    /// Shown in place of a verdict that does not fit. Each stands for that metric in every variant.
    std::vector<Measure> figures;
    Comparison compared;
    LessonPicture picture = LessonPicture::Tracks;
    bool offersConsole = false;

    /// The scenario or the experiment, with the names in the current language.
    [[nodiscard]] Scenario named(Scenario written) const;
    /// Whether the run is of this lesson's scenario, with nothing changed or done by hand.
    [[nodiscard]] bool isPlayedBy(const Run& run) const;
    /// The key moment of a run.
    [[nodiscard]] TimeRange evidenceIn(const Run& run) const;

    /// Where a recording that the user attaches is kept.
    [[nodiscard]] QString attachedRehearsal() const;
    /// That file, or else the one in the lesson's folder; empty if there is neither.
    [[nodiscard]] QString rehearsal() const;
    /// Reads it. Throws Error.
    [[nodiscard]] std::shared_ptr<Run> openRehearsal() const;
};

/// How many requests its bursts send.
std::int64_t burstRequests(const Variant& variant);
/// Whether each of its requests can have a name and a lifeline.
bool hasFewRequests(const Variant& variant);

/// Throws Error, naming the file, the line and the fault.
Lesson loadLesson(const QString& folder);

} // namespace cachestorm
