#include "core/storm/variant_runner.h"

#include "core/storm/director.h"
#include "core/storm/preflight.h"
#include "core/storm/rig.h"
#include "core/storm/warm_up.h"

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

constexpr Duration connectLimit = 4s;
/// After a stop, requests under way get this long; the rest are unfinished.
constexpr Duration stopGrace = 1s;

/// Thrown to leave the preparations when the storm is stopped.
struct StoppedEarly : std::exception {};

/// The time that the events of time zero may need between the warm-up and the start.
Duration openingMargin(const Variant& variant) {
    Duration margin = 10ms;
    for (const Event& event : variant.events) {
        if (event.at == Time::zero() && !event.step) {
            const bool slow =
                event.action == Action::KillRedis || event.action == Action::CutReplica;
            margin += slow ? 150ms : 1ms;
        }
    }
    return margin;
}

class VariantRunner {
public:
    VariantRunner(const Assignment& assignment, Deployment& deployment)
        : m_assignment(assignment), m_deployment(deployment),
          m_rig(m_loop, deployment, assignment.variant.settings,
                deployment.openDatabase(m_loop, assignment.variant.settings), deployment.prefix()),
          m_lab(m_rig.lab()), m_agenda(m_lab, [this](KeyId key) { m_writer.write(key, [] {}); }),
          m_writer(m_lab, [this](Duration delay,
                                 Loop::Callback callback) { later(delay, std::move(callback)); }),
          m_director(m_lab, m_agenda, m_writer, deployment) {}

    void prepare() {
        const Time connectBy = m_loop.now() + connectLimit;
        await([&] {
            if (m_rig.ready() && m_writer.ready()) {
                return true;
            }
            if (m_loop.now() > connectBy) {
                throw serverError(m_rig.obstacle());
            }
            return false;
        });

        WarmUp warmUp(m_lab, [this](const std::function<bool()>& done) { await(done); });
        m_assignment.mailbox.write(
            [](Dispatch& dispatch) { dispatch.progress = Message::tr("Filling the cache…"); });
        const auto planned = warmUp.run(m_assignment.line, openingMargin(m_assignment.variant));

        for (const Event& event : m_assignment.variant.events) {
            m_director.schedule(event);
        }
        m_agenda.playOpening();
        m_loop.setOrigin(
            m_assignment.line.latest(std::max(planned, std::chrono::steady_clock::now() + 1ms)));
        m_loop.at(Time::zero(), [] {});
        await([this] { return m_loop.now() >= Time::zero(); });
    }

    void run() {
        m_rig.start();
        m_assignment.mailbox.write([](Dispatch& dispatch) { dispatch.running = true; });
        m_end = m_lab.settings.duration;
        m_loop.at(m_end, [this] { m_lab.recorder.tick(); });
        m_loop.at(windowLength, [this] { beat(); });
        m_agenda.start();
        m_loop.runUntil([this] { return isOver(); });

        m_agenda.traffic().stop();
        m_lab.callers.abandonAll();
        m_lab.jobs.publishUnfinished();
        m_assignment.mailbox.write([this](Dispatch& dispatch) {
            dispatch.slices.push_back(m_lab.recorder.finish());
            dispatch.failure = m_trouble ? m_trouble : m_rig.refusal();
            dispatch.completed = m_cutOff == never;
        });
    }

private:
    void later(Duration delay, Loop::Callback callback) {
        m_agenda.add(m_lab.recorder.tick() + delay,
                     [callback = std::move(callback)](const Loop::Callback& done) {
                         callback();
                         done();
                     });
    }

    void await(const std::function<bool()>& done) {
        while (!m_loop.runUntil(done, windowLength)) {
            if (m_assignment.stop.stop_requested()) {
                throw StoppedEarly();
            }
            if (const std::optional<Error> found = trouble()) {
                throw Error(*found);
            }
        }
    }

    [[nodiscard]] std::optional<Error> trouble() const {
        return m_rig.refusal() ? m_rig.refusal() : m_deployment.trouble();
    }

    [[nodiscard]] bool isOver() {
        const Time now = m_lab.recorder.now();
        return now >= m_cutOff || (now >= m_end && m_lab.callers.unanswered() == 0 &&
                                   m_agenda.traffic().next() == never);
    }

    /// Once a window: hands over what was recorded, and takes orders.
    void beat() {
        Slice slice = m_lab.recorder.take();
        const Time now = slice.until;
        m_assignment.mailbox.write(
            [&slice](Dispatch& dispatch) { dispatch.slices.push_back(std::move(slice)); });
        for (Event& event : m_assignment.mailbox.takeOrders()) {
            m_director.inject(std::move(event));
        }
        m_trouble = trouble();
        if (m_trouble || m_assignment.abandon.stop_requested()) {
            m_cutOff = now;
        } else if (m_assignment.stop.stop_requested() && m_cutOff == never) {
            m_agenda.traffic().stop();
            m_end = now;
            m_cutOff = now + stopGrace;
        }
        m_loop.at(((now / windowLength) + 1) * windowLength, [this] { beat(); });
    }

    const Assignment& m_assignment;
    Deployment& m_deployment;
    Loop m_loop;
    Rig m_rig;
    Lab& m_lab;
    Agenda m_agenda;
    Writer m_writer;
    Director m_director;
    Time m_end{};
    Time m_cutOff = never;
    std::optional<Error> m_trouble;
};

} // namespace

void runVariant(const Assignment& assignment) {
    Mailbox& mailbox = assignment.mailbox;
    bool started = false;
    const std::optional<Error> failure = failureOf([&] {
        const Progress progress = [&mailbox](const Message& message) {
            mailbox.write([&](Dispatch& dispatch) { dispatch.progress = message; });
        };
        const auto deployment =
            assignment.servers.deploy(assignment.variant, progress, assignment.stop,
                                      assignment.position, assignment.reservation);
        if (!deployment->backing().privateRedis) {
            runPreflight(*deployment, assignment.variant.settings);
        }
        const auto runner = std::make_unique<VariantRunner>(assignment, *deployment);
        mailbox.write([&](Dispatch& dispatch) { dispatch.backing = deployment->backing(); });
        runner->prepare();
        started = true;
        runner->run();
    });
    mailbox.write([&](Dispatch& dispatch) {
        // What fails because the preparations were stopped is no failure.
        if (failure && (started || !assignment.stop.stop_requested())) {
            dispatch.failure = failure;
        }
        dispatch.ended = true;
    });
    if (!started) {
        assignment.line.withdraw();
    }
}

} // namespace cachestorm
