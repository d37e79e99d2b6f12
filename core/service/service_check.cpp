#include "core/service/service_check.h"

#include "core/analysis/formats.h"
#include "core/service/prober.h"
#include "core/service/start_up.h"

#include <algorithm>
#include <utility>

namespace cachestorm {

namespace {

/// Those that a program is slow to recover from come last; a killed node is not started again.
int turnOf(Probe probe) {
    return (probe == Probe::RedisDown ? 1 : 0) + (probe == Probe::Crash ? 2 : 0);
}

} // namespace

std::size_t CheckReport::count(ProbeVerdict verdict) const {
    return std::ranges::count(probes, verdict, &ProbeResult::verdict);
}

Message CheckReport::tally() const {
    const Message counts = Message::tr("Probes that held: %1, broke: %2, not tried: %3.")
                               .arg(std::to_string(count(ProbeVerdict::Held)))
                               .arg(std::to_string(count(ProbeVerdict::Broke)))
                               .arg(std::to_string(count(ProbeVerdict::NotTried)));
    return interrupted ? Message::tr("The check was interrupted. %1").arg(counts) : counts;
}

std::string toJson(const CheckReport& report) {
    ResultJson probes = ResultJson::array();
    for (const ProbeResult& result : report.probes) {
        probes.push_back({{"name", nameOf(result.probe)},
                          {"verdict", nameOf(result.verdict)},
                          {"reason", result.summary.text()},
                          {"findings", findingsJson(result.findings)}});
    }
    ResultJson notices = ResultJson::array();
    for (const Message& notice : report.notices) {
        notices.push_back(notice.text());
    }
    const auto named = [](const KeyPattern& pattern) {
        return pattern.empty() ? ResultJson() : ResultJson(pattern.text());
    };
    const KeyPatterns patterns = report.patterns.value_or(KeyPatterns{});
    const ResultJson json = {{"format", 1},
                             {"service", report.service},
                             {"passed", report.passed()},
                             {"interrupted", report.interrupted},
                             {"key", named(patterns.cache)},
                             {"lock", named(patterns.lock)},
                             {"notices", notices},
                             {"probes", probes}};
    return json.dump(2, ' ', false, ResultJson::error_handler_t::replace);
}

ServicePlan planCheck(const Service& service) {
    return planServiceStorm(
        {.shared = {.settings = {{"app.nodes", std::int64_t{2}}, {"traffic.rate", 0.0}},
                    .events = {{.kind = EventKind::Burst, .count = probeBurstRequests}}}},
        {service});
}

ServiceCheck::ServiceCheck(const Service& service, ServerProvider& servers,
                           std::vector<Probe> probes)
    : m_status{.report = {.service = service.name}} {
    requirePrivateServers(servers.options());
    m_thread = std::jthread([this, plan = planCheck(service), &servers,
                             probes = std::move(probes)](const std::stop_token& stop) {
        const std::optional<Error> failure = failureOf([&] { run(plan, servers, probes, stop); });
        update([&](Status& status) {
            status.report.interrupted = failure.has_value();
            status.failure = stop.stop_requested() ? std::nullopt : failure;
            status.ended = true;
        });
    });
}

void ServiceCheck::run(const ServicePlan& plan, ServerProvider& servers, std::vector<Probe> probes,
                       const std::stop_token& stop) {
    const Progress progress = [this](const Message& message) {
        update([&](Status& status) { status.progress = message; });
    };
    const Variant variant = plan.scenario.resolve().front();
    const auto deployment = servers.deploy(variant, progress, stop);
    const auto lab =
        std::make_unique<ServiceLab>(plan.services.front(), variant.settings, *deployment,
                                     requestCapFor(plan.services, servers.options()), stop);
    startUp(*lab, progress);
    const auto tellWhatIsKnown = [&](Status& status) {
        status.report.patterns = lab->recogniser.patterns();
        status.report.notices = lab->recogniser.notices();
    };
    update(tellWhatIsKnown);
    std::ranges::stable_sort(probes, {}, turnOf);
    for (const Probe probe : probes) {
        progress(Message::tr("%1: %2").arg(nameOf(probe)).arg(describe(probe)));
        ProbeResult result = Prober(*lab, probe).play();
        update([&](Status& status) {
            std::vector<ProbeResult>& done = status.report.probes;
            done.insert(std::ranges::upper_bound(done, probe, {}, &ProbeResult::probe),
                        std::move(result));
            tellWhatIsKnown(status);
        });
    }
}

void ServiceCheck::update(const std::function<void(Status&)>& edit) {
    const std::scoped_lock lock(m_mutex);
    edit(m_status);
}

ServiceCheck::Status ServiceCheck::poll() const {
    const std::scoped_lock lock(m_mutex);
    return m_status;
}

} // namespace cachestorm
