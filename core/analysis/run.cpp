#include "core/analysis/run.h"

#include <algorithm>
#include <cassert>
#include <map>

namespace cachestorm {

namespace {

Recording emptyRecordingOf(Scenario scenario) {
    Recording recording{.info = {.live = true}};
    for (const Variant& variant : scenario.resolve()) {
        recording.histories.emplace_back(headerOf(variant));
    }
    recording.scenario = std::move(scenario);
    return recording;
}

/// The scheduled events that fired in one history. Each answers for one event of the scenario.
class FiredEventIndex {
public:
    explicit FiredEventIndex(const History& history) {
        for (const FiredEvent& firedEvent : history.firedEvents()) {
            if (!firedEvent.byHand) {
                m_events.emplace(firedEvent.event.at, &firedEvent.event);
            }
        }
    }

    bool take(const Event& event) {
        const auto [first, last] = m_events.equal_range(event.at);
        const auto found =
            std::find_if(first, last, [&](const auto& fired) { return *fired.second == event; });
        if (found == last) {
            return false;
        }
        m_events.erase(found);
        return true;
    }

private:
    std::multimap<Time, const Event*> m_events;
};

} // namespace

Run::Run(Scenario scenario) : Run(emptyRecordingOf(std::move(scenario))) {}

Run::Run(Recording recording) : m_recording(std::move(recording)) {
    std::vector<Variant> variants =
        m_recording.scenario ? m_recording.scenario->resolve() : std::vector<Variant>();
    const std::vector<History>& histories = m_recording.histories;
    assert(!histories.empty() && (variants.empty() || variants.size() == histories.size()));
    for (std::size_t i = 0; i < histories.size(); ++i) {
        m_variants.emplace_back(
            histories[i], variants.empty() ? std::nullopt : std::optional(std::move(variants[i])));
    }
    findUnfiredEvents();
}

// A shared event may be meant for only some variants, so it is enough that it fires in one.
void Run::findUnfiredEvents() {
    for (Analysis& analysis : m_variants) {
        analysis.setLive(m_recording.info.live);
    }
    if (!m_recording.scenario || m_recording.info.live) {
        return;
    }
    const Scenario& scenario = *m_recording.scenario;
    std::vector<FiredEventIndex> fired(m_recording.histories.begin(), m_recording.histories.end());
    std::vector<std::vector<Event>> unfired(fired.size());
    // A run that was stopped says so, and was not meant to reach its later events.
    const auto wasDue = [&](const Event& event) {
        return !m_recording.info.interrupted || (event.at < end() && !event.step);
    };
    for (std::size_t i = 0; i < scenario.variants.size(); ++i) {
        for (const Event& event : scenario.variants[i].events) {
            if (!fired[i].take(event) && wasDue(event)) {
                unfired[i].push_back(event);
            }
        }
    }
    for (const Event& event : scenario.shared.events) {
        if (std::ranges::count_if(fired, [&](FiredEventIndex& in) { return in.take(event); }) ==
                0 &&
            wasDue(event)) {
            for (std::vector<Event>& events : unfired) {
                events.push_back(event);
            }
        }
    }
    for (std::size_t i = 0; i < unfired.size(); ++i) {
        m_variants[i].setUnfired(std::move(unfired[i]));
    }
}

void Run::append(std::size_t variant, const Slice& slice) {
    m_recording.histories.at(variant).append(slice);
    m_variants[variant].update();
}

void Run::setHeader(std::size_t variant, HistoryHeader header) {
    if (History& history = m_recording.histories.at(variant); history.header() != header) {
        history.setHeader(std::move(header));
        m_variants[variant].update();
    }
}

void Run::setInfo(RunInfo info) {
    m_recording.info = std::move(info);
    findUnfiredEvents();
}

Time Run::end() const {
    return std::ranges::max_element(m_recording.histories, {}, &History::end)->end();
}

std::string Run::name() const {
    return m_recording.scenario ? m_recording.scenario->shared.name
                                : m_recording.histories.front().header().name;
}

RunVerdict Run::verdict() const {
    if (std::ranges::any_of(m_variants, &Analysis::missed)) {
        return disturbed() ? RunVerdict::MissedWhileDisturbed : RunVerdict::Missed;
    }
    const bool expects = std::ranges::any_of(m_variants, [](const Analysis& analysis) {
        return !analysis.variant().expectations.empty();
    });
    return expects && untested() ? RunVerdict::NotTested : RunVerdict::Passed;
}

bool Run::untested() const {
    return std::ranges::any_of(m_variants, &Analysis::untested);
}

std::vector<Message> Run::notices() const {
    std::vector<Message> notices = m_recording.info.notices;
    if (m_recording.info.historyFull) {
        notices.push_back(Message::tr(
            "The run was stopped because its recording reached the limit of 2 GB. These are the "
            "results up to then. Shorten the run, or make fewer requests take the lock or query."));
    } else if (m_recording.info.interrupted) {
        notices.push_back(
            Message::tr("The run was interrupted. These are the results up to then."));
    }
    if (m_recording.info.clockFallback) {
        notices.push_back(*m_recording.info.clockFallback);
    }
    for (const History& history : m_recording.histories) {
        if (!history.firstRedisError().empty()) {
            notices.push_back(Message::tr("The first Redis error in %1: %2")
                                  .arg(history.header().name)
                                  .arg(history.firstRedisError()));
        }
    }
    return notices;
}

bool Run::disturbed() const {
    return std::ranges::any_of(m_variants, &Analysis::disturbed);
}

std::optional<KeyId> Run::mostTroubledKey() const {
    for (const Analysis& variant : m_variants) {
        for (const Finding& finding : variant.findings()) {
            if (concernsLock(finding.kind) && finding.key != KeyId::Global) {
                return finding.key;
            }
        }
    }
    for (const Analysis& variant : m_variants) {
        const auto keys = variant.troubledKeys(1);
        if (!keys.empty() && keys.front() != KeyId::Global) {
            return keys.front();
        }
    }
    return std::nullopt;
}

Scenario Run::scenarioAsPlayed() const {
    if (!m_recording.scenario) {
        throw badInput(Message::tr("This recording has no scenario, so it cannot be run again."));
    }
    std::vector<std::vector<Event>> byHand;
    for (const History& history : m_recording.histories) {
        std::vector<Event>& events = byHand.emplace_back();
        for (const FiredEvent& firedEvent : history.firedEvents()) {
            if (firedEvent.byHand) {
                events.push_back(firedEvent.event);
            }
        }
    }
    // One click reaches each variant's loop at a slightly different moment.
    const auto isSameClick = [](const Event& one, Event other) {
        const bool close = std::chrono::abs(one.at - other.at) <= std::chrono::milliseconds(50);
        other.at = one.at;
        return close && one == other;
    };
    Scenario scenario = *m_recording.scenario;
    for (const Event& event : std::vector(byHand.front())) {
        const auto same = [&](const Event& other) { return isSameClick(event, other); };
        if (std::ranges::all_of(
                byHand, [&](const auto& events) { return std::ranges::any_of(events, same); })) {
            scenario.shared.events.push_back(event);
            for (std::vector<Event>& events : byHand) {
                events.erase(std::ranges::find_if(events, same));
            }
        }
    }
    for (std::size_t i = 0; i < scenario.variants.size(); ++i) {
        std::ranges::copy(byHand[i], std::back_inserter(scenario.variants[i].events));
    }
    return scenario;
}

} // namespace cachestorm
