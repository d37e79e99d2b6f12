#include "ui/window/empty_view.h"

#include "ui/text/caption.h"
#include "ui/text/language.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>

namespace cachestorm {

EmptyView::EmptyView(Session& session)
    : m_session(session), m_heading(plainLabel({}, Role::Heading)),
      m_detail(plainLabel({}, Role::Muted)), m_busy(new QProgressBar),
      m_run(quietButton({}, Role::Accent)), m_open(quietButton(tr("Open…"))) {
    m_heading->setAlignment(Qt::AlignCenter);
    m_detail->setAlignment(Qt::AlignCenter);
    m_busy->setRange(0, 0);
    m_busy->setFixedSize(240, 6);
    m_busy->setTextVisible(false);

    auto* buttons = new QHBoxLayout;
    buttons->addStretch();
    buttons->addWidget(m_run);
    buttons->addWidget(m_open);
    buttons->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(12);
    layout->addStretch();
    layout->addWidget(m_heading);
    layout->addWidget(m_detail);
    layout->addWidget(m_busy, 0, Qt::AlignHCenter);
    layout->addLayout(buttons);
    layout->addStretch();

    connect(m_run, &QPushButton::clicked, &session, &Session::start);
    connect(m_open, &QPushButton::clicked, this, &EmptyView::openRequested);
    connect(&session, &Session::stateChanged, this, &EmptyView::refresh);
    connect(&session.document(), &ScenarioDocument::changed, this, &EmptyView::refresh);
    connect(&session, &Session::runGrew, this, [this] {
        if (m_session.state() == Session::State::Preparing) {
            refresh();
        }
    });
    refresh();
}

void EmptyView::paintEvent(QPaintEvent* /*event*/) {
    QPainter(this).fillRect(rect(), Theme::current().plot);
}

void EmptyView::refresh() {
    const bool live = m_session.live();
    const bool failed = m_session.state() == Session::State::Failed;
    m_busy->setVisible(live);
    m_open->setVisible(!live);
    m_run->setVisible(!live);
    m_run->setText(failed ? tr("Try again") : tr("Run the storm"));
    if (live) {
        m_heading->setText(tr("Preparing the storm"));
        m_detail->setText(toQString(m_session.progress()));
    } else if (failed) {
        m_heading->setText(tr("The storm could not start"));
        m_detail->setText(
            tr("You can still edit the scenario, or open a recording and replay it."));
    } else {
        const ScenarioDocument& document = m_session.document();
        QStringList parts;
        for (const Variant& variant : document.variants()) {
            parts << QString::fromStdString(variant.name);
        }
        parts << Caption::duration(document.variants().front().settings.duration);
        m_heading->setText(document.title());
        m_detail->setText(parts.join(" · "));
    }
}

} // namespace cachestorm
