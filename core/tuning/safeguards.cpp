#include "core/tuning/safeguards.h"

#include "core/text/words.h"

#include <algorithm>

namespace cachestorm {
namespace {

bool mayFailRequests(const Event& event) {
    switch (event.kind) {
    case EventKind::Crash:
    case EventKind::Hang:
        return !stopsWriter(event);
    case EventKind::Drop:
        return event.dropped == Dropped::Reply;
    case EventKind::FailDb:
    case EventKind::Partition:
    case EventKind::KillRedis:
        return true;
    case EventKind::Burst:
    case EventKind::Set:
    case EventKind::Expire:
    case EventKind::Write:
    case EventKind::Evict:
    case EventKind::Pause:
    case EventKind::Skew:
    case EventKind::CutReplica:
        break;
    }
    return false;
}

void forbidRefusals(Layer& layer, const Variant& variant) {
    const auto limited = [&](Metric metric) {
        return std::ranges::count(variant.expectations, metric, &Expectation::metric) > 0;
    };
    if (limited(Metric::ErrorRatio)) {
        return;
    }
    if (!limited(Metric::Degraded)) {
        layer.expectations.push_back({.metric = Metric::Degraded});
    }
    if (!limited(Metric::Failed) && std::ranges::none_of(variant.events, mayFailRequests)) {
        layer.expectations.push_back({.metric = Metric::Failed});
    }
}

} // namespace

Scenario withSafeguards(Scenario scenario) {
    const std::vector<Variant> variants = scenario.resolve();
    scenario = scenario.withVariantsListed();
    for (std::size_t i = 0; i < variants.size(); ++i) {
        forbidRefusals(scenario.variants[i], variants[i]);
    }
    for (std::size_t i = 0; i < variants.size(); ++i) {
        const Spread queryTime = variants[i].settings.database.queryTime;
        Layer twin = scenario.variants[i];
        twin.name = Message::tr("%1, query at p99").arg(excerpt(twin.name)).text();
        twin.settings["database.query_time"] = Spread::fixed(queryTime.quantile(0.99));
        // A scenario that was tuned before already has its p99 variants.
        const bool present = std::ranges::count(scenario.variants, twin) > 0;
        if (queryTime.low != queryTime.high && !present) {
            while (std::ranges::count(scenario.variants, twin.name, &Layer::name) > 0) {
                twin.name += '\'';
            }
            scenario.variants.push_back(std::move(twin));
        }
    }
    return scenario;
}

} // namespace cachestorm
