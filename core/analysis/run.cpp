#include "core/analysis/run.h"

#include <algorithm>

namespace cachestorm {

Run::Run(Scenario scenario) : Run(Recording{.scenario = std::move(scenario)}) {}

Run::Run(Recording recording) : m_recording(std::move(recording)) {
    std::vector<Variant> variants = m_recording.scenario.resolve();
    m_recording.histories.resize(variants.size());
    for (std::size_t i = 0; i < variants.size(); ++i) {
        m_variants.emplace_back(std::move(variants[i]), m_recording.histories[i]);
    }
}

void Run::append(std::size_t variant, const Slice& slice) {
    m_recording.histories.at(variant).append(slice);
    m_variants[variant].update();
}

void Run::setInfo(RunInfo info) {
    m_recording.info = std::move(info);
}

Time Run::end() const {
    return std::ranges::max_element(m_recording.histories, {}, &History::end)->end();
}

bool Run::passed() const {
    return std::ranges::all_of(m_variants, &Analysis::passed);
}

bool Run::disturbed() const {
    return std::ranges::any_of(m_variants, &Analysis::disturbed);
}

bool Run::untested() const {
    return std::ranges::any_of(m_variants, [](const Analysis& variant) {
        return std::ranges::count(variant.findings(), FindingKind::NotTested, &Finding::kind) > 0;
    });
}

std::optional<KeyId> Run::mostTroubledKey() const {
    for (const Analysis& variant : m_variants) {
        for (const Finding& finding : variant.findings()) {
            const bool ofLock =
                finding.kind >= FindingKind::Overlap && finding.kind <= FindingKind::Deadlock;
            if (ofLock && finding.key != KeyId::Global) {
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
    std::vector<std::vector<Event>> byHand;
    for (const History& history : m_recording.histories) {
        std::vector<Event>& events = byHand.emplace_back();
        for (const Occurrence& occurrence : history.occurrences()) {
            if (occurrence.byHand) {
                events.push_back(occurrence.event);
            }
        }
    }
    // One click reaches each variant's loop at a slightly different moment.
    const auto isSameClick = [](const Event& one, Event other) {
        const bool close = std::chrono::abs(one.at - other.at) <= std::chrono::milliseconds(50);
        other.at = one.at;
        return close && one == other;
    };
    Scenario scenario = m_recording.scenario;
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
