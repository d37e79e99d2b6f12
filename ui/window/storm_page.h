#pragma once

#include "ui/session/session.h"

#include <QWidget>

#include <optional>

class QSplitter;
class QTabWidget;
class QToolBar;

namespace cachestorm {

class BottomPanel;
class SettingsPanel;
class TimelinePane;

/// The toolbar, the side panel, the timeline and the bottom panel.
class StormPage : public QWidget {
    Q_OBJECT

public:
    explicit StormPage(Session& session);

    [[nodiscard]] QToolBar& toolBar() const { return *m_toolBar; }
    [[nodiscard]] QTabWidget& sideTabs() const { return *m_sideTabs; }
    [[nodiscard]] SettingsPanel& settings() const { return *m_settings; }
    [[nodiscard]] TimelinePane& pane() const { return *m_pane; }
    [[nodiscard]] TimelineView& timeline() const;
    [[nodiscard]] BottomPanel& bottom() const { return *m_bottom; }

    /// Brings a side or bottom tab to the front, and opens its panel.
    void reveal(QWidget* tab);
    void togglePanel(QWidget& panel);
    /// Gives the bottom tabs half the height and the room of the findings, or takes it back.
    void setEnlarged(bool enlarged);

    void continueFrom(const StormPage& previous);
    void saveLayout() const;

Q_SIGNALS:
    void panelsChanged();

protected:
    bool event(QEvent* event) override;

private:
    void addTitle();
    void setTabVisible(QWidget* tab, bool visible);
    void addLogPanel();
    void restoreLayout();
    [[nodiscard]] QTabWidget& tabsWith(QWidget* tab) const;

    Session& m_session;
    QToolBar* m_toolBar;
    QTabWidget* m_sideTabs;
    SettingsPanel* m_settings;
    TimelinePane* m_pane;
    BottomPanel* m_bottom;
    QSplitter* m_columns;
    QSplitter* m_rows;
    bool m_bottomWasOpen = true;
    std::optional<QByteArray> m_usualRows; ///< While the bottom tabs are enlarged.
};

} // namespace cachestorm
