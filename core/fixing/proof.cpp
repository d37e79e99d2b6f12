#include "core/fixing/proof.h"

#include "core/storm/simulator.h"
#include "core/storm/storm.h"

#include <algorithm>

namespace cachestorm {

namespace {

/// A fix may turn away this much more of the requests.
constexpr double tolerableErrors = 0.05;

std::ptrdiff_t countOfKind(const Observed& observed, FindingKind kind) {
    return std::ranges::count(observed.findings, kind, &Finding::kind);
}

/// Whether a figure is so much higher that a person would want to know.
bool isFarAbove(Metric metric, double high, double low) {
    const bool latency = metric == Metric::P99Ms;
    const bool queries = metric == Metric::DbQueries || metric == Metric::DbPeak;
    return high > 1.2 * low && (!latency || high - low >= 10) && (!queries || high > 1);
}

Message inList(const Message& list, const Message& item) {
    return list.empty() ? item : Message::tr("%1; %2").arg(list).arg(item);
}

} // namespace

const Finding* Observed::find(const Finding& like) const {
    const auto found = std::ranges::find_if(findings, [&](const Finding& finding) {
        return finding.kind == like.kind && finding.cause == like.cause;
    });
    return found == findings.end() ? nullptr : &*found;
}

bool Observed::disturbed() const {
    return countOfKind(*this, FindingKind::Disturbed) > 0;
}

VariantRunner runnerOn(ServerProvider& servers, ClockKind clock, std::stop_token stop) {
    return [&servers, clock,
            stop = std::move(stop)](const Variant& variant) -> std::optional<Observed> {
        if (stop.stop_requested()) {
            return {};
        }
        Scenario scenario = scenarioOf(variant);
        scenario.shared.settings.erase("clock");
        std::unique_ptr<Run> run;
        if (clock == ClockKind::Virtual) {
            run = Simulator(servers).run(scenario, stop);
        } else {
            run = std::make_unique<Run>(scenario);
            Storm storm(*run, servers);
            storm.wait([&](Storm::Phase) {
                if (stop.stop_requested()) {
                    storm.stop();
                }
            });
        }
        if (run->recording().info.interrupted) {
            return {};
        }
        return Observed{run->variants()[0].metrics(), run->variants()[0].findings()};
    };
}

int severityOf(FindingKind kind) {
    switch (kind) {
    case FindingKind::LostUpdate:
        return 4;
    case FindingKind::StaleOverwrite:
    case FindingKind::WrongDelete:
    case FindingKind::Deadlock:
        return 3;
    case FindingKind::Overlap:
    case FindingKind::LockLost:
    case FindingKind::Unanswered:
        return 2;
    case FindingKind::Stampede:
    case FindingKind::Avalanche:
    case FindingKind::Penetration:
    case FindingKind::ThreadsExhausted:
    case FindingKind::StaleWindow:
        return 1;
    case FindingKind::Disturbed:
    case FindingKind::NotTested:
        break;
    }
    return 0;
}

Proof judgeFix(const Finding& finding, const Fix& fix, const Observed& before, Observed after) {
    Proof proof{.fix = fix, .before = before.metrics, .after = std::move(after)};
    const double moreErrors =
        proof.after.metrics[Metric::ErrorRatio] - before.metrics[Metric::ErrorRatio];
    for (const Finding& other : proof.after.findings) {
        // Unanswered requests are weighed by their number instead.
        if (other.kind != FindingKind::Unanswered && countOfKind(before, other.kind) == 0 &&
            severityOf(other.kind) > severityOf(finding.kind)) {
            proof.worse = other;
        }
    }
    if (proof.after.find(finding) != nullptr ||
        (finding.kind == FindingKind::Unanswered && moreErrors >= 0)) {
        proof.verdict = Proof::Verdict::FindingRemains;
    } else if (moreErrors > tolerableErrors) {
        proof.verdict = Proof::Verdict::MoreUnanswered;
    } else if (proof.worse) {
        proof.verdict = Proof::Verdict::WorseFinding;
    } else if (countOfKind(proof.after, FindingKind::NotTested) >
               countOfKind(before, FindingKind::NotTested)) {
        proof.verdict = Proof::Verdict::FaultAvoided;
    }
    return proof;
}

std::vector<Proof> proveFixes(const Variant& variant, const Finding& finding,
                              const Observed& before, const VariantRunner& run) {
    std::vector<Proof> proofs;
    for (const Fix& fix : finding.fixes) {
        std::optional<Observed> after = run(withFix(variant, fix));
        if (!after ||
            proofs.emplace_back(judgeFix(finding, fix, before, std::move(*after))).works()) {
            break;
        }
    }
    return proofs;
}

std::span<const Metric> metricsOfProof() {
    static constexpr std::array metrics{Metric::LostUpdates,
                                        Metric::StaleOverwrites,
                                        Metric::LockWrongDeletes,
                                        Metric::LockLost,
                                        Metric::Degraded,
                                        Metric::Failed,
                                        Metric::DbQueries,
                                        Metric::DbPeak,
                                        Metric::StaleReads,
                                        Metric::ExpiredReads,
                                        Metric::P99Ms};
    return metrics;
}

Message describeChange(const Metrics& before, const Metrics& after) {
    Message gains;
    Message prices;
    for (const Metric metric : metricsOfProof()) {
        const Message change = Message::tr("%1 %2 → %3")
                                   .arg(infoOf(metric).label)
                                   .arg(before.text(metric))
                                   .arg(after.text(metric));
        if (isFarAbove(metric, before[metric], after[metric])) {
            gains = inList(gains, change);
        } else if (isFarAbove(metric, after[metric], before[metric])) {
            prices = inList(prices, change);
        }
    }
    if (gains.empty()) {
        return prices.empty() ? Message::tr("The main figures stay much the same.")
                              : Message::tr("The price: %1.").arg(prices);
    }
    return (prices.empty() ? Message::tr("%1. None of the main figures gets worse.")
                           : Message::tr("%1. The price: %2."))
        .arg(gains)
        .arg(prices);
}

Message Proof::summary() const {
    switch (verdict) {
    case Verdict::FindingRemains:
        return Message::tr("The harm remains.");
    case Verdict::MoreUnanswered:
        return Message::tr("The share of unanswered requests rises from %1 to %2.")
            .arg(before.text(Metric::ErrorRatio))
            .arg(after.metrics.text(Metric::ErrorRatio));
    case Verdict::WorseFinding:
        return Message::tr("It brings a worse harm: %1.").arg(worse.value_or(Finding{}).title);
    case Verdict::BringsBack:
        return Message::tr("It brings back what an earlier fix removed: %1.")
            .arg(worse.value_or(Finding{}).title);
    case Verdict::FaultAvoided:
        return Message::tr("An event no longer fires, so the run proves nothing.");
    case Verdict::Works:
        break;
    }
    return describeChange(before, after.metrics);
}

} // namespace cachestorm
