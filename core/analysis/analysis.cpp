#include "core/analysis/analysis.h"

#include "core/analysis/audits/audits.h"
#include "core/analysis/audits/lock_track_builder.h"
#include "core/analysis/audits/moment_index.h"
#include "core/analysis/findings/advice.h"
#include "core/analysis/findings/wording.h"
#include "core/analysis/ranges.h"
#include "core/history/settings_log.h"

namespace cachestorm {

struct Analysis::State {
    State(const History& history, std::optional<Variant> known)
        : hasScenario(known.has_value()),
          variant(hasScenario ? std::move(*known) : Variant{.name = history.header().name}),
          settings(variant.settings, history), audits(history), moments(history) {}

    [[nodiscard]] bool followsSettings() const {
        return hasScenario && !audits.history.header().realProgram;
    }

    bool hasScenario;
    Variant variant;
    SettingsLog settings;
    std::vector<Event> unfired;
    Audits audits;
    MomentIndex moments;
    // Made when first asked for.
    std::map<KeyId, LockTrackBuilder> lockTracks;
    std::vector<Finding> findings;
    bool findingsAreCurrent = false;
    bool live = false;
};

Analysis::Analysis(const History& history, std::optional<Variant> variant)
    : m_state(std::make_unique<State>(history, std::move(variant))) {
    update();
}

Analysis::~Analysis() = default;
Analysis::Analysis(Analysis&&) noexcept = default;

void Analysis::update() {
    m_state->settings.update();
    m_state->audits.update();
    m_state->moments.update();
    for (auto& [key, builder] : m_state->lockTracks) {
        builder.update();
    }
    m_state->findingsAreCurrent = false;
}

void Analysis::setLive(bool live) {
    m_state->live = live;
    m_state->findingsAreCurrent = false;
}

void Analysis::setUnfired(std::vector<Event> events) {
    m_state->unfired = std::move(events);
    m_state->findingsAreCurrent = false;
}

const Variant& Analysis::variant() const {
    return m_state->variant;
}

const History& Analysis::history() const {
    return m_state->audits.history;
}

Settings Analysis::settingsAt(Time at) const {
    return m_state->settings.at(at);
}

Metrics Analysis::metrics(TimeRange range) const {
    Metrics measured = metricsOf(m_state->audits, range);
    const auto isAboutFinding = [](const Expectation& each) { return each.finding.has_value(); };
    if (range == TimeRange{} && std::ranges::any_of(variant().expectations, isAboutFinding)) {
        for (const Finding& finding : findings()) {
            measured.found.set(raw(finding.kind));
        }
    }
    return measured;
}

Distribution Analysis::latency(TimeRange range) const {
    return latencyOf(history(), range);
}

const std::vector<Finding>& Analysis::findings() const {
    if (!std::exchange(m_state->findingsAreCurrent, true)) {
        std::vector<Finding>& findings = m_state->findings =
            findingsOf(m_state->audits, m_state->live);
        addUntested(m_state->audits, m_state->unfired, findings);
        linkStories(findings);
        for (Finding& finding : findings) {
            if (m_state->followsSettings()) {
                finding.fixes =
                    fixesFor(finding, m_state->audits, variant(), m_state->settings.at(finding.at));
            }
            finding.advice =
                adviceFor(finding, m_state->followsSettings() ? &variant().settings : nullptr);
        }
    }
    return m_state->findings;
}

std::vector<Check> Analysis::checks() const {
    const Metrics measured = metrics();
    std::vector<Check> checks;
    for (const Expectation& expectation : variant().expectations) {
        checks.push_back({expectation, measured.valueFor(expectation), measured.meets(expectation),
                          measured.has(expectation)});
    }
    return checks;
}

Message describeFindingCheck(const Check& check) {
    if (check.measured > 0) {
        return check.met ? Message::tr("✓ found, as expected")
                         : Message::tr("✗ found, and must not be");
    }
    return check.met ? Message::tr("✓ not found, as expected")
                     : Message::tr("✗ not found, and must be");
}

bool Analysis::missed() const {
    return !std::ranges::all_of(checks(), &Check::met);
}

bool Analysis::untested() const {
    return !m_state->unfired.empty();
}

bool Analysis::passed() const {
    return variant().expectations.empty() || (!missed() && !untested());
}

bool Analysis::disturbed() const {
    return std::ranges::count(findings(), FindingKind::Disturbed, &Finding::kind) > 0;
}

std::vector<Prediction> Analysis::predictions() const {
    return m_state->followsSettings() ? predictionsOf(m_state->audits, variant().settings)
                                      : std::vector<Prediction>();
}

const LockTrack& Analysis::lockTrack(KeyId key) const {
    key = history().header().lockOf(key);
    const auto [entry, isNew] =
        m_state->lockTracks.try_emplace(key, key, history(), m_state->audits.events);
    if (isNew) {
        entry->second.update();
    }
    return entry->second.track();
}

std::vector<KeyId> Analysis::troubledKeys(std::size_t most) const {
    return m_state->audits.locks.troubledKeys(most);
}

const StaleTrack& Analysis::staleTrack() const {
    return m_state->audits.stale.track();
}

const std::vector<EventSpan>& Analysis::eventSpans() const {
    return m_state->audits.events.spans();
}

const std::vector<ServerTrack>& Analysis::serverTracks() const {
    return m_state->audits.events.servers();
}

const std::vector<std::vector<StateSpan>>& Analysis::breakerTracks() const {
    return m_state->audits.events.breakers();
}

Snapshot Analysis::snapshot(Time at) const {
    const Settings& settings = variant().settings;
    Snapshot snapshot{.value = m_state->moments.hotValue(at),
                      .rowVersion = m_state->moments.hotRowVersion(at)};
    if (const auto& value = snapshot.value;
        value && value->expires <= at &&
        (!settings.strategyTraits().servesExpired() || value->version == 0)) {
        snapshot.value.reset();
    }
    for (std::size_t i = 0; i < history().header().nodes; ++i) {
        const auto id = NodeId(i + 1);
        Snapshot::Node& node =
            snapshot.nodes.emplace_back(Snapshot::Node{.load = m_state->moments.load(id, at)});
        for (const EventKind action : {EventKind::Partition, EventKind::Pause, EventKind::Crash}) {
            if (m_state->audits.events.find(action, id, {at, at}) != nullptr) {
                node.fault = action;
            }
        }
        if (i < breakerTracks().size()) {
            const StateSpan* breaker = spanHolding(breakerTracks()[i], at, &StateSpan::during);
            node.breakerOpen = breaker != nullptr && breaker->state != ChangeKind::BreakerClosed;
        }
    }
    const LockTrack& track = lockTrack(KeyId::Hot);
    for (const std::vector<LockSpan>& lane : track.lanes) {
        const LockSpan* span = spanHolding(lane, at, &LockSpan::extent);
        if (span != nullptr && (span->held.contains(at) || span->believed.contains(at))) {
            snapshot.holders.push_back(*span);
        }
    }
    if (const TtlSegment* segment = spanHolding(track.ttl, at, &TtlSegment::during)) {
        snapshot.lockDeadline = segment->deadline;
    }
    return snapshot;
}

std::vector<std::size_t> Analysis::tracesIn(TimeRange range, KeyId key, std::size_t most) const {
    return m_state->moments.tracesIn(range, key, most);
}

std::vector<std::size_t> Analysis::tracesOf(RequestId request) const {
    return m_state->moments.tracesOf(request);
}

} // namespace cachestorm
