#include "ui/window/status_line.h"

#include "ui/text/caption.h"
#include "ui/text/language.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/throttle.h"

#include <QBoxLayout>

namespace cachestorm {

StatusLine::StatusLine(Session& session, const TimelineView& timeline)
    : m_session(session), m_timeline(timeline), m_activity(new ElidedLabel(Role::Plain)),
      m_serverInfo(new ElidedLabel(Role::Muted)), m_notice(new ElidedLabel(Role::Warning)) {
    m_activity->setObjectName("activity");
    m_serverInfo->setObjectName("backing");
    m_notice->setObjectName("notice");
    m_serverInfo->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_notice->setAlignment(m_serverInfo->alignment());
    // Changing text must not make the whole window lay itself out again.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(16, 0, 8, 0);
    layout->setSpacing(16);
    layout->addWidget(m_activity);
    layout->addWidget(m_serverInfo, 1);
    layout->addWidget(m_notice, 1);

    m_noticeTimer.setInterval(std::chrono::seconds(4));
    m_noticeTimer.setSingleShot(true);
    connect(&m_noticeTimer, &QTimer::timeout, this, &StatusLine::refresh);
    connect(&session, &Session::noticed, this, [this](const QString& sentence) {
        m_noticed = sentence;
        m_noticeTimer.start();
        refresh();
    });
    connect(&session, &Session::runChanged, &m_noticeTimer, &QTimer::stop);
    auto* throttle = new Throttle(this, [this] { refresh(); });
    connect(&session, &Session::runGrew, throttle, &Throttle::request);
    connect(&session.playback(), &Playback::moved, throttle, &Throttle::request);
    connect(&session.playback(), &Playback::stateChanged, this, &StatusLine::refresh);
    connect(&session, &Session::stateChanged, this, &StatusLine::refresh);
    connect(&session, &Session::serversChanged, this, &StatusLine::refresh);
    connect(&timeline, &TimelineView::followingChanged, this, &StatusLine::refresh);
    refresh();
}

void StatusLine::refresh() {
    QString notice = waiting();
    if (notice.isEmpty() && m_noticeTimer.isActive()) {
        notice = m_noticed;
    }
    if (const std::shared_ptr<const Run> run = m_session.run();
        notice.isEmpty() && run && !m_session.showsLog()) {
        // That the user stopped it is said on the left.
        const RunInfo& info = run->recording().info;
        const std::size_t first = info.interrupted && !info.historyFull ? 1 : 0;
        if (const std::vector<Message> notices = run->notices(); first < notices.size()) {
            notice = toQString(notices[first]);
        }
    }
    m_activity->setText(activity());
    m_serverInfo->setText(serverInfo());
    m_notice->setText(notice);
    m_serverInfo->setVisible(notice.isEmpty());
    m_notice->setVisible(!notice.isEmpty());
}

QString StatusLine::activity() const {
    const std::shared_ptr<const Run> run = m_session.run();
    if (const std::optional<Time> playhead = m_session.playback().playhead()) {
        return tr("Replay at %1").arg(Caption::moment(*playhead, bucketLength));
    }
    switch (m_session.state()) {
    case Session::State::Idle:
        return tr("Ready");
    case Session::State::Preparing:
        return tr("Preparing…");
    case Session::State::Running:
        return m_timeline.following()
                   ? tr("Running: %1 of %2")
                         .arg(
                             Caption::moment(run->end(), std::chrono::seconds(1)),
                             Caption::duration(run->variants().front().variant().settings.duration))
                   : tr("View paused; the storm goes on");
    case Session::State::Stopping:
        return tr("Stopping…");
    case Session::State::Failed:
        return tr("Failed");
    case Session::State::Recorded:
        return tr("A recording of %1").arg(Caption::duration(run->end()));
    case Session::State::Finished:
        break;
    }
    if (run->recording().info.interrupted) {
        return tr("Stopped after %1").arg(Caption::duration(run->end()));
    }
    if (run->verdict() == RunVerdict::NotTested) {
        return tr("Finished in %1; an event never fired").arg(Caption::duration(run->end()));
    }
    return (run->passed() ? tr("Finished in %1") : tr("Finished in %1; an expectation was missed"))
        .arg(Caption::duration(run->end()));
}

QString StatusLine::waiting() const {
    for (const Event& event : m_session.armed()) {
        const QString name = toQString(describe(event));
        if (event.step) {
            return tr("Armed: “%1” waits for a request to reach its step").arg(name);
        }
        // The others take effect at once, and are here only until the history shows it.
        if (aimsAtHolder(event)) {
            return tr("Armed: “%1” waits for the lock's next holder").arg(name);
        }
    }
    return {};
}

QString StatusLine::serverInfo() const {
    const std::shared_ptr<const Run> run = m_session.run();
    if (!m_session.hasData()) {
        return m_session.servers()->options().redisUrl.empty() ? tr("Private servers")
                                                               : tr("Your own Redis");
    }
    if (m_session.showsLog()) {
        return {};
    }
    QStringList parts;
    for (const ServerInfo& used : run->recording().info.serverInfos) {
        parts << (used.privateRedis ? tr("%1 (private)") : tr("%1 (shared)"))
                     .arg(QString::fromStdString(used.redis));
        parts << (used.privateDatabase ? QString("%1") : tr("%1 (shared)"))
                     .arg(QString::fromStdString(used.database));
    }
    parts.removeDuplicates();
    if (run->recording().info.clock == ClockKind::Virtual) {
        return (parts << tr("virtual clock")).join(" · ");
    }

    const TimeRange lately{
        m_session.live() ? std::max<Time>(run->end() - std::chrono::seconds(5), {}) : Time()};
    Duration lag{};
    for (const Analysis& variant : run->variants()) {
        lag = std::max(lag, variant.history().timings(Timing::Lag, lately).quantile(0.99));
    }
    parts << tr("lag %1 ms").arg(toMilliseconds(lag), 0, 'f', 1);
    return parts.join(" · ");
}

} // namespace cachestorm
