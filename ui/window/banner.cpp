#include "ui/window/banner.h"

#include "ui/text/language.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/throttle.h"

#include <QBoxLayout>
#include <QPushButton>

namespace cachestorm {

Banner::Banner(Session& session, QWidget* parent)
    : QFrame(parent), m_session(session), m_text(plainLabel({})),
      m_again(quietButton(tr("Run again"))) {
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setFocusPolicy(Qt::NoFocus);
    QPushButton* close = quietButton(tr("Dismiss"));
    close->setObjectName("dismiss");
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 4, 8, 4);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_again);
    layout->addWidget(close);

    connect(m_again, &QPushButton::clicked, &session, &Session::start);
    connect(close, &QPushButton::clicked, this, &Banner::dismiss);
    connect(&session, &Session::runChanged, this, [this] { m_disturbanceDismissed = false; });
    connect(&session, &Session::problemChanged, this, &Banner::refresh);
    connect(&session, &Session::stateChanged, this, &Banner::refresh);
    connect(&session, &Session::runGrew, new Throttle(this, [this] { refresh(); }),
            &Throttle::request);
    refresh();
}

void Banner::setWarnsOfDisturbance(bool warns) {
    m_warnsOfDisturbance = warns;
    refresh();
}

void Banner::refresh() {
    const bool problem = !m_session.problem().empty();
    QString text;
    if (problem) {
        text = toQString(m_session.problem());
    } else if (m_warnsOfDisturbance && !m_disturbanceDismissed && m_session.run() &&
               m_session.run()->disturbed()) {
        text = tr("This machine fell behind during the run, so its timings cannot be trusted. "
                  "Close other programs or lower the rate, and run it again.");
    }
    if (text != m_text->text()) {
        m_text->setText(text);
        setRole(this, problem ? Role::ErrorBanner : Role::WarningBanner);
    }
    m_again->setVisible(!problem || m_session.state() == Session::State::Failed);
    setVisible(!text.isEmpty());
}

void Banner::dismiss() {
    m_disturbanceDismissed |= m_session.problem().empty();
    m_session.setProblem({});
}

} // namespace cachestorm
