#pragma once

#include "core/analysis/run.h"
#include "tests/support/history_builder.h"

#include <gmock/gmock.h>

#include <set>

namespace cachestorm {

using namespace std::chrono_literals;

/// A test that writes out one variant's history, then asks about it.
class WrittenRun : public testing::Test, public HistoryBuilder {
protected:
    /// Plays the history up to `end`, window by window, under the settings in `toml`.
    const Analysis& play(Time end, std::string_view toml = "") {
        run.emplace(parseScenario(toml, "test"));
        return playOn(end);
    }
    const Analysis& playOn(Time end) {
        for (Time at = run->end(); at < end; at += windowLength) {
            run->append(0, slice({at, at + windowLength}));
        }
        return analysis();
    }

    [[nodiscard]] const Analysis& analysis() const { return run->variants()[0]; }
    [[nodiscard]] double metric(Metric metric, TimeRange range = {}) const {
        return analysis().metrics(range)[metric];
    }
    /// Each finding as "kind cause".
    [[nodiscard]] std::multiset<std::string> verdicts() const {
        std::multiset<std::string> all;
        for (const Finding& finding : analysis().findings()) {
            all.insert(std::string(nameOf(finding.kind)) + ' ' + nameOf(finding.cause));
        }
        return all;
    }
    [[nodiscard]] Finding finding(FindingKind kind) const {
        const auto found = std::ranges::find(analysis().findings(), kind, &Finding::kind);
        return found == analysis().findings().end() ? Finding{} : *found;
    }
    /// The settings that the first fix changes, as "a.b=1 c.d=2".
    [[nodiscard]] std::string firstFix(FindingKind kind) const {
        std::string text;
        const std::vector<Fix> fixes = finding(kind).fixes;
        for (const auto& [name, value] : fixes.empty() ? Fix() : fixes.front()) {
            text += (text.empty() ? "" : " ") + name + '=' + formatValue(value);
        }
        return text;
    }
    [[nodiscard]] LockSpan spanOf(int holder) const {
        for (const auto& lane : analysis().lockTrack(key).lanes) {
            if (const auto span = std::ranges::find(lane, HolderId(holder), &LockSpan::holder);
                span != lane.end()) {
                return *span;
            }
        }
        return {};
    }

    std::optional<cachestorm::Run> run;
};

using Verdicts = std::multiset<std::string>;

} // namespace cachestorm
