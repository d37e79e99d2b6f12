#include "core/service/service_storm.h"

#include "core/service/service_faults.h"
#include "core/service/start_up.h"
#include "core/storm/live_settings.h"
#include "core/storm/scheduler.h"
#include "core/storm/variant_player.h"
#include "core/text/words.h"

#include <utility>

namespace cachestorm {

namespace {

class ServiceRunner {
public:
    ServiceRunner(const VariantTask& task, const Service& service, Deployment& deployment,
                  const std::shared_ptr<CommandCap>& cap)
        : m_task(task), m_lab(service, task.variant.settings, deployment, cap, task.stop),
          m_site{m_lab.loop, m_lab.settings, m_lab.recorder, m_lab.callers},
          m_scheduler(m_site,
                      [this](KeyId key) { m_lab.callers.write(key, NodeId::None, [](bool) {}); }),
          m_faults(m_lab, [this](const Event& event) { return actOnTraffic(event); }),
          m_settings(m_lab.settings, m_scheduler,
                     [this] { m_lab.queries.leastTime = m_lab.settings.database.queryTime; }) {
        // The real database takes its own time, until an event asks for more.
        m_lab.settings.database.queryTime = {};
    }

    void prepare(const Progress& progress, const std::vector<std::string>& unusedSettings) {
        m_task.mailbox.write(
            [this](VariantStatus& status) { status.serverInfo = m_lab.serverInfo(); });
        startUp(m_lab, progress);
        describe(unusedSettings);
        // A cache is filled only when the slowest program is up, or its TTLs would be running.
        m_task.barrier.latest({});
        prepareCache(m_lab, progress);
        m_lab.beginRecording(m_task.barrier.latest(std::chrono::steady_clock::now()));
    }

    void run(const std::vector<std::string>& unusedSettings) {
        for (const Event& event : m_task.variant.events) {
            schedule({.event = event}, event.at);
        }
        VariantPlayer player(
            m_task, m_site, m_scheduler, [this] { return m_lab.trouble(); },
            [this](Event event) { inject(std::move(event)); });
        player.play([this] { return m_lab.endRecording(); });
        describe(unusedSettings);
    }

private:
    void describe(const std::vector<std::string>& unused) const {
        std::vector<Message> notices{
            unused.empty() ? Message::tr("A real program ran, so the settings for a strategy, a "
                                         "lock and a database are unused.")
                           : Message::tr("A real program ran, so these settings are unused: %1.")
                                 .arg(joined(unused))};
        for (const Message& notice : m_lab.recogniser.notices()) {
            notices.push_back(Message::tr("%1: %2").arg(m_task.variant.name).arg(notice));
        }
        m_task.mailbox.write([&](VariantStatus& status) {
            status.header = m_lab.header(m_task.variant.name);
            status.notices = std::move(notices);
        });
    }

    void inject(Event event) {
        const Time now = m_lab.recorder.tick();
        event.at = std::chrono::floor<std::chrono::milliseconds>(now);
        if (aimsAtHolder(event) && m_lab.recogniser.holders().empty() &&
            !m_lab.recogniser.patterns().lock.empty()) {
            event.step = Step::Locked;
        }
        schedule({.event = std::move(event), .byHand = true}, now);
    }

    void schedule(const FiredEvent& due, Time at) {
        m_scheduler.add(at, [this, due](const Loop::Callback& done) {
            if (!due.event.step) {
                perform(due, std::nullopt, done);
                return;
            }
            m_lab.steps.arm({*due.event.step}, due.event.node,
                            [this, due](const SeenStep& seen, const Loop::Callback& settled) {
                                perform(due, seen, settled);
                            });
            done();
        });
    }

    void perform(const FiredEvent& due, const std::optional<SeenStep>& seen,
                 const Loop::Callback& done) {
        const Time at = seen ? m_lab.recorder.tick() : due.event.at;
        // The arrivals of this moment come after what the event did to Redis has been noted.
        const auto noted = [this, done] { m_lab.proxy.catchUp(done); };
        const ServiceFaults::Undo undo = m_faults.begin(due, seen, seen ? done : noted);
        m_scheduler.wake();
        if (undo && due.event.length) {
            m_scheduler.add(at + *due.event.length, [undo](const Loop::Callback& ended) {
                undo();
                ended();
            });
        }
    }

    ServiceFaults::Undo actOnTraffic(const Event& event) {
        const Time at = event.step ? m_lab.recorder.now() : event.at;
        if (event.kind == EventKind::Set) {
            return m_settings.change(event, at);
        }
        m_scheduler.traffic().burst(event.count, at);
        return {};
    }

    const VariantTask& m_task;
    ServiceLab m_lab;
    TrafficSite m_site;
    Scheduler m_scheduler;
    ServiceFaults m_faults;
    LiveSettings m_settings;
};

void runServiceVariant(const VariantTask& task, const ServicePlan& plan,
                       const std::shared_ptr<CommandCap>& cap) {
    runReported(task, [&](const Progress& progress) {
        const Service& service = plan.services.at(task.position);
        const auto deployment =
            task.servers.deploy(task.variant, progress, task.stop, task.position, task.reservation);
        const auto runner = std::make_unique<ServiceRunner>(task, service, *deployment, cap);
        runner->prepare(progress, plan.unusedSettings);
        runner->run(plan.unusedSettings);
    });
}

} // namespace

std::unique_ptr<Storm> startServiceStorm(Run& run, const ServicePlan& plan,
                                         ServerProvider& servers) {
    requirePrivateServers(servers.options());
    for (std::size_t position = 0; position < plan.services.size(); ++position) {
        HistoryHeader header = run.recording().histories.at(position).header();
        header.realProgram = true;
        header.unobserved = unobservedOn(plan.services[position]);
        run.setHeader(position, std::move(header));
    }
    const auto cap = requestCapFor(plan.services, servers.options());
    Storm::Subject subject{[plan, cap](const VariantTask& task) {
                               const bool remote =
                                   !plan.services.at(task.position).remoteServers().empty();
                               runServiceVariant(task, plan, remote ? cap : nullptr);
                           },
                           [services = plan.services](const Event& event, std::size_t position) {
                               checkServiceEvent(event, services.at(position));
                           }};
    return std::make_unique<Storm>(run, servers, std::move(subject));
}

} // namespace cachestorm
