#include "ui/session/view_state.h"

namespace cachestorm {

void ViewState::setTracks(std::vector<TrackKind> tracks) {
    m_tracks = std::move(tracks);
    Q_EMIT tracksChanged();
}

void ViewState::setSettings(std::vector<std::string> settings) {
    m_settings = std::move(settings);
    Q_EMIT settingsChanged();
}

void ViewState::setKey(std::optional<KeyId> key) {
    if (std::exchange(m_key, key) != key) {
        Q_EMIT keyChanged();
    }
}

void ViewState::setSelection(std::optional<TimeRange> range) {
    if (std::exchange(m_selection, range) != range) {
        Q_EMIT selectionChanged();
    }
}

void ViewState::setPick(std::optional<Pick> pick) {
    m_pick = pick;
    Q_EMIT pickChanged();
}

void ViewState::setPresenting(bool presenting) {
    if (std::exchange(m_presenting, presenting) != presenting) {
        Q_EMIT presentingChanged();
    }
}

void ViewState::zoomTo(TimeRange range) {
    Q_EMIT zoomRequested(range);
}

void ViewState::showFinding(std::size_t variant, const Finding& finding) {
    // What led up to the evidence, and what came of it, belong in the picture.
    const Duration margin =
        std::max<Duration>(finding.evidence.length() / 4, std::chrono::milliseconds(2));
    setKey(finding.key);
    zoomTo({std::max(finding.evidence.from - margin, Time::zero()), finding.evidence.to + margin});
    setPick(Pick{variant, finding.at, finding.key,
                 finding.requests.empty() ? RequestId::None : finding.requests.front()});
    Q_EMIT findingShown(variant, finding);
}

} // namespace cachestorm
