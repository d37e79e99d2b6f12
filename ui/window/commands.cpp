#include "ui/window/commands.h"

#include <QToolBar>
#include <QToolButton>

namespace cachestorm {

Commands::Commands(Session& session, StormPage& page)
    : QObject(&page), m_session(session), m_page(page) {}

QAction* Commands::add(QMenu& menu, const QString& text, const QString& keys,
                       std::function<void()> act) {
    QAction* action = menu.addAction(text);
    if (!keys.isEmpty()) {
        action->setShortcuts(QKeySequence::listFromString(keys));
    }
    action->setAutoRepeat(false);
    connect(action, &QAction::triggered, this,
            [this, act = std::move(act)] { m_session.attempt(act); });
    return action;
}

QToolButton* Commands::addToToolBar(QAction* action) {
    m_page.toolBar().addAction(action);
    auto* button = qobject_cast<QToolButton*>(m_page.toolBar().widgetForAction(action));
    button->setFocusPolicy(Qt::TabFocus);
    return button;
}

void Commands::keepFresh(const std::function<void()>& refresh) {
    connect(&m_session, &Session::stateChanged, this, refresh);
    refresh();
}

bool Commands::hasData() const {
    return m_session.state() == Session::State::Running || m_session.hasData();
}

} // namespace cachestorm
