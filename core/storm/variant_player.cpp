#include "core/storm/variant_player.h"

#include <utility>

namespace cachestorm {

namespace {

/// After a stop, requests under way get this long; the rest are unfinished.
constexpr Duration stopGrace = std::chrono::seconds(1);
/// On the virtual clock the variants wait for each other this often, so that they appear together
/// and stop at the same time.
constexpr Duration meetingPeriod = 10 * windowLength;

} // namespace

void VariantPlayer::play(const std::function<Slice()>& finish) {
    m_task.mailbox.write([](VariantStatus& status) { status.running = true; });
    m_end = m_site.settings.duration;
    m_site.loop.at(m_end, [this] { m_site.recorder.tick(); });
    m_site.loop.at(windowLength, [this] { endWindow(); });
    m_scheduler.start();
    m_site.loop.runUntil([this] { return isOver(); });

    m_over = true;
    m_scheduler.traffic().stop();
    Slice last = finish();
    m_task.mailbox.write([&](VariantStatus& status) {
        status.slices.push_back(std::move(last));
        status.failure = m_trouble ? m_trouble : m_findTrouble();
        status.completed = m_cutOff == never;
    });
}

bool VariantPlayer::shouldStop(Time now) {
    if (!m_site.loop.isVirtual()) {
        return m_task.stop.stop_requested();
    }
    if (now % meetingPeriod != Time::zero()) {
        return false;
    }
    m_task.awaitReader();
    return m_task.barrier.any(m_task.stop.stop_requested());
}

bool VariantPlayer::isOver() {
    const Time now = m_site.recorder.now();
    return now >= m_cutOff || (now >= m_end && m_site.callers.unanswered() == 0 &&
                               m_scheduler.traffic().next() == never);
}

// Once a window, hands over what was recorded and applies the events that were injected.
void VariantPlayer::endWindow() {
    if (m_over) {
        return;
    }
    Slice slice = m_site.recorder.take();
    const Time now = slice.until;
    m_task.mailbox.write(
        [&slice](VariantStatus& status) { status.slices.push_back(std::move(slice)); });
    for (Event& event : m_task.mailbox.takeOrders()) {
        m_inject(std::move(event));
    }
    m_trouble = m_findTrouble();
    if (m_trouble || m_task.abandon.stop_requested()) {
        m_cutOff = now;
    } else if (shouldStop(now) && m_cutOff == never) {
        m_scheduler.traffic().stop();
        m_end = now;
        m_cutOff = now + stopGrace;
    }
    m_site.loop.at(((now / windowLength) + 1) * windowLength, [this] { endWindow(); });
}

void runReported(const VariantTask& task, const std::function<void(const Progress&)>& run) {
    Mailbox& mailbox = task.mailbox;
    const std::optional<Error> failure = failureOf([&] {
        run([&mailbox](const Message& message) {
            mailbox.write([&](VariantStatus& status) { status.progress = message; });
        });
    });
    mailbox.write([&](VariantStatus& status) {
        // A failure that comes from stopping the preparations is not reported.
        if (failure && (status.running || !task.stop.stop_requested())) {
            status.failure = failure;
        }
        status.ended = true;
    });
    task.barrier.withdraw();
}

} // namespace cachestorm
