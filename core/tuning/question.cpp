#include "core/tuning/question.h"

namespace cachestorm {

StudyPlan planFor(const TuneQuestion& question) {
    Scenario scenario{.shared = question.given};
    scenario.shared.name = Message::tr("A hot key expires under load").text();
    scenario.shared.settings.erase("cache.start");
    scenario.shared.settings.erase("duration");
    scenario.shared.settings.try_emplace("cache.ttl", Duration(std::chrono::hours(1)));
    scenario.shared.events = {{.kind = EventKind::Expire}};
    scenario.variants.push_back({.name = Message::tr("Normal").text()});
    const auto addCondition = [&](const Message& name, Duration queryTime,
                                  std::vector<Event> events) {
        scenario.variants.push_back(
            {.name = name.text(),
             .settings = {{"database.query_time", Spread::fixed(queryTime)}},
             .events = std::move(events)});
    };
    if (question.slowQuery) {
        addCondition(Message::tr("Slow database"), *question.slowQuery, {});
    }
    // A fault is run on the slow query only, as that is the harder of the two.
    const Duration p99 = scenario.settingsOf({}).database.queryTime.quantile(0.99);
    if (question.holderCrashes) {
        addCondition(Message::tr("Holder crashes"), p99,
                     {{.kind = EventKind::Crash, .step = Step::Locked}});
    }
    if (question.holderPause) {
        addCondition(
            Message::tr("Holder pauses"), p99,
            {{.kind = EventKind::Pause, .step = Step::Locked, .length = question.holderPause}});
    }
    StudyPlan plan{.kind = StudyPlan::Kind::Tune,
                   .scenario = std::move(scenario),
                   .axes = question.axes,
                   .budget = question.budget,
                   .minimize = question.minimize,
                   .clock = ClockKind::Virtual,
                   .fitDuration = true};
    plan.check();
    return plan;
}

} // namespace cachestorm
