#include "ui/window/view_commands.h"

#include "ui/panels/bottom_panel.h"
#include "ui/panels/settings_panel.h"
#include "ui/session/preferences.h"
#include "ui/text/language.h"

#include <QActionGroup>
#include <QTabWidget>
#include <QToolButton>

namespace cachestorm {

ViewCommands::ViewCommands(Session& session, StormPage& page, QMenu& timelineMenu, QMenu& viewMenu)
    : Commands(session, page) {
    addZoom(timelineMenu);
    add(timelineMenu, tr("Clear the selection"), "Esc", [this] { clearMarks(); });
    timelineMenu.addSeparator();
    addTracks(*timelineMenu.addMenu(tr("Tracks")));
    addPanels(timelineMenu);
    addLooks(viewMenu);
}

void ViewCommands::addZoom(QMenu& menu) {
    TimelineView* timeline = &m_page.timeline();
    const QList<QAction*> actions{
        add(menu, tr("Zoom in"), "+; =", [timeline] { timeline->zoom(1.5); }),
        add(menu, tr("Zoom out"), "-", [timeline] { timeline->zoom(1 / 1.5); }),
        add(menu, tr("Pan left"), "Left", [timeline] { timeline->pan(-0.15); }),
        add(menu, tr("Pan right"), "Right", [timeline] { timeline->pan(0.15); }),
        add(menu, tr("Fit the whole run"), "F", [timeline] { timeline->fit(); }),
        add(menu, tr("Zoom to the selection"), "Z",
            [this] {
                if (const std::optional<TimeRange> selection = m_session.view().selection()) {
                    m_session.view().zoomTo(*selection);
                }
            }),
    };
    keepFresh([this, actions] {
        for (QAction* action : actions) {
            action->setAutoRepeat(true);
            action->setEnabled(hasData());
        }
    });
}

void ViewCommands::addTracks(QMenu& menu) {
    QAction* automatic = add(menu, tr("Those with something to show"), {},
                             [this] { m_session.view().setTracks({}); });
    automatic->setCheckable(true);
    menu.addSeparator();
    auto* tracks = new QActionGroup(this);
    tracks->setExclusive(false);
    const auto showChecked = [this, tracks] {
        std::vector<TrackKind> kinds;
        for (const QAction* track : tracks->actions()) {
            if (track->isChecked()) {
                kinds.push_back(static_cast<TrackKind>(track->data().toInt()));
            }
        }
        m_session.view().setTracks(std::move(kinds));
    };
    for (const auto& [kind, name] : {std::pair{TrackKind::Requests, tr("Requests")},
                                     {TrackKind::Database, tr("Database")},
                                     {TrackKind::Latency, tr("Latency")},
                                     {TrackKind::Lock, tr("Lock")},
                                     {TrackKind::Watchdog, tr("Watchdog")},
                                     {TrackKind::Stale, tr("Stale reads")},
                                     {TrackKind::Breaker, tr("Breaker")},
                                     {TrackKind::Servers, tr("Servers")}}) {
        QAction* track = tracks->addAction(add(menu, name, {}, showChecked));
        track->setCheckable(true);
        track->setData(static_cast<int>(kind));
    }
    connect(&menu, &QMenu::aboutToShow, this, [this, automatic, tracks] {
        const std::vector<TrackKind>& shown = m_session.view().tracks();
        automatic->setChecked(shown.empty());
        for (QAction* track : tracks->actions()) {
            track->setChecked(
                std::ranges::count(shown, static_cast<TrackKind>(track->data().toInt())) > 0);
        }
    });
}

void ViewCommands::addPanels(QMenu& menu) {
    const auto addToggle = [&](const QString& text, const QString& keys, QWidget* panel) {
        QAction* action = add(menu, text, keys, [this, panel] { m_page.togglePanel(*panel); });
        action->setCheckable(true);
        action->setChecked(!panel->isHidden());
        connect(&m_page, &StormPage::panelsChanged, action,
                [action, panel] { action->setChecked(!panel->isHidden()); });
    };
    addToggle(tr("Side panel"), "Ctrl+B", &m_page.sideTabs());
    addToggle(tr("Bottom panel"), "Ctrl+J", &m_page.bottom());
    QAction* enlarge = add(menu, tr("Enlarge the bottom tabs"), "Ctrl+Shift+J", [] {});
    enlarge->setCheckable(true);
    enlarge->setIconText(tr("Enlarge"));
    connect(enlarge, &QAction::toggled, this, [this, enlarge](bool on) {
        enlarge->setIconText(on ? tr("Shrink") : tr("Enlarge"));
        m_page.setEnlarged(on);
    });
    auto* corner = new QToolButton;
    corner->setDefaultAction(enlarge);
    corner->setFocusPolicy(Qt::TabFocus);
    setRole(corner, Role::Link);
    m_page.bottom().tabs().setCornerWidget(corner);

    add(menu, tr("All metrics"), "M", [this] { m_page.reveal(m_page.bottom().metrics()); });
    add(menu, tr("Find a setting…"), "Ctrl+F", [this] {
        m_page.reveal(&m_page.settings());
        m_page.settings().search({});
    });
}

void ViewCommands::addLooks(QMenu& menu) {
    QAction* light = add(menu, tr("Light theme"), "Ctrl+T", [] {
        setPreferredTheme(preferredTheme().isDark ? Theme::light() : Theme::dark());
        applyTheme(preferredTheme());
    });
    light->setCheckable(true);
    light->setChecked(!preferredTheme().isDark);

    ViewState* view = &m_session.view();
    QAction* present =
        add(menu, tr("Presenter mode"), "F5", [view] { view->setPresenting(!view->presenting()); });
    present->setCheckable(true);
    const auto showPresenting = [view, light, present] {
        present->setChecked(view->presenting());
        light->setEnabled(!view->presenting());
    };
    connect(view, &ViewState::presentingChanged, this, showPresenting);
    showPresenting();

    m_otherLanguage = add(menu, otherLanguageName(), "Ctrl+L", switchLanguage);
    menu.addSeparator();
}

void ViewCommands::clearMarks() {
    ViewState& view = m_session.view();
    if (!view.selection() && !view.pick() && !m_session.playback().playhead()) {
        view.setPresenting(false);
    }
    view.setSelection({});
    view.setPick({});
    m_session.playback().seek({});
}

} // namespace cachestorm
