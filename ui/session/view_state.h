#pragma once

#include "ui/timeline/timeline_view.h"

#include <QObject>

namespace cachestorm {

/// What the window shows of the run. Panels and lessons steer the timeline through it, and so need
/// not know each other.
class ViewState : public QObject {
    Q_OBJECT

public:
    /// Empty: every track that has something to say.
    [[nodiscard]] const std::vector<TrackKind>& tracks() const { return m_tracks; }
    /// The settings that the panel lists first, by name. Empty: the common ones.
    [[nodiscard]] const std::vector<std::string>& settings() const { return m_settings; }
    /// The key that the lock tracks follow. None: the most troubled.
    [[nodiscard]] std::optional<KeyId> key() const { return m_key; }
    [[nodiscard]] std::optional<TimeRange> selection() const { return m_selection; }
    /// What the inspector shows.
    [[nodiscard]] const std::optional<Pick>& pick() const { return m_pick; }
    /// Full screen, in the presenter's theme.
    [[nodiscard]] bool presenting() const { return m_presenting; }

    void setTracks(std::vector<TrackKind> tracks);
    void setSettings(std::vector<std::string> settings);
    void setKey(std::optional<KeyId> key);
    void setSelection(std::optional<TimeRange> range);
    void setPick(std::optional<Pick> pick);
    void setPresenting(bool presenting);

    void zoomTo(TimeRange range);
    /// Zooms to the evidence, follows its key and inspects its first request.
    void showFinding(std::size_t variant, const Finding& finding);

Q_SIGNALS:
    void tracksChanged();
    void settingsChanged();
    void keyChanged();
    void selectionChanged();
    void pickChanged();
    void presentingChanged();
    void zoomRequested(cachestorm::TimeRange range);
    void findingShown(std::size_t variant, const cachestorm::Finding& finding);

private:
    std::vector<TrackKind> m_tracks;
    std::vector<std::string> m_settings;
    std::optional<KeyId> m_key;
    std::optional<TimeRange> m_selection;
    std::optional<Pick> m_pick;
    bool m_presenting = false;
};

} // namespace cachestorm
