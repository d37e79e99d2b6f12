#include "ui/stage/walkthrough.h"

#include "ui/text/caption.h"
#include "ui/text/language.h"

#include <algorithm>
#include <utility>

namespace cachestorm {
namespace {

constexpr std::size_t mostTrackSteps = 9;

QString ofVariant(const Analysis& variant, const QString& sentence) {
    return Caption::tr("%1: %2").arg(Caption::name(variant.variant().name), sentence);
}

/// The first or the last millisecond of the range in which the gauge is at its peak.
Time edgeOfPeak(const History& history, Gauge gauge, TimeRange range, bool first) {
    const std::uint32_t peak = history.peak(gauge, range);
    while (range.length() >= 2 * bucketLength) {
        const Time middle = range.from + (range.length() / bucketLength / 2 * bucketLength);
        const TimeRange earlier{range.from, middle};
        const TimeRange later{middle, range.to};
        const bool isEarlier =
            first ? history.peak(gauge, earlier) == peak : history.peak(gauge, later) != peak;
        range = isEarlier ? earlier : later;
    }
    return range.from;
}

/// In the middle of the peak, if that lasts.
Time peakMoment(const History& history, Gauge gauge, TimeRange range) {
    const Time first = edgeOfPeak(history, gauge, range, true);
    const Time middle = first + ((edgeOfPeak(history, gauge, range, false) - first) / bucketLength /
                                 2 * bucketLength);
    return history.level(gauge, middle) == history.peak(gauge, range) ? middle : first;
}

/// What is most worth saying about a variant's requests at that moment.
QString stateAt(const Analysis& variant, Time at) {
    const History& history = variant.history();
    const TimeRange lately{std::max<Time>(at - queryRateSpan, {}), at + bucketLength};
    const TimeRange now{at, at + bucketLength};
    QStringList facts;
    if (const std::uint32_t queries = history.peak(Gauge::DbInFlight, now); queries > 0) {
        facts << (queries == 1 ? Caption::tr("1 query running")
                               : Caption::tr("%1 queries running").arg(Caption::count(queries)));
    }
    if (const std::uint32_t queued = history.peak(Gauge::AwaitingConnection, now); queued > 0) {
        facts << Caption::tr("%1 queued").arg(Caption::count(queued));
    }
    if (const std::uint32_t waiting = history.peak(Gauge::Waiting, now); waiting > 0) {
        facts << Caption::tr("%1 waiting").arg(Caption::count(waiting));
    }
    if (history.sum(Counter::Failed, lately) + history.sum(Counter::Degraded, lately) > 0) {
        facts << Caption::tr("requests get no answer");
    } else if (history.sum(Counter::StaleReads, lately) > 1) {
        facts << Caption::tr("answers are stale");
    } else if (facts.isEmpty()) {
        facts << (history.sum(Counter::CacheHits, lately) > 0 ? Caption::tr("the cache answers")
                                                              : Caption::tr("no query running"));
    }
    return ofVariant(variant, facts.join(Caption::tr(", ")));
}

/// Offers steps, the most telling first.
class TrackStepChooser {
public:
    TrackStepChooser(const Run& run, TimeRange range) : m_run(run), m_range(range) {}

    std::vector<TrackStep> choose() {
        m_steps.push_back({m_range.to - bucketLength, Caption::tr("The run is over.")});
        for (const auto offerFrom : {&TrackStepChooser::offerEvents, &TrackStepChooser::offerPeaks,
                                     &TrackStepChooser::offerHarm, &TrackStepChooser::offerFill}) {
            for (const Analysis& variant : m_run.variants()) {
                (this->*offerFrom)(variant);
            }
        }
        std::ranges::stable_sort(m_steps, {}, &TrackStep::at);
        if (m_steps.front().at > m_range.length() / 20) {
            m_steps.insert(m_steps.begin(), {m_steps.front().at / 2,
                                             Caption::tr("Every variant gets the same requests.")});
        }
        for (TrackStep& step : m_steps) {
            QStringList states;
            for (const Analysis& variant : m_run.variants()) {
                states << stateAt(variant, step.at);
            }
            step.remark = states.join("  ·  ");
        }
        return m_steps;
    }

private:
    void offer(Time at, const QString& caption) {
        const bool said = std::ranges::count(m_steps, caption, &TrackStep::caption) > 0;
        if (!said && m_steps.size() + 1 < mostTrackSteps && at < m_range.to - bucketLength) {
            m_steps.push_back({at, caption});
        }
    }

    void offerEvents(const Analysis& variant) {
        for (const FiredEvent& fired : variant.history().firedEvents()) {
            const bool everywhere =
                std::ranges::all_of(m_run.variants(), [&](const Analysis& other) {
                    return std::ranges::count(other.history().firedEvents(), fired.event,
                                              &FiredEvent::event) > 0;
                });
            const QString sentence = Caption::tr("%1.").arg(sentenceFor(fired.event));
            // From the start of its millisecond, so that it comes before what it causes.
            offer(fired.at - (fired.at % bucketLength),
                  everywhere ? sentence : ofVariant(variant, sentence));
        }
    }

    void offerPeaks(const Analysis& variant) {
        const History& history = variant.history();
        if (const std::uint32_t peak = history.peak(Gauge::DbInFlight, m_range); peak > 1) {
            const bool queues = history.peak(Gauge::AwaitingConnection, m_range) > 1;
            const Gauge gauge = queues ? Gauge::AwaitingConnection : Gauge::DbInFlight;
            const Time at = peakMoment(history, gauge, m_range);
            const TimeRange now{at, at + bucketLength};
            const QString running = Caption::count(history.peak(Gauge::DbInFlight, now));
            offer(at,
                  ofVariant(
                      variant,
                      queues
                          ? Caption::tr("the database runs %1 queries at once, and %2 more queue.")
                                .arg(running, Caption::count(history.peak(gauge, now)))
                          : Caption::tr("the database runs %1 queries at once.").arg(running)));
        }
        if (const std::uint32_t peak = history.peak(Gauge::Waiting, m_range); peak > 1) {
            offer(peakMoment(history, Gauge::Waiting, m_range),
                  ofVariant(variant,
                            Caption::tr("%1 requests are waiting.").arg(Caption::count(peak))));
        }
    }

    void offerHarm(const Analysis& variant) {
        for (const Finding& finding : variant.findings()) {
            if (isHarm(finding.kind)) {
                // Its title counts all of its evidence, which should be on show by then.
                offer(std::min(finding.evidence.to, m_range.to - (2 * bucketLength)),
                      ofVariant(variant, Caption::tr("%1.").arg(toQString(finding.title))));
            }
        }
    }

    void offerFill(const Analysis& variant) {
        const auto& changes = variant.history().data();
        const auto fill = std::ranges::find_if(changes, [](const DataEvent& change) {
            return change.kind == DataEventKind::Filled && change.node != NodeId::None;
        });
        if (fill != changes.end() && variant.variant().settings.traffic.keys == 1) {
            const bool told = std::ranges::any_of(m_steps, [&](const TrackStep& step) {
                return step.at > fill->at && step.at < fill->at + (m_range.length() / 10);
            });
            if (!told) {
                offer(
                    fill->at + (m_range.length() / 25),
                    ofVariant(variant, Caption::tr("a query has returned and filled the cache.")));
            }
        }
    }

    const Run& m_run;
    TimeRange m_range;
    std::vector<TrackStep> m_steps;
};

} // namespace

Walkthrough Walkthrough::of(const Lesson& lesson, const Run& run) {
    Walkthrough walkthrough{.range = {Time::zero(), std::max(run.end(), 2 * bucketLength)}};
    walkthrough.trackSteps = TrackStepChooser(run, walkthrough.range).choose();
    for (const Analysis& variant : run.variants()) {
        const auto found =
            std::ranges::find(variant.findings(), lesson.evidenceFinding, &Finding::kind);
        walkthrough.sequences.push_back(found != variant.findings().end()
                                            ? sequenceOf(variant, *found)
                                            : sequenceOf(variant, walkthrough.range));
    }
    return walkthrough;
}

bool Walkthrough::hasSequence() const {
    return std::ranges::any_of(sequences, [](const Sequence& each) { return !each.steps.empty(); });
}

std::size_t Walkthrough::stepCount(const StagePosition& position) const {
    if (position.part != LessonPart::Watch) {
        return 1;
    }
    return position.picture == LessonPicture::Tracks
               ? trackSteps.size()
               : std::max<std::size_t>(sequences.at(position.variant).steps.size(), 1);
}

StagePosition Walkthrough::fitted(StagePosition position) const {
    if (!hasSequence()) {
        position.picture = LessonPicture::Tracks;
    }
    position.variant = std::min(position.variant, sequences.size() - 1);
    position.step = std::min(position.step, stepCount(position) - 1);
    return position;
}

std::optional<StagePosition> Walkthrough::neighbour(StagePosition position, int direction) const {
    const bool forward = direction > 0;
    const bool between = std::exchange(position.playhead, std::nullopt).has_value();
    if (between && !forward) {
        return position;
    }
    if (forward ? position.step + 1 < stepCount(position) : position.step > 0) {
        position.step += direction;
        return position;
    }
    const auto stepsByVariant = [&position] {
        return position.part == LessonPart::Watch && position.picture == LessonPicture::Sequence;
    };
    if (stepsByVariant() &&
        (forward ? position.variant + 1 < sequences.size() : position.variant > 0)) {
        position.variant += direction;
    } else if (const std::optional<LessonPart> part = partBeside(position.part, direction)) {
        position.part = *part;
        position.variant = stepsByVariant() && !forward ? sequences.size() - 1 : 0;
    } else {
        return std::nullopt;
    }
    position.step = forward ? 0 : stepCount(position) - 1;
    return position;
}

QString sentenceFor(const Event& event) {
    switch (event.kind) {
    case EventKind::Burst:
        return event.count == 1 ? Caption::tr("A request arrives")
                                : Caption::tr("%1 requests arrive at once")
                                      .arg(Caption::count(static_cast<std::uint64_t>(event.count)));
    case EventKind::Expire:
        return event.all ? Caption::tr("Every key expires") : Caption::tr("The hot key expires");
    case EventKind::Write:
        return Caption::tr("The row changes in the database");
    case EventKind::FailDb:
        return Caption::tr("The database starts to fail");
    case EventKind::Hang:
        return Caption::tr("A request stalls");
    case EventKind::Pause:
        return Caption::tr("A node pauses");
    case EventKind::Crash:
        return Caption::tr("A node crashes");
    case EventKind::Partition:
        return Caption::tr("A node is cut off from Redis");
    case EventKind::Skew:
        return Caption::tr("A node's clock goes wrong");
    case EventKind::CutReplica:
        return Caption::tr("The replicas are cut off");
    case EventKind::KillRedis:
        return Caption::tr("Redis goes down");
    case EventKind::Set:
    case EventKind::Evict:
    case EventKind::Drop:
        break;
    }
    return toQString(describe(event));
}

} // namespace cachestorm
