#include "ui/window/storm_page.h"

#include "ui/panels/bottom_panel.h"
#include "ui/panels/findings_panel.h"
#include "ui/panels/log_panel.h"
#include "ui/panels/settings_panel.h"
#include "ui/widgets/controls.h"
#include "ui/window/timeline_pane.h"

#include <QBoxLayout>
#include <QEvent>
#include <QSettings>
#include <QTabWidget>
#include <QToolBar>

namespace cachestorm {

StormPage::StormPage(Session& session)
    : m_session(session), m_toolBar(new QToolBar), m_sideTabs(new QTabWidget),
      m_settings(new SettingsPanel(session)), m_pane(new TimelinePane(session)),
      m_bottom(new BottomPanel(session)), m_columns(new QSplitter(Qt::Horizontal)),
      m_rows(new QSplitter(Qt::Vertical)) {
    addTitle();
    m_sideTabs->setObjectName("sideTabs");
    m_sideTabs->addTab(m_settings, tr("Settings"));
    addLogPanel();

    m_rows->addWidget(m_pane);
    m_rows->addWidget(m_bottom);
    m_rows->setChildrenCollapsible(false);
    m_columns->addWidget(m_sideTabs);
    m_columns->addWidget(m_rows);
    m_columns->setChildrenCollapsible(false);
    m_columns->setStretchFactor(1, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_toolBar);
    layout->addWidget(m_columns, 1);
    restoreLayout();

    // The window's single-letter keys work wherever the focus is, except in a field.
    setFocusProxy(m_pane);
    connect(m_settings, &SettingsPanel::left, m_pane, qOverload<>(&QWidget::setFocus));
    connect(&timeline(), &TimelineView::scorecardClicked, this,
            [this] { reveal(m_bottom->metrics()); });
    connect(m_bottom, &BottomPanel::sequenceShown, this, [this] {
        if (const int wanted = m_rows->height() * 45 / 100; m_bottom->height() < wanted) {
            m_rows->setSizes({m_rows->height() - wanted, wanted});
        }
    });
    connect(&session.view(), &ViewState::presentingChanged, this, [this] {
        const bool presenting = m_session.view().presenting();
        if (presenting) {
            m_bottomWasOpen = !m_bottom->isHidden();
        }
        m_bottom->setVisible(!presenting && m_bottomWasOpen);
        Q_EMIT panelsChanged();
    });
}

TimelineView& StormPage::timeline() const {
    return m_pane->timeline();
}

bool StormPage::event(QEvent* event) {
    if (event->type() == QEvent::Polish || event->type() == QEvent::StyleChange) {
        m_sideTabs->setMinimumWidth(Theme::current().px(272));
    }
    return QWidget::event(event);
}

void StormPage::addLogPanel() {
    auto* log = new LogPanel(m_session);
    m_sideTabs->addTab(log, tr("About this log"));
    const auto choose = [this, log] {
        const bool showsLog = m_session.showsLog();
        QWidget* const shown = showsLog ? log : static_cast<QWidget*>(m_settings);
        QWidget* const hidden = showsLog ? static_cast<QWidget*>(m_settings) : log;
        if (m_sideTabs->isTabVisible(m_sideTabs->indexOf(hidden))) {
            setTabVisible(shown, true);
            m_sideTabs->setCurrentWidget(shown);
            setTabVisible(hidden, false);
        }
    };
    connect(&m_session, &Session::runChanged, log, choose);
    choose();
}

void StormPage::addTitle() {
    auto* title = new ElidedLabel(Role::Heading);
    title->setObjectName("title");
    title->setContentsMargins(4, 0, 8, 0);
    title->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_toolBar->addWidget(title);
    const auto showTitle = [this, title] {
        title->setText(m_session.showsLog() ? QString::fromStdString(m_session.run()->name())
                                            : m_session.document().title());
    };
    connect(&m_session.document(), &ScenarioDocument::changed, title, showTitle);
    connect(&m_session, &Session::runChanged, title, showTitle);
    showTitle();
}

QTabWidget& StormPage::tabsWith(QWidget* tab) const {
    return m_sideTabs->indexOf(tab) >= 0 ? *m_sideTabs : m_bottom->tabs();
}

void StormPage::reveal(QWidget* tab) {
    QTabWidget& tabs = tabsWith(tab);
    setTabVisible(tab, true);
    tabs.setCurrentWidget(tab);
    if (&tabs == m_sideTabs) {
        m_sideTabs->show();
    } else {
        m_bottom->show();
    }
    Q_EMIT panelsChanged();
}

void StormPage::setTabVisible(QWidget* tab, bool visible) {
    QTabWidget& tabs = tabsWith(tab);
    tabs.setTabVisible(tabs.indexOf(tab), visible);
}

void StormPage::togglePanel(QWidget& panel) {
    panel.setVisible(panel.isHidden());
    Q_EMIT panelsChanged();
}

void StormPage::setEnlarged(bool enlarged) {
    m_bottom->findings().setHidden(enlarged);
    if (enlarged) {
        m_usualRows = m_rows->saveState();
        reveal(m_bottom->tabs().currentWidget());
        m_rows->setSizes({5000, 5000});
    } else {
        m_rows->restoreState(*std::exchange(m_usualRows, std::nullopt));
    }
}

void StormPage::continueFrom(const StormPage& previous) {
    m_sideTabs->setCurrentIndex(previous.m_sideTabs->currentIndex());
    m_bottom->tabs().setCurrentIndex(previous.m_bottom->tabs().currentIndex());
    m_bottom->setHidden(previous.m_bottom->isHidden());
    m_bottomWasOpen = previous.m_bottomWasOpen;
    if (m_session.run()) {
        timeline().showRange(previous.timeline().visibleRange());
        timeline().setFollowing(previous.timeline().following());
    }
    Q_EMIT panelsChanged();
}

void StormPage::saveLayout() const {
    QSettings saved;
    saved.beginGroup("window");
    saved.setValue("columns", m_columns->saveState());
    saved.setValue("rows", m_usualRows.value_or(m_rows->saveState()));
    saved.setValue("bottom", m_bottom->saveState());
    saved.setValue("sideOpen", !m_sideTabs->isHidden());
    saved.setValue("bottomOpen",
                   m_session.view().presenting() ? m_bottomWasOpen : !m_bottom->isHidden());
}

void StormPage::restoreLayout() {
    QSettings saved;
    saved.beginGroup("window");
    m_columns->setSizes({280, 1000});
    m_rows->setSizes({7400, 2600});
    m_columns->restoreState(saved.value("columns").toByteArray());
    m_rows->restoreState(saved.value("rows").toByteArray());
    m_bottom->restoreState(saved.value("bottom").toByteArray());
    m_sideTabs->setVisible(saved.value("sideOpen", true).toBool());
    m_bottom->setVisible(saved.value("bottomOpen", true).toBool());
}

} // namespace cachestorm
