#include "core/analysis/audits/faults.h"
#include "core/analysis/findings/wording.h"

namespace cachestorm {
namespace {

void addStuckLimiter(const Audits& audits, std::vector<Finding>& findings) {
    // A window lasts a second, so a limiter that works admits something in any longer time.
    const Time end = std::min(audits.history.end(), audits.history.header().arrivalsEnd);
    const TimeRange lately{end - std::chrono::milliseconds(1500), end};
    const auto refused = [&](TimeRange range) {
        return audits.history.sum(Counter::LimiterRefused, range);
    };
    if (audits.history.sum(Counter::BreakerRefused, lately) > 0 ||
        audits.history.sum(Counter::DbQueries, lately) > 0 ||
        refused({lately.from, lately.from + std::chrono::milliseconds(250)}) == 0 ||
        refused({end - std::chrono::milliseconds(250), end}) == 0) {
        return;
    }
    for (const auto& [during, firedEvent] : audits.events.spans()) {
        const Event& event = firedEvent.event;
        if (event.step == Step::Counted && (event.kind == EventKind::Crash || during.to == never) &&
            during.from <= lately.from) {
            findings.push_back(diagnosed(
                {.kind = FindingKind::Deadlock,
                 .at = during.from,
                 .evidence = {during.from, end},
                 .requests = {firedEvent.request},
                 .title = Message::tr("The limiter's count never resets")},
                {Cause::NoLimiterTtl,
                 filled(audits,
                        Message::tr("Request %1 stopped at %2, between INCR and EXPIRE, so the "
                                    "count has no TTL; loads refused since: %3."),
                        firedEvent.request, during.from, refused({during.from, never}))}));
            return;
        }
    }
}

void addExhaustion(const Audits& audits, std::vector<Finding>& findings) {
    const auto& [during, repeats] = audits.series.exhaustion();
    if (repeats == 0) {
        return;
    }
    const History& history = audits.history;
    const std::uint32_t waiting = history.peak(Gauge::Waiting, during);
    const std::uint32_t loading =
        history.peak(Gauge::AwaitingConnection, during) + history.peak(Gauge::DbInFlight, during);
    const std::uint32_t threads = history.peak(Gauge::Threads, during);
    const auto about = [&](const Message& sentence) {
        return filled(audits, sentence, during.length(), history.peak(Gauge::Queued, during),
                      threads, std::min(std::max(waiting, loading), threads));
    };
    Diagnosis diagnosis{
        Cause::ThreadsBusy,
        about(Message::tr(
            "For %1 a node had no free thread, and its queue of requests reached %2."))};
    const Cause cause = causeOfBusyThreads(history, during);
    if (cause == Cause::ThreadsWaiting) {
        diagnosis = {Cause::ThreadsWaiting,
                     about(Message::tr("For %1 a node had no free thread: waiters held %4 of the "
                                       "%3 busy threads, and the queue behind them reached %2."))};
    } else if (cause == Cause::ThreadsLoading) {
        diagnosis = {
            Cause::ThreadsLoading,
            about(Message::tr("For %1 a node had no free thread: database loads held %4 of the %3 "
                              "busy threads, and the queue behind them reached %2."))};
    }
    findings.push_back(diagnosed({.kind = FindingKind::ThreadsExhausted,
                                  .at = during.from,
                                  .evidence = during,
                                  .repeats = repeats,
                                  .title = Message::tr("Request threads ran out")},
                                 diagnosis));
}

} // namespace

void addJamFindings(const Audits& audits, std::vector<Finding>& findings) {
    addStuckLimiter(audits, findings);
    addExhaustion(audits, findings);
}

} // namespace cachestorm
