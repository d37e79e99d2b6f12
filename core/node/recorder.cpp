#include "core/node/recorder.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace cachestorm {
namespace {

/// A running loop ticks at least once a window, so a longer gap is the machine's doing.
constexpr Duration stallLength = std::chrono::milliseconds(100);

} // namespace

void Recorder::start(Probes probes) {
    m_probes = std::move(probes);
    m_commandsCounted = m_probes.commandsSent();
    m_running = true;
}

void Recorder::adjustWaiters(KeyId lock, int change) {
    Waiters& waiters = m_waiters[lock];
    if (!std::exchange(waiters.changed, true)) {
        m_changedWaiters.push_back(lock);
    }
    assert(change > 0 || waiters.level > 0);
    waiters.level += change;
    waiters.peak = std::max(waiters.peak, waiters.level);
    adjust(Gauge::Waiting, change);
}

void Recorder::countStale(KeyId key, std::uint32_t served, std::uint32_t committed, NodeId copyOn) {
    count(Counter::StaleReads);
    auto same = std::ranges::find_if(m_stale, [&](const StaleAnswers& answers) {
        return answers.key == key && answers.served == served && answers.copyOn == copyOn;
    });
    if (same == m_stale.end()) {
        same = m_stale.insert(same, {.key = key, .served = served, .copyOn = copyOn});
    }
    same->last = m_now;
    same->committed = std::max(same->committed, committed);
    ++same->count;
}

void Recorder::countUnanswered(Unanswered request) {
    // Only a wait for a lock has a cause that differs from key to key.
    const bool waited = request.reason == UnansweredReason::LockWaitEnded ||
                        request.step == Step::Sleep || request.step == Step::AwaitLock ||
                        request.step == Step::JoinFlight;
    request.at = m_now;
    Unanswered& group = m_unanswered
                            .try_emplace({request.reason, request.step, request.node,
                                          waited ? request.key : KeyId::Global},
                                         request)
                            .first->second;
    group.last = m_now;
    ++group.count;
}

void Recorder::countRedisError(std::string_view text) {
    tick();
    count(Counter::RedisErrors);
    if (!std::exchange(m_sawRedisError, true)) {
        m_slice.redisError = text;
    }
}

void Recorder::note(LockEvent event) {
    event.at = tick();
    m_slice.locks.push_back(event);
}

void Recorder::note(DataEvent event) {
    event.at = tick();
    event.sent = event.sent == Time{} ? event.at : event.sent;
    m_slice.data.push_back(event);
}

void Recorder::note(QueryEvent event) {
    event.at = tick();
    m_slice.queries.push_back(event);
}

void Recorder::note(Change change) {
    change.at = tick();
    m_slice.changes.push_back(change);
}

std::uint32_t Recorder::note(FiredEvent firedEvent) {
    firedEvent.at = tick();
    m_slice.firedEvents.push_back(std::move(firedEvent));
    return m_firedEvents++;
}

Slice Recorder::take() {
    m_slice.until = tick();
    return std::exchange(m_slice, {});
}

Slice Recorder::finish() {
    tick();
    closeBucket();
    closeWindow(m_now);
    m_running = false;
    ++m_now; // The history then holds its last instant, with the nodes as they ended.
    return take();
}

void Recorder::openBucketAt(Time now) {
    if (m_loop != nullptr && now - m_now >= stallLength) {
        m_slice.changes.push_back({now, now - m_now, 0, ChangeKind::LoopStalled});
    }
    closeBucket();
    const Time windowEnd = ((m_now / windowLength) + 1) * windowLength;
    if (now >= windowEnd) {
        closeWindow(windowEnd);
    }
    const auto index = static_cast<std::uint32_t>(now / bucketLength);
    m_bucket = {.index = index, .peak = m_bucket.last, .last = m_bucket.last};
    m_bucketEnd = (index + 1) * bucketLength;
}

void Recorder::closeBucket() {
    const std::uint64_t commands = m_probes.commandsSent() - m_commandsCounted;
    m_commandsCounted += commands;
    m_bucket.counts[raw(Counter::RedisCommands)] = static_cast<std::uint32_t>(commands);
    if (std::exchange(m_bucketUsed, false) || commands > 0) {
        m_slice.buckets.push_back(m_bucket);
    }

    for (const KeyId lock : m_changedWaiters) {
        const auto found = m_waiters.find(lock);
        Waiters& waiters = found->second;
        m_slice.waiters.push_back({m_bucketEnd - bucketLength, lock, waiters.peak, waiters.level});
        waiters = {waiters.level, waiters.level, false};
        if (waiters.level == 0) {
            m_waiters.erase(found);
        }
    }
    m_changedWaiters.clear();

    std::ranges::sort(m_stale, {}, &StaleAnswers::last);
    m_slice.stale.insert(m_slice.stale.end(), m_stale.begin(), m_stale.end());
    m_stale.clear();
}

void Recorder::closeWindow(Time end) {
    for (std::size_t kind = 0; kind < timingCount; ++kind) {
        Histogram& histogram = m_histograms[kind];
        if (histogram.max == Duration::min()) {
            continue;
        }
        TimingWindow window{static_cast<std::uint32_t>(m_now / windowLength),
                            static_cast<Timing>(kind),
                            std::exchange(histogram.max, Duration::min()),
                            {}};
        for (std::uint16_t bin = 0, top = bins::of(window.max); bin <= top; ++bin) {
            if (histogram.counts[bin] > 0) {
                window.counts.push_back({bin, std::exchange(histogram.counts[bin], 0)});
            }
        }
        m_slice.timings.push_back(std::move(window));
    }
    const auto earlier = std::ssize(m_slice.unanswered);
    for (const auto& [group, requests] : std::exchange(m_unanswered, {})) {
        m_slice.unanswered.push_back(requests);
    }
    std::ranges::stable_sort(m_slice.unanswered.begin() + earlier, m_slice.unanswered.end(), {},
                             &Unanswered::at);
    for (const auto& [group, requests] : std::exchange(m_answers, {})) {
        m_slice.answers.push_back({end, group.first * windowLength, requests, group.second});
    }
    m_probes.sampleWindow(end, m_slice);
}

} // namespace cachestorm
