#include "ui/window/run_commands.h"

#include "ui/explore/explore_dialog.h"
#include "ui/panels/bottom_panel.h"
#include "ui/panels/findings_panel.h"
#include "ui/theme/theme.h"
#include "ui/window/timeline_pane.h"

#include <QActionGroup>
#include <QToolButton>

namespace cachestorm {
namespace {

constexpr std::array replaySpeeds{0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 5.0, 10.0};

} // namespace

RunCommands::RunCommands(Session& session, StormPage& page, QMenu& menu) : Commands(session, page) {
    m_run = add(menu, {}, "Ctrl+R",
                [this] { m_session.stoppable() ? m_session.stop() : m_session.start(); });
    add(menu, tr("Restart"), "Ctrl+Shift+R", [this] { m_session.start(); });
    addClocks(menu);
    m_pin = add(menu, tr("Pin this run beside the next"), "Ctrl+P", [this] {
        m_session.setPinned(!m_session.pinned());
        if (m_session.pinned()) {
            Q_EMIT m_session.noticed(tr("Pinned. Change something and run again to compare."));
        }
    });
    m_pin->setCheckable(true);
    QAction* tryToBreak = add(menu, tr("Try to break it"), "Ctrl+Shift+B", [this] {
        if (auto* earlier = m_page.findChild<ExploreDialog*>()) {
            earlier->close();
        }
        (new ExploreDialog(m_session, &m_page))->show();
    });
    menu.addSeparator();
    m_pause = add(menu, {}, "Space", [this] { pauseOrPlay(); });
    m_follow = add(menu, tr("Follow live"), "End", [this] { m_page.pane().followLive(); });
    m_needingData << m_pause << add(menu, tr("Replay from the start"), "Home", [this] {
        m_session.playback().seek(Time::zero());
        m_session.playback().play();
    });
    addSpeeds(menu);
    menu.addSeparator();
    addSteps(menu);

    QToolButton* run = addToToolBar(m_run);
    setRole(run, Role::Accent);
    // Their text changes, and the buttons beside them should not move when it does.
    run->setMinimumWidth(80);
    addToToolBar(m_clocks->menuAction())->setPopupMode(QToolButton::InstantPopup);
    addToToolBar(m_pause)->setMinimumWidth(100);
    QToolButton* speed = addToToolBar(m_speeds->menuAction());
    speed->setPopupMode(QToolButton::InstantPopup);
    addToToolBar(m_nextFinding);
    addToToolBar(tryToBreak);

    connect(&session.playback(), &Playback::stateChanged, this, &RunCommands::refresh);
    connect(&session.playback(), &Playback::moved, this, &RunCommands::refresh);
    connect(&session, &Session::pinnedChanged, this, &RunCommands::refresh);
    connect(&session.document(), &ScenarioDocument::changed, this, &RunCommands::refresh);
    connect(&page.timeline(), &TimelineView::followingChanged, this, &RunCommands::refresh);
    keepFresh([this] { refresh(); });
}

void RunCommands::addClocks(QMenu& menu) {
    m_clocks = menu.addMenu(tr("Clock"));
    m_clocks->menuAction()->setToolTip(tr("Fast-forward runs real Redis on a virtual clock: many "
                                          "times faster, and the same every time"));
    auto* group = new QActionGroup(this);
    for (const ClockKind clock : allOf<ClockKind>) {
        QAction* action =
            add(*m_clocks, clock == ClockKind::Real ? tr("Real time") : tr("Fast-forward"), {},
                [this, clock] {
                    m_session.setClock(clock);
                    refresh();
                });
        action->setData(raw(clock));
        action->setCheckable(true);
        group->addAction(action);
    }
}

void RunCommands::addSpeeds(QMenu& menu) {
    m_speeds = menu.addMenu(tr("Replay speed"));
    m_speeds->menuAction()->setToolTip(tr("Replays what is in view, or selected, at this speed"));
    auto* group = new QActionGroup(this);
    group->setExclusionPolicy(QActionGroup::ExclusionPolicy::ExclusiveOptional);
    for (const double speed : replaySpeeds) {
        QAction* action = add(*m_speeds, QString("%1×").arg(speed), {}, [this, speed] {
            m_session.playback().setSpeed(speed);
            play();
        });
        action->setData(speed);
        action->setCheckable(true);
        group->addAction(action);
    }
    m_needingData << m_speeds->menuAction();
    add(menu, tr("Slower"), "[", [this] { stepSpeed(-1); });
    add(menu, tr("Faster"), "]", [this] { stepSpeed(1); });
}

void RunCommands::addSteps(QMenu& menu) {
    m_nextFinding =
        add(menu, tr("Next finding"), "N", [this] { m_page.bottom().findings().step(1); });
    m_needingData << m_nextFinding
                  << add(menu, tr("Previous finding"), "Shift+N",
                         [this] { m_page.bottom().findings().step(-1); })
                  << add(menu, tr("Next event"), ".", [this] { stepTo(Towards::End); })
                  << add(menu, tr("Previous event"), ",", [this] { stepTo(Towards::Start); });
}

void RunCommands::refresh() {
    const bool live = m_session.live();
    const Playback& playback = m_session.playback();
    m_run->setEnabled(!m_session.showsLog());
    m_run->setText(m_session.stoppable() ? tr("Stop") : tr("Run"));
    m_run->setIconText((m_session.stoppable() ? "■  " : "▶  ") + m_run->text());
    if (playback.playing()) {
        m_pause->setText(tr("Pause"));
    } else if (playback.playhead()) {
        m_pause->setText(tr("Play"));
    } else if (!live) {
        m_pause->setText(tr("Replay"));
    } else {
        m_pause->setText(m_page.timeline().following() ? tr("Pause view") : tr("Resume view"));
    }
    for (QAction* clock : m_clocks->actions()) {
        if (clock->data() == raw(m_session.clock())) {
            clock->setChecked(true);
            m_clocks->menuAction()->setIconText(clock->text());
        }
    }
    m_speeds->menuAction()->setIconText(tr("Speed %1×").arg(playback.speed()));
    for (QAction* speed : m_speeds->actions()) {
        speed->setChecked(speed->data() == playback.speed());
    }
    for (QAction* action : m_needingData) {
        action->setEnabled(hasData());
    }
    m_follow->setText(live ? tr("Follow live") : tr("Leave the replay"));
    m_follow->setEnabled(live || playback.playhead());
    m_pin->setEnabled(hasData() || m_session.pinned());
    m_pin->setChecked(m_session.pinned() != nullptr);
}

void RunCommands::pauseOrPlay() {
    Playback& playback = m_session.playback();
    if (playback.playing()) {
        playback.pause();
    } else if (playback.playhead() || !m_session.live()) {
        play();
    } else if (m_page.timeline().following()) {
        m_page.timeline().setFollowing(false);
    } else {
        m_page.pane().followLive();
    }
}

void RunCommands::play() {
    Playback& playback = m_session.playback();
    if (const std::optional<TimeRange> selection = m_session.view().selection()) {
        playback.play(*selection);
        return;
    }
    if (!playback.playhead()) {
        playback.seek(m_page.timeline().visibleRange().from);
    }
    playback.play();
}

void RunCommands::stepSpeed(int by) {
    Playback& playback = m_session.playback();
    const auto current =
        std::ranges::lower_bound(replaySpeeds, playback.speed()) - replaySpeeds.begin();
    playback.setSpeed(replaySpeeds.at(static_cast<std::size_t>(
        std::clamp<std::ptrdiff_t>(current + by, 0, std::ssize(replaySpeeds) - 1))));
}

void RunCommands::stepTo(Towards direction) {
    const Run& run = *m_session.run();
    const TimeRange visible = m_page.timeline().visibleRange();
    const Time from = m_session.playback().playhead().value_or(
        direction == Towards::End ? visible.from : std::min(visible.to, run.end()));
    if (const std::optional<Time> moment =
            nextMoment(run, m_session.view().key(), from, direction)) {
        m_session.playback().seek(moment);
    } else {
        Q_EMIT m_session.noticed(tr("There are no more events that way."));
    }
}

} // namespace cachestorm
