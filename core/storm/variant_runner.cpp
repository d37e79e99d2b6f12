#include "core/storm/variant_runner.h"

#include "core/storm/event_injector.h"
#include "core/storm/lab_setup.h"
#include "core/storm/preflight.h"
#include "core/storm/variant_player.h"
#include "core/storm/warm_up.h"

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

constexpr Duration connectLimit = 4s;

/// Thrown to leave the preparations when the storm is stopped.
struct StoppedEarly : std::exception {};

/// The time that the events of time zero may need between the warm-up and the start.
Duration openingMargin(const Variant& variant) {
    Duration margin = 10ms;
    for (const Event& event : variant.events) {
        if (event.at == Time::zero() && !event.step) {
            const bool slow =
                event.kind == EventKind::KillRedis || event.kind == EventKind::CutReplica;
            margin += slow ? 150ms : 1ms;
        }
    }
    return margin;
}

class VariantRunner {
public:
    VariantRunner(const VariantTask& task, Deployment& deployment, ClockKind clock)
        : m_task(task), m_deployment(deployment), m_loop(clock),
          m_setup(m_loop, deployment, task.variant.settings,
                  deployment.openDatabase(m_loop, task.variant.settings), deployment.prefix()),
          m_lab(m_setup.lab()), m_site{m_loop, m_lab.settings, m_lab.recorder, m_lab.callers},
          m_scheduler(m_site, [this](KeyId key) { m_writer.write(key); }), m_keyspace(m_lab),
          m_writer(m_lab, m_keyspace,
                   [this](Duration delay, Writer::Act act) {
                       m_scheduler.add(m_lab.recorder.tick() + delay, std::move(act));
                   }),
          m_injector(m_lab, m_scheduler, m_keyspace, m_writer, deployment) {}

    void prepare() {
        const Time connectBy = m_loop.now() + connectLimit;
        await([&] {
            if (m_setup.ready() && m_keyspace.ready()) {
                return true;
            }
            if (m_loop.now() > connectBy) {
                throw serverError(m_setup.obstacle());
            }
            return false;
        });

        WarmUp warmUp(m_lab, [this](const std::function<bool()>& done) { await(done); });
        m_task.mailbox.write(
            [](VariantStatus& status) { status.progress = Message::tr("Filling the cache…"); });
        if (m_loop.isVirtual()) {
            warmUp.runOnVirtualClock();
            playOpening();
            m_loop.setOrigin(m_loop.moment());
            return;
        }
        const auto planned = warmUp.run(m_task.barrier, openingMargin(m_task.variant));
        playOpening();
        m_loop.setOrigin(
            m_task.barrier.latest(std::max(planned, std::chrono::steady_clock::now() + 1ms)));
        m_loop.at(Time::zero(), [] {});
        await([this] { return m_loop.now() >= Time::zero(); });
    }

    void run() {
        m_setup.start();
        VariantPlayer(
            m_task, m_site, m_scheduler, [this] { return trouble(); },
            [this](Event event) { m_injector.inject(std::move(event)); })
            .play([this] {
                m_lab.callers.abandonAll();
                m_lab.jobs.publishUnfinished();
                m_writer.publishUnfinished();
                return m_lab.recorder.finish();
            });
    }

private:
    void playOpening() {
        for (const Event& event : m_task.variant.events) {
            m_injector.schedule(event);
        }
        m_scheduler.playOpening();
    }

    void await(const std::function<bool()>& done) {
        while (!m_loop.runUntil(done, windowLength)) {
            if (m_task.stop.stop_requested()) {
                throw StoppedEarly();
            }
            if (const std::optional<Error> found = trouble()) {
                throw Error(*found);
            }
        }
    }

    [[nodiscard]] std::optional<Error> trouble() const {
        return m_setup.refusal() ? m_setup.refusal() : m_deployment.trouble();
    }

    const VariantTask& m_task;
    Deployment& m_deployment;
    Loop m_loop;
    LabSetup m_setup;
    Lab& m_lab;
    TrafficSite m_site;
    Scheduler m_scheduler;
    Keyspace m_keyspace;
    Writer m_writer;
    EventInjector m_injector;
};

} // namespace

void runVariant(const VariantTask& task) {
    Mailbox& mailbox = task.mailbox;
    runReported(task, [&](const Progress& progress) {
        const ChosenClock clock = task.chooseClock();
        mailbox.write([&](VariantStatus& status) { status.clock = clock; });
        const auto deployment = clock.kind == ClockKind::Virtual
                                    ? task.servers.deployOnVirtualClock(task.variant, task.stop)
                                    : task.servers.deploy(task.variant, progress, task.stop,
                                                          task.position, task.reservation);
        if (!deployment->serverInfo().privateRedis) {
            runPreflight(*deployment, task.variant.settings);
        }
        const auto runner = std::make_unique<VariantRunner>(task, *deployment, clock.kind);
        mailbox.write([&](VariantStatus& status) { status.serverInfo = deployment->serverInfo(); });
        runner->prepare();
        runner->run();
    });
}

} // namespace cachestorm
