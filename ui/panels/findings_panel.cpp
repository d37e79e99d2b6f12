#include "ui/panels/findings_panel.h"

#include "ui/panels/finding_delegate.h"
#include "ui/panels/key_chooser.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/throttle.h"

#include <QBoxLayout>
#include <QListView>
#include <QScrollBar>

namespace cachestorm {

FindingsPanel::FindingsPanel(Session& session)
    : m_session(session), m_model(new FindingsModel(this)), m_list(new QListView),
      m_title(plainLabel({}, Role::Section)), m_empty(plainLabel({}, Role::Muted)),
      m_fixBar(new FixBar(session)) {
    m_list->setObjectName("findings");
    m_list->setAccessibleName(tr("Findings"));
    m_list->setModel(m_model);
    m_list->setItemDelegate(new FindingDelegate(*m_model, m_list));
    m_list->setResizeMode(QListView::Adjust);
    m_list->setWordWrap(true);
    m_list->setFocusPolicy(Qt::TabFocus);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    m_list->setVerticalScrollMode(QListView::ScrollPerPixel);
    m_list->verticalScrollBar()->setSingleStep(16);
    m_list->viewport()->setAttribute(Qt::WA_Hover);
    m_title->setMinimumHeight(Theme::current().px(30));
    m_empty->setAlignment(Qt::AlignTop);
    m_empty->setContentsMargins(12, 4, 12, 4);

    auto* head = new QHBoxLayout;
    head->setContentsMargins(12, 2, 8, 0);
    head->addWidget(m_title, 1);
    head->addWidget(new KeyChooser(session));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(head);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_empty, 1);
    layout->addWidget(m_fixBar);

    // On the press, as rows move when one opens and the release may land on another.
    connect(m_list, &QListView::pressed, this, &FindingsPanel::showEvidence);
    connect(m_list, &QListView::activated, this, &FindingsPanel::showEvidence);
    connect(m_list->selectionModel(), &QItemSelectionModel::selectionChanged, m_list,
            &QListView::doItemsLayout);
    connect(m_model, &FindingsModel::dataChanged, m_list, &QListView::doItemsLayout);
    connect(&session, &Session::runGrew, new Throttle(this, [this] { refresh(); }),
            &Throttle::request);
    connect(&session, &Session::stateChanged, this, &FindingsPanel::refresh);
    connect(&session.view(), &ViewState::pickChanged, this, [this] {
        if (!m_session.view().pick()) {
            m_list->selectionModel()->clear();
            m_fixBar->prover().close();
        }
    });
    refresh();
}

void FindingsPanel::step(int by) {
    refresh();
    const int count = m_model->rowCount();
    if (count == 0) {
        Q_EMIT m_session.noticed(m_empty->text());
        return;
    }
    // In a live storm, what has just happened is of most interest.
    const int first = by > 0 && !m_session.live() ? 0 : count - 1;
    const QModelIndex current = m_list->currentIndex();
    const QModelIndex next =
        m_model->index(current.isValid() ? (current.row() + by + count) % count : first);
    m_list->setCurrentIndex(next);
    showEvidence(next);
}

void FindingsPanel::refresh() {
    m_model->update(m_session.run().get());
    const int count = m_model->rowCount();
    m_title->setText(count == 0 ? tr("FINDINGS") : tr("FINDINGS (%1)").arg(count));
    m_list->setVisible(count > 0);
    m_empty->setVisible(count == 0);
    if (m_session.live()) {
        m_empty->setText(tr("Nothing has gone wrong so far. Press P to pause the lock's holder."));
    } else if (m_session.hasData()) {
        m_empty->setText(tr("This run has no findings."));
    } else {
        m_empty->setText(tr("What goes wrong in a run is listed here, with its cause and fix."));
    }
}

void FindingsPanel::showEvidence(const QModelIndex& index) {
    const FindingsModel::Entry entry = m_model->entry(index);
    m_list->scrollTo(index, QListView::EnsureVisible);
    m_session.view().showFinding(entry.variant, entry.finding);
    m_fixBar->prover().open(entry.variant, entry.finding);
}

} // namespace cachestorm
