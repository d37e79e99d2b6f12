#include "ui/window/inject_commands.h"

#include "ui/session/injections.h"
#include "ui/widgets/controls.h"
#include "ui/window/inject_dialog.h"

#include <QActionGroup>
#include <QToolBar>
#include <QToolButton>

namespace cachestorm {

InjectCommands::InjectCommands(Session& session, StormPage& page, QMenu& menu)
    : Commands(session, page) {
    QLabel* caption = plainLabel(tr("Inject"), Role::Muted);
    caption->setWordWrap(false);
    caption->setContentsMargins(12, 0, 2, 0);
    page.toolBar().addWidget(caption);
    menu.setToolTipsVisible(true);

    auto* whileRunning = new QActionGroup(this);
    whileRunning->setExclusive(false);
    for (const ManualEvent& injection : ManualEvent::all()) {
        QAction* action = add(menu, injection.label, injection.key, [this, injection] {
            m_session.inject(injection.sizedFor(latestSettings(*m_session.run())));
            showArmed();
        });
        action->setToolTip(injection.help);
        whileRunning->addAction(action);
        if (!injection.button.isEmpty()) {
            action->setIconText(injection.button + "  " + injection.key);
            m_buttons.emplace_back(injection.event.kind, addToToolBar(action));
        }
    }
    menu.insertSeparator(menu.actions().at(std::ssize(m_buttons)));
    menu.addSeparator();
    whileRunning->addAction(
        add(menu, tr("Inject with options…"), "I", [this] { injectWithOptions(); }));

    connect(&session, &Session::runGrew, this, &InjectCommands::showArmed);
    keepFresh([this, whileRunning] {
        whileRunning->setEnabled(m_session.state() == Session::State::Running);
        showArmed();
    });
}

void InjectCommands::injectWithOptions() {
    InjectDialog dialog(m_session.run(), &m_page);
    if (dialog.exec() == QDialog::Accepted) {
        m_session.inject(dialog.chosenEvent(), dialog.chosenVariant());
    }
}

void InjectCommands::showArmed() {
    const std::vector<Event> armed = m_session.armed();
    for (const auto& [action, button] : m_buttons) {
        const bool waits = std::ranges::count(armed, action, &Event::kind) > 0;
        if (button->property("armed").toBool() != waits) {
            button->setProperty("armed", waits);
            setRole(button, waits ? Role::Warning : Role::Plain);
        }
    }
}

} // namespace cachestorm
