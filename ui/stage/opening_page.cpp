#include "ui/stage/opening_page.h"

#include "ui/library/builtin_scenarios.h"
#include "ui/session/preferences.h"
#include "ui/stage/lesson_frame.h"
#include "ui/stage/run_picture.h"
#include "ui/text/language.h"

#include <algorithm>

namespace cachestorm {

OpeningPage::OpeningPage(Session& session) : m_session(session) {
    setObjectName("opening");
    connect(&session, &Session::runGrew, this, &OpeningPage::refresh);
    connect(&session, &Session::stateChanged, this, &OpeningPage::refresh);
    // Its words are true of the opening storm only.
    connect(&session.document(), &ScenarioDocument::changed, this, [this] {
        if (isVisible() && m_session.document().modified()) {
            Q_EMIT labWanted();
        }
    });
    // The storm starts again when it ends, but not on the user's own servers. Queued, since
    // everyone else must first hear of the end.
    connect(
        &session, &Session::stateChanged, this,
        [this] {
            const ServerOptions& servers = m_session.servers()->options();
            if (isVisible() && m_session.clock() == ClockKind::Real && servers.redisUrl.empty() &&
                servers.databaseUrl.empty() && m_session.state() == Session::State::Finished &&
                !m_session.run()->recording().info.interrupted) {
                m_session.start();
            }
        },
        Qt::QueuedConnection);
}

bool OpeningPage::load(Session& session) {
    return session.load(builtinScenario("opening"));
}

double OpeningPage::scaleFor(QSizeF room) const {
    return stageScale(room, Medium::Window);
}

Frame OpeningPage::buildFrame(Typesetters& type, QSizeF room) {
    FrameBuilder frame(type, room);
    const Theme& theme = frame.theme();
    QRectF area =
        QRectF({}, room).adjusted(frame.px(18), frame.px(14), -frame.px(18), -frame.px(58));
    const QRectF language =
        frame.button({"language", otherLanguageName(), StageAction::SwitchLanguage},
                     {area.topRight() + QPointF(0, frame.px(13)), Anchor::Right}, ButtonLook::Link);
    QRectF words = area.adjusted(0, 0, -language.width() - frame.px(40), 0);
    frame.paragraph(
        tr("Every three seconds a hot product changes and its cached copy must be rebuilt: "
           "meanwhile its readers flood the database, wait for a lock, or get the old price."),
        words, {theme.text, Type::Heading, 1.15});
    area.setTop(words.top() + frame.px(10));

    const double y = std::max(drawStorm(frame, area), area.bottom()) + frame.px(28);
    const QRectF lesson =
        frame.button({"firstLesson", tr("Start with lesson 1") + "  →", StageAction::NextLesson},
                     {{area.right(), y}, Anchor::Right}, ButtonLook::Bright);
    const QRectF lab =
        frame.button({"lab", tr("Open the full lab"), StageAction::ShowLab},
                     {{lesson.left() - frame.px(12), y}, Anchor::Right}, ButtonLook::Link);
    if (m_session.state() == Session::State::Running) {
        frame.ground().glyph(Glyph::Dot, {area.left() + frame.px(4), y}, theme.accent, frame.px(8));
        frame.line(tr("Live, on real Redis"), {area.left() + frame.px(16), y}, {theme.muted},
                   lab.left() - area.left());
    }
    return frame.finish(y + frame.px(24));
}

double OpeningPage::drawStorm(FrameBuilder& frame, const QRectF& area) const {
    const std::shared_ptr<const Run> run = m_session.run();
    const QStringList names{tr("No protection"), tr("Mutex"), tr("Logical expiry")};
    if (!m_session.hasData() || std::ssize(run->variants()) != names.size()) {
        frame.line(toQString(m_session.progress()), area.center(),
                   {frame.theme().muted, Type::Heading, 1, Anchor::Centre});
        return area.bottom();
    }
    constexpr Duration shown = std::chrono::seconds(7);
    const Time end = std::max(run->end(), shown);
    RunPicture picture{
        .run = run.get(),
        .live = m_session.live(),
        .view = {end - shown, end},
        .tracks = {TrackKind::Database, TrackKind::Lock, TrackKind::Watchdog, TrackKind::Stale},
        .figures = compareVariants(frame.theme(), *run, {.measures = {{0, Metric::DbQueries}}},
                                   figuresOf(*run))};
    const QStringList labels{tr("queries flood the database"), tr("queries, but readers wait"),
                             tr("queries, but readers get old data")};
    for (int variant = 0; variant < names.size(); ++variant) {
        picture.figures.at(variant).variant = names[variant];
        picture.figures.at(variant).label = labels[variant];
    }
    return drawRunPicture(frame, area, picture);
}

void OpeningPage::activate(const StageControl& control) {
    if (control.action == StageAction::SwitchLanguage) {
        switchLanguage();
    } else if (control.action == StageAction::ShowLab) {
        setPrefersLab(true);
        Q_EMIT labWanted();
    } else {
        setPrefersLab(false);
        Q_EMIT firstLessonWanted();
    }
}

} // namespace cachestorm
