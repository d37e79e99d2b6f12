#include "ui/panels/fix_bar.h"

#include "ui/text/language.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QFrame>
#include <QPushButton>

namespace cachestorm {

FixBar::FixBar(Session& session)
    : m_prover(new FixProver(session, this)), m_words(plainLabel({})),
      m_compare(quietButton(tr("Compare"))), m_apply(quietButton(tr("Apply"))),
      m_tryInRealTime(quietButton(tr("Try in real time"))), m_stop(quietButton(tr("Stop"))) {
    m_words->setObjectName("fixProof");
    m_compare->setObjectName("compareFix");
    m_apply->setObjectName("applyFix");
    m_tryInRealTime->setObjectName("tryFix");
    m_compare->setToolTip(tr("Run the fix as a variant beside this one"));
    m_apply->setToolTip(tr("Change this variant's settings and run it again"));

    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {m_compare, m_apply, m_tryInRealTime, m_stop}) {
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 4, 8, 4);
    layout->setSpacing(4);
    auto* rule = new QFrame;
    rule->setFrameShape(QFrame::HLine);
    rule->setForegroundRole(QPalette::Mid);
    layout->addWidget(rule);
    layout->addWidget(m_words);
    layout->addLayout(buttons);

    connect(m_compare, &QPushButton::clicked, m_prover, &FixProver::compare);
    connect(m_apply, &QPushButton::clicked, m_prover, &FixProver::apply);
    connect(m_tryInRealTime, &QPushButton::clicked, m_prover, &FixProver::tryInRealTime);
    connect(m_stop, &QPushButton::clicked, m_prover, &FixProver::stop);
    connect(m_prover, &FixProver::changed, this, &FixBar::refresh);
    hide();
}

void FixBar::refresh() {
    using State = FixProver::State;
    const State state = m_prover->state();
    m_words->setText(toQString(m_prover->words()));
    m_apply->setEnabled(state != State::Rejected && state != State::Trying);
    m_compare->setEnabled(state != State::Trying);
    m_tryInRealTime->setVisible(state == State::Untried);
    m_stop->setVisible(state == State::Trying);
    setVisible(state != State::Idle);
}

} // namespace cachestorm
