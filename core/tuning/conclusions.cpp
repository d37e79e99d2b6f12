#include "core/tuning/conclusions.h"

#include "core/text/words.h"
#include "core/tuning/region.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>

namespace cachestorm {
namespace {

using SoundCells = std::vector<const StudyCell*>;

/// Zero if the cell meets the limit.
double excessOver(const StudyCell& cell, const Expectation& limit) {
    const std::vector<MissedLimit> misses = cell.misses();
    const auto miss = std::ranges::find(misses, limit, &MissedLimit::limit);
    return miss == misses.end() ? 0 : miss->excess();
}

const StudyCell& closestTo(const SoundCells& cells, const Expectation& limit) {
    return **std::ranges::min_element(
        cells, {}, [&](const StudyCell* cell) { return excessOver(*cell, limit); });
}

Message missesInWords(const StudyCell& cell) {
    Message all;
    for (const MissedLimit& miss : cell.misses()) {
        all = all.empty() ? describe(miss) : Message::tr("%1; %2").arg(all).arg(describe(miss));
    }
    return all;
}

Message whatBinds(const SweepAxis& axis, std::size_t index, const SafeEnd& end) {
    if (end.beyond == nullptr) {
        return (end.untried == 0 ? Message::tr("%1 is the end of the range; no limit binds there.")
                                 : Message::tr("There was no time to look beyond %1."))
            .arg(axis.typed[end.lastPass]);
    }
    const std::string& value = axis.typed[end.beyond->point[index]];
    if (end.beyond->disturbed) {
        return Message::tr("At %1 the machine lagged too much to tell.").arg(value);
    }
    if (end.beyond->verdict() == CellVerdict::NotTested) {
        return Message::tr("At %1 an event never fired, so nothing is proven there.").arg(value);
    }
    return Message::tr("At %1, %2 (loads: %3).")
        .arg(value)
        .arg(missesInWords(*end.beyond))
        .arg(formatCount(end.beyond->loads()));
}

void explainRecommendation(const Study& study, StudyConclusions& words) {
    const GridPoint& point = *study.recommended;
    const StudyCell& cell = *study.cellAt(point);
    words.headline = Message::tr("Recommended: %1").arg(study.plan.settingsAt(point));
    words.details.push_back(
        Message::tr("It met every limit in every condition, on %1 different seeds (loads: %2).")
            .arg(formatCount(cell.runs()))
            .arg(formatCount(cell.loads())));
    if (const std::optional<Metric> metric = study.plan.minimize) {
        words.details.push_back(
            Message::tr("Of the safe points that were run, it has the least %1: %2 in its worst "
                        "condition. Such a point often lies at an edge, so leave a margin.")
                .arg(infoOf(*metric).name)
                .arg(formatMetric(*metric, cell.highest(*metric))));
    }
    if (cell.loads() == 0) {
        words.details.push_back(
            Message::tr("No request reached the database, so this proves nothing about a rebuild. "
                        "Try cache.start = \"expired\"."));
    }
    for (std::size_t i = 0; i < point.size(); ++i) {
        const SweepAxis& axis = study.plan.axes[i];
        if (axis.isChoice()) {
            words.details.push_back(Message::tr("%1 is safe as: %2.")
                                        .arg(axis.setting->name)
                                        .arg(joined(safeChoicesOf(study, point, i))));
            continue;
        }
        const SafeEnd low = safeEndOf(study, point, i, false);
        const SafeEnd high = safeEndOf(study, point, i, true);
        words.details.push_back(Message::tr("%1 is safe from %2 to %3.\nBelow: %4\nAbove: %5")
                                    .arg(axis.setting->name)
                                    .arg(axis.typed[low.lastPass])
                                    .arg(axis.typed[high.lastPass])
                                    .arg(whatBinds(axis, i, low))
                                    .arg(whatBinds(axis, i, high)));
    }
    if (point.size() > 1) {
        words.details.push_back(
            Message::tr("Each range holds with the other settings as recommended."));
    }
}

Message whereItIsMet(const Study& study, const SoundCells& cells, const Expectation& limit) {
    SoundCells meeting = cells;
    std::erase_if(meeting, [&](const StudyCell* cell) { return cell->breaks(limit); });
    if (meeting.empty()) {
        const StudyCell& closest = closestTo(cells, limit);
        return Message::tr("%1 was never met. It came closest with %2, where %3.")
            .arg(limitText(limit))
            .arg(study.plan.settingsAt(closest.point))
            .arg(missesInWords(closest));
    }
    std::vector<std::string> spans;
    for (std::size_t i = 0; i < study.plan.axes.size(); ++i) {
        const SweepAxis& axis = study.plan.axes[i];
        std::set<std::size_t> met;
        for (const StudyCell* cell : meeting) {
            met.insert(cell->point[i]);
        }
        std::string values = axis.typed[*met.begin()];
        for (const std::size_t index : met | std::views::drop(1)) {
            if (axis.isChoice() || index == *met.rbegin()) {
                values += (axis.isChoice() ? "|" : "..") + axis.typed[index];
            }
        }
        spans.push_back(axis.setting->name + " = " + values);
    }
    return Message::tr("%1 was met only within %2.").arg(limitText(limit)).arg(joined(spans));
}

std::string limitsText(const std::vector<Expectation>& limits) {
    std::vector<std::string> texts;
    std::ranges::transform(limits, std::back_inserter(texts), limitText);
    return joined(texts);
}

void explainConflict(const Study& study, StudyConclusions& words) {
    const SoundCells cells = study.soundCells();
    const std::vector<Expectation> limits = conflictingLimits(study);
    for (const Expectation& limit : limits) {
        words.details.push_back(whereItIsMet(study, cells, limit));
    }
    words.headline =
        (limits.size() == 1 ? Message::tr("No setting passed: none meets %1")
                            : Message::tr("No setting passed. These limits conflict: %1"))
            .arg(limitsText(limits));
}

Message whyThereIsNoAnswer(const Study& study) {
    if (study.outOfTime) {
        return (study.cellsThat(CellVerdict::Passed).empty()
                    ? Message::tr("No answer: the budget of %1 ran out before any setting passed.")
                    : Message::tr("No answer: the budget of %1 ran out before a setting that "
                                  "passed was confirmed on fresh seeds."))
            .arg(formatDuration(study.plan.budget));
    }
    if (study.interrupted || study.failure) {
        return Message::tr("No answer: the search did not finish.");
    }
    return study.cellsThat(CellVerdict::NotTested).empty()
               ? Message::tr("No answer: the machine lagged in every run.")
               : Message::tr("No answer: wherever the limits were met, an event never fired.");
}

Message valuesTried(const Study& study, std::size_t index) {
    const SweepAxis& axis = study.plan.axes[index];
    std::set<std::size_t> tried;
    for (const StudyCell& cell : study.cells) {
        tried.insert(cell.point[index]);
    }
    std::vector<std::string> values;
    values.reserve(tried.size());
    for (const std::size_t value : tried) {
        values.push_back(axis.typed[value]);
    }
    return (axis.isChoice() ? Message::tr("Of %1, these were tried: %4.")
                            : Message::tr("Of %1 = %2..%3, these were tried: %4."))
        .arg(axis.setting->name)
        .arg(axis.typed.front())
        .arg(axis.typed.back())
        .arg(joined(values));
}

/// Claims nothing about the settings that were not run.
void explainNoAnswer(const Study& study, StudyConclusions& words) {
    words.headline = whyThereIsNoAnswer(study);
    if (study.outOfTime) {
        words.details.push_back(
            study.runs == 0
                ? Message::tr(
                      "No run ended in that time. Give the search more time, or shorten the runs.")
                : Message::tr(
                      "A run took about %1. Give the search more time, or narrow the ranges.")
                      .arg(formatDuration(study.timeInRuns / study.runs)));
    }
    if (study.cells.empty()) {
        return;
    }
    words.details.push_back(Message::tr("Cells that passed: %1 of %2")
                                .arg(formatCount(std::ssize(study.cellsThat(CellVerdict::Passed))))
                                .arg(formatCount(std::ssize(study.cells))));
    for (std::size_t i = 0; i < study.plan.axes.size(); ++i) {
        words.details.push_back(valuesTried(study, i));
    }
    if (const std::vector<Expectation> limits = conflictingLimits(study); limits.size() > 1) {
        words.details.push_back(
            Message::tr("None of the cells that were tried met these limits together: %1.")
                .arg(limitsText(limits)));
    }
}

} // namespace

std::vector<Expectation> conflictingLimits(const Study& study) {
    const SoundCells cells = study.soundCells();
    const auto areMetTogether = [&](const std::vector<Expectation>& some) {
        return std::ranges::any_of(cells, [&](const StudyCell* cell) {
            return std::ranges::none_of(
                some, [&](const Expectation& limit) { return cell->breaks(limit); });
        });
    };
    const std::vector<Expectation> all = study.limits();
    if (cells.empty() || areMetTogether(all)) {
        return {};
    }
    std::vector<Expectation> needed = all;
    for (const Expectation& limit : all | std::views::reverse) {
        std::vector<Expectation> fewer = needed;
        std::erase(fewer, limit);
        if (!areMetTogether(fewer)) {
            needed = std::move(fewer);
        }
    }
    if (needed.size() == 1) {
        // This limit cannot be met even alone. The limits that break on the way towards it conflict
        // with it.
        const StudyCell& closest = closestTo(cells, needed.front());
        std::ranges::copy_if(all, std::back_inserter(needed), [&](const Expectation& limit) {
            return limit != needed.front() && closest.breaks(limit) && areMetTogether({limit});
        });
    }
    return needed;
}

StudyConclusions conclusionsOf(const Study& study) {
    StudyConclusions words;
    const auto passed = std::ranges::count_if(study.cells, &StudyCell::passed);
    const auto disturbed = std::ranges::count_if(study.cells, &StudyCell::disturbed);
    if (study.plan.kind == StudyPlan::Kind::Sweep) {
        words.headline = Message::tr("Cells that passed: %1 of %2")
                             .arg(formatCount(passed))
                             .arg(formatCount(std::ssize(study.cells)));
    } else if (study.recommended) {
        explainRecommendation(study, words);
    } else if (study.verdict() == StudyVerdict::Missed) {
        explainConflict(study, words);
    } else {
        explainNoAnswer(study, words);
    }
    if (const StudyCell* nearest = nearestMiss(study);
        nearest != nullptr && passed == 0 && study.plan.kind == StudyPlan::Kind::Tune) {
        words.details.push_back(Message::tr("The nearest miss is %1, where %2 (loads: %3).")
                                    .arg(study.plan.settingsAt(nearest->point))
                                    .arg(missesInWords(*nearest))
                                    .arg(formatCount(nearest->loads())));
    }
    if (const auto untested = std::ssize(study.cellsThat(CellVerdict::NotTested)); untested > 0) {
        words.details.push_back(Message::tr("Cells that prove nothing, as an event never fired: "
                                            "%1. Run one by itself to see which event, and why.")
                                    .arg(formatCount(untested)));
    }
    if (disturbed > 0) {
        words.details.push_back(Message::tr("Cells that prove nothing, as the machine lagged even "
                                            "with no other run beside them: %1.")
                                    .arg(formatCount(disturbed)));
    }
    if (study.interrupted || study.failure) {
        words.details.push_back(
            Message::tr("It was stopped early, and covers only the runs that had ended."));
    }
    if (study.plan.clockFallback) {
        words.details.push_back(*study.plan.clockFallback);
    }
    words.effort = (study.plan.clock == ClockKind::Virtual
                        ? Message::tr("Runs on the virtual clock: %1 in %2, up to %3 at once.")
                        : Message::tr("Runs in real time: %1 in %2, up to %3 at once (one after "
                                      "another: %4). Repeated because of lag: %5."))
                       .arg(formatCount(study.runs))
                       .arg(formatDuration(study.elapsed))
                       .arg(formatCount(study.mostAtOnce))
                       .arg(formatDuration(study.timeInRuns))
                       .arg(formatCount(study.runsRepeated));
    return words;
}

std::string limitText(const Expectation& limit) {
    const std::string text = limit.text();
    const bool hasSign = text.starts_with('<') || text.starts_with('>');
    return fmt::format("{} {}{}", limit.key(), hasSign ? "" : "= ", text);
}

Message describe(const MissedLimit& miss) {
    if (miss.limit.finding) {
        return (miss.measured > 0 ? Message::tr("%1 is found in \"%2\"")
                                  : Message::tr("%1 is not found in \"%2\""))
            .arg(miss.limit.text())
            .arg(miss.condition);
    }
    return Message::tr("%1 is missed in \"%2\" with %3")
        .arg(limitText(miss.limit))
        .arg(miss.condition)
        .arg(formatMetric(miss.limit.metric, miss.measured));
}

Message describe(CellVerdict verdict) {
    if (verdict == CellVerdict::Disturbed) {
        return Message::tr("disturbed");
    }
    if (verdict == CellVerdict::NotTested) {
        return Message::tr("not tested");
    }
    return verdict == CellVerdict::Passed ? Message::tr("passed") : Message::tr("missed");
}

} // namespace cachestorm
