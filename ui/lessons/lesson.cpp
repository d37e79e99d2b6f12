#include "ui/lessons/lesson.h"

#include "core/history/recording.h"
#include "ui/lessons/progress.h"
#include "ui/library/builtin_scenarios.h"

#include <QCryptographicHash>
#include <QFileInfo>
#include <algorithm>

namespace cachestorm {
namespace {

Scenario withoutNames(Scenario scenario) {
    scenario.shared.name.clear();
    for (Layer& variant : scenario.variants) {
        variant.name.clear();
    }
    return scenario;
}

} // namespace

Scenario Lesson::named(Scenario written) const {
    written.shared.name = title.text().toStdString();
    for (std::size_t variant = 0; variant < written.variants.size(); ++variant) {
        written.variants[variant].name = variantNames[variant].text().toStdString();
    }
    return written;
}

bool Lesson::isPlayedBy(const Run& run) const {
    return withoutNames(withoutExpectations(run.scenarioAsPlayed())) == withoutNames(scenario);
}

TimeRange Lesson::evidenceIn(const Run& run) const {
    TimeRange range = evidenceRange;
    // Lessons that were written when `stampede` stood for all three still name it for the other
    // two.
    const bool anyLoad = evidenceFinding == FindingKind::Stampede &&
                         std::ranges::none_of(run.variants(), [](const Analysis& variant) {
                             return std::ranges::count(variant.findings(), FindingKind::Stampede,
                                                       &Finding::kind) > 0;
                         });
    const auto isEvidence = [&](FindingKind kind) {
        return kind == evidenceFinding ||
               (anyLoad && (kind == FindingKind::Avalanche || kind == FindingKind::Penetration));
    };
    for (const Analysis& variant : run.variants()) {
        const auto found = std::ranges::find_if(variant.findings(), isEvidence, &Finding::kind);
        if (found != variant.findings().end()) {
            // What led up to the finding belongs in the picture.
            const Duration length = found->evidence.length();
            range = {std::max(found->evidence.from - length, Time::zero()),
                     found->evidence.to + (length / 4)};
            break;
        }
    }
    range.to = std::min(range.to, run.end());
    return range.from < range.to ? range : TimeRange{Time::zero(), run.end()};
}

QString Lesson::attachedRehearsal() const {
    const QByteArray name = QCryptographicHash::hash(id.toUtf8(), QCryptographicHash::Sha1).toHex();
    return LearnerProgress::usualFolder() + "/rehearsals/" + name + ".storm";
}

QString Lesson::rehearsal() const {
    for (const QString& file : {attachedRehearsal(), folder + "/rehearsal.storm"}) {
        if (QFileInfo(file).isFile()) {
            return file;
        }
    }
    return {};
}

std::shared_ptr<Run> Lesson::openRehearsal() const {
    Recording recording = openRecording(QFileInfo(rehearsal()).filesystemFilePath());
    recording.scenario = withoutExpectations(recording.scenario.value_or(Scenario()));
    return std::make_shared<Run>(std::move(recording));
}

std::int64_t burstRequests(const Variant& variant) {
    std::int64_t count = 0;
    for (const Event& event : variant.events) {
        count += event.kind == EventKind::Burst ? event.count : 0;
    }
    return count;
}

bool hasFewRequests(const Variant& variant) {
    const Settings::Traffic& traffic = variant.settings.traffic;
    return traffic.rate == 0 && traffic.users == 0 && burstRequests(variant) <= 4;
}

} // namespace cachestorm
