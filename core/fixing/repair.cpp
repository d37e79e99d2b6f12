#include "core/fixing/repair.h"

#include "core/analysis/formats.h"

#include <algorithm>
#include <deque>
#include <nlohmann/json.hpp>
#include <set>

namespace cachestorm {

namespace {

using Harm = std::pair<FindingKind, Cause>;

/// Remembers its runs, as the findings of one story share their fixes.
class Repairer {
public:
    Repairer(const Variant& variant, const VariantRunner& run, Observed first)
        : m_original(variant), m_run(run),
          m_repair{.name = variant.name, .before = first, .after = std::move(first)} {}

    Repair finish() && {
        while (!m_repair.stopped && keepOneFix()) {
        }
        return std::move(m_repair);
    }

private:
    /// Roots go first, as their consequences may go with them.
    bool keepOneFix() {
        std::vector<Finding> findings = m_repair.remaining();
        std::ranges::stable_sort(findings, {}, [](const Finding& finding) {
            return std::pair(finding.follows.has_value(), -severityOf(finding.kind));
        });
        for (const Finding& finding : findings) {
            for (const Fix& fix : finding.fixes) {
                if (m_repair.stopped || tryFix(finding, fix)) {
                    return true;
                }
            }
        }
        return false;
    }

    bool tryFix(const Finding& finding, const Fix& fix) {
        const bool tried =
            std::ranges::any_of(m_repair.attempts, [&](const Repair::Attempt& attempt) {
                return attempt.proof.fix == fix && harmOf(attempt.finding) == harmOf(finding) &&
                       attempt.proof.before == m_repair.after.metrics;
            });
        const Fix changes = merged(fix);
        if (tried || std::ranges::count(m_kept, changes) > 0) {
            return false;
        }
        const Observed* after = observe(changes);
        if (after == nullptr) {
            return false;
        }
        Proof proof = judgeFix(finding, fix, m_repair.after, *after);
        // Two fixes that undo each other would otherwise take turns for ever.
        for (const Finding& other : after->findings) {
            if (proof.works() && m_mended.contains(harmOf(other)) &&
                m_repair.after.find(other) == nullptr) {
                proof.verdict = Proof::Verdict::BringsBack;
                proof.worse = other;
            }
        }
        if (proof.works()) {
            m_mended.insert(harmOf(finding));
            m_kept.push_back(changes);
            m_repair.changes = changes;
            m_repair.after = *after;
        }
        return m_repair.attempts.emplace_back(Repair::Attempt{finding, std::move(proof)})
            .proof.works();
    }

    static Harm harmOf(const Finding& finding) { return {finding.kind, finding.cause}; }

    /// With what was kept so far, less what the variant had anyway.
    [[nodiscard]] Fix merged(const Fix& fix) const {
        Fix changes = m_repair.changes;
        for (const SettingChange& change : fix) {
            std::erase_if(changes,
                          [&](const SettingChange& kept) { return kept.name == change.name; });
            if (settingNamed(change.name).get(m_original.settings) != change.value) {
                changes.push_back(change);
            }
        }
        return changes;
    }

    const Observed* observe(const Fix& changes) {
        const auto known = std::ranges::find(m_runs, changes, &std::pair<Fix, Observed>::first);
        if (known != m_runs.end()) {
            return &known->second;
        }
        std::optional<Observed> observed = m_run(withFix(m_original, changes));
        m_repair.stopped = !observed;
        return observed ? &m_runs.emplace_back(changes, std::move(*observed)).second : nullptr;
    }

    const Variant& m_original;
    const VariantRunner& m_run;
    Repair m_repair;
    std::vector<Fix> m_kept{Fix()};
    std::set<Harm> m_mended;
    std::deque<std::pair<Fix, Observed>> m_runs;
};

} // namespace

std::vector<Finding> Repair::remaining() const {
    std::vector<Finding> harms = after.findings;
    std::erase_if(harms, [](const Finding& finding) { return !isHarm(finding.kind); });
    return harms;
}

std::optional<Repair> repair(const Variant& variant, const VariantRunner& run) {
    std::optional<Observed> first = run(variant);
    if (!first) {
        return {};
    }
    return Repairer(variant, run, std::move(*first)).finish();
}

Scenario withRepairs(Scenario scenario, const std::vector<Repair>& repairs) {
    if (!scenario.variants.empty()) {
        // A variant with no name is called after its strategy, which may change.
        scenario = scenario.withVariantsListed();
    }
    for (std::size_t i = 0; i < repairs.size(); ++i) {
        scenario = withFix(std::move(scenario), i, repairs[i].changes);
    }
    return scenario;
}

std::string toJson(const std::vector<Repair>& repairs, ClockKind clock) {
    ResultJson variants = ResultJson::array();
    for (const Repair& each : repairs) {
        ResultJson remaining = ResultJson::array();
        std::set<FindingKind> kinds;
        for (const Finding& finding : each.remaining()) {
            if (kinds.insert(finding.kind).second) {
                remaining.push_back(nameOf(finding.kind));
            }
        }
        ResultJson tried = ResultJson::array();
        for (const auto& [finding, proof] : each.attempts) {
            tried.push_back({{"kind", nameOf(finding.kind)},
                             {"cause", nameOf(finding.cause)},
                             {"set", fixJson(proof.fix)},
                             {"kept", proof.works()},
                             {"text", proof.summary().text()}});
        }
        variants.push_back({{"name", each.name},
                            {"set", fixJson(each.changes)},
                            {"before", metricsJson(each.before.metrics)},
                            {"after", metricsJson(each.after.metrics)},
                            {"remaining", remaining},
                            {"tried", tried}});
    }
    const ResultJson result = {{"format", 1}, {"clock", nameOf(clock)}, {"variants", variants}};
    return result.dump(2, ' ', false, ResultJson::error_handler_t::replace);
}

} // namespace cachestorm
