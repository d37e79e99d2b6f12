#include "core/storm/variant_runner.h"

#include "core/storm/event_injector.h"
#include "core/storm/lab_setup.h"
#include "core/storm/preflight.h"
#include "core/storm/warm_up.h"

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

constexpr Duration connectLimit = 4s;
/// After a stop, requests under way get this long; the rest are unfinished.
constexpr Duration stopGrace = 1s;
/// On the virtual clock the variants wait for each other this often, so that they appear together
/// and stop at the same time.
constexpr Duration meetingPeriod = 10 * windowLength;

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
          m_lab(m_setup.lab()), m_scheduler(m_lab, [this](KeyId key) { m_writer.write(key); }),
          m_keyspace(m_lab),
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
        m_task.mailbox.write([](VariantStatus& status) { status.running = true; });
        m_end = m_lab.settings.duration;
        m_loop.at(m_end, [this] { m_lab.recorder.tick(); });
        m_loop.at(windowLength, [this] { endWindow(); });
        m_scheduler.start();
        m_loop.runUntil([this] { return isOver(); });

        m_scheduler.traffic().stop();
        m_lab.callers.abandonAll();
        m_lab.jobs.publishUnfinished();
        m_writer.publishUnfinished();
        m_task.mailbox.write([this](VariantStatus& status) {
            status.slices.push_back(m_lab.recorder.finish());
            status.failure = m_trouble ? m_trouble : trouble();
            status.completed = m_cutOff == never;
        });
    }

private:
    void playOpening() {
        for (const Event& event : m_task.variant.events) {
            m_injector.schedule(event);
        }
        m_scheduler.playOpening();
    }

    [[nodiscard]] bool shouldStop(Time now) {
        if (!m_loop.isVirtual()) {
            return m_task.stop.stop_requested();
        }
        if (now % meetingPeriod != Time::zero()) {
            return false;
        }
        m_task.awaitReader();
        return m_task.barrier.any(m_task.stop.stop_requested());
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

    [[nodiscard]] bool isOver() {
        const Time now = m_lab.recorder.now();
        return now >= m_cutOff || (now >= m_end && m_lab.callers.unanswered() == 0 &&
                                   m_scheduler.traffic().next() == never);
    }

    /// Once a window: hands over what was recorded, and takes orders.
    void endWindow() {
        Slice slice = m_lab.recorder.take();
        const Time now = slice.until;
        m_task.mailbox.write(
            [&slice](VariantStatus& status) { status.slices.push_back(std::move(slice)); });
        for (Event& event : m_task.mailbox.takeOrders()) {
            m_injector.inject(std::move(event));
        }
        m_trouble = trouble();
        if (m_trouble || m_task.abandon.stop_requested()) {
            m_cutOff = now;
        } else if (shouldStop(now) && m_cutOff == never) {
            m_scheduler.traffic().stop();
            m_end = now;
            m_cutOff = now + stopGrace;
        }
        m_loop.at(((now / windowLength) + 1) * windowLength, [this] { endWindow(); });
    }

    const VariantTask& m_task;
    Deployment& m_deployment;
    Loop m_loop;
    LabSetup m_setup;
    Lab& m_lab;
    Scheduler m_scheduler;
    Keyspace m_keyspace;
    Writer m_writer;
    EventInjector m_injector;
    Time m_end{};
    Time m_cutOff = never;
    std::optional<Error> m_trouble;
};

} // namespace

void runVariant(const VariantTask& task) {
    Mailbox& mailbox = task.mailbox;
    bool started = false;
    const std::optional<Error> failure = failureOf([&] {
        const Progress progress = [&mailbox](const Message& message) {
            mailbox.write([&](VariantStatus& status) { status.progress = message; });
        };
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
        started = true;
        runner->run();
    });
    mailbox.write([&](VariantStatus& status) {
        // What fails because the preparations were stopped is no failure.
        if (failure && (started || !task.stop.stop_requested())) {
            status.failure = failure;
        }
        status.ended = true;
    });
    task.barrier.withdraw();
}

} // namespace cachestorm
