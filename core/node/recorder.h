#pragma once

#include "core/history/slice.h"
#include "core/runtime/loop.h"

#include <cassert>
#include <map>
#include <unordered_map>
#include <utility>

namespace cachestorm {

/// Writes one variant's history on its own thread. Counts go into the millisecond of the last
/// tick: a node's run queue ticks for its jobs, and any other callback ticks for itself.
class Recorder {
public:
    /// Values that are cheaper to sample now and then than to report at each change.
    struct Probes {
        std::function<std::uint64_t()> commandsSent;
        std::function<void(Time, Slice&)> sampleWindow;
    };

    explicit Recorder(Loop& loop) : m_loop(&loop) {}
    /// With no clock, for a log. Only `moveTo` makes its time pass.
    Recorder() = default;

    /// Starts the recorder's clock. Until then it is time zero.
    void start(Probes probes);

    Time tick() {
        if (m_loop != nullptr) {
            moveTo(m_loop->now());
        }
        return m_now;
    }
    /// Time never goes back.
    void moveTo(Time at) {
        if (m_running) {
            advanceTo(at);
        }
    }
    /// The time of the last tick.
    [[nodiscard]] Time now() const { return m_now; }

    void setStart(std::int64_t unixMs) { m_startUnixMs = unixMs; }
    /// Between the run's time and Unix milliseconds, by the true clock.
    [[nodiscard]] std::int64_t unixMs(Time at) const {
        return m_startUnixMs + std::chrono::floor<std::chrono::milliseconds>(at).count();
    }
    [[nodiscard]] Time timeOf(std::int64_t unixMs) const {
        return std::chrono::milliseconds(unixMs - m_startUnixMs);
    }

    void count(Counter counter) {
        ++m_bucket.counts[raw(counter)];
        m_bucketUsed = true;
    }
    void adjust(Gauge gauge, int change) {
        assert(change >= 0 || std::cmp_greater_equal(m_bucket.last[raw(gauge)], -change));
        const std::uint32_t level = m_bucket.last[raw(gauge)] += change;
        m_bucket.peak[raw(gauge)] = std::max(m_bucket.peak[raw(gauge)], level);
        m_bucketUsed = true;
    }
    void time(Timing timing, Duration duration) {
        Histogram& histogram = m_histograms[raw(timing)];
        ++histogram.counts[bins::of(duration)];
        histogram.max = std::max(histogram.max, duration);
    }
    void adjustWaiters(KeyId lock, int change);
    void countStale(KeyId key, std::uint32_t served, std::uint32_t committed, NodeId copyOn);

    /// Adds one request to its group in this window.
    void countUnanswered(Unanswered request);
    void countAnswer(Answerer answerer, Time arrived) {
        ++m_answers[{arrived / windowLength, answerer}];
    }
    void countRedisError(std::string_view text);

    // These tick, and stamp the record with the time.
    void note(LockEvent event);
    void note(DataEvent event);
    void note(QueryEvent event);
    void note(Change change);
    /// Returns its index.
    std::uint32_t note(FiredEvent firedEvent);
    void note(Name name) { m_slice.names.push_back(std::move(name)); }
    void note(Trace trace) { m_slice.traces.push_back(std::move(trace)); }

    /// What is complete by now.
    Slice take();
    /// All that is left. Nothing noted afterwards counts.
    Slice finish();

private:
    struct Histogram {
        std::array<std::uint32_t, bins::count> counts{};
        Duration max = Duration::min();
    };
    struct Waiters {
        std::uint32_t level = 0;
        std::uint32_t peak = 0;
        bool changed = false;
    };

    void advanceTo(Time now) {
        if (now >= m_bucketEnd) {
            openBucketAt(now);
        }
        m_now = std::max(m_now, now);
    }
    void openBucketAt(Time now);
    void closeBucket();
    void closeWindow(Time end);

    Loop* m_loop = nullptr;
    Probes m_probes;
    bool m_running = false;
    std::int64_t m_startUnixMs = 0;
    Time m_now{};
    Time m_bucketEnd = bucketLength;
    Bucket m_bucket;
    bool m_bucketUsed = false;
    std::array<Histogram, timingCount> m_histograms{};
    std::uint64_t m_commandsCounted = 0;
    std::uint32_t m_firedEvents = 0;
    std::unordered_map<KeyId, Waiters> m_waiters;
    std::vector<KeyId> m_changedWaiters;
    std::vector<StaleAnswers> m_stale;
    std::map<std::tuple<UnansweredReason, Step, NodeId, KeyId>, Unanswered> m_unanswered;
    std::map<std::pair<Duration::rep, Answerer>, std::uint32_t>
        m_answers; ///< By window of arrival.
    bool m_sawRedisError = false;
    Slice m_slice;
};

} // namespace cachestorm
