#include "ui/panels/log_panel.h"

#include "ui/session/session.h"
#include "ui/text/language.h"
#include "ui/widgets/text_column.h"

#include <QVBoxLayout>

namespace cachestorm {

LogPanel::LogPanel(Session& session) : m_session(session) {
    setObjectName("log");
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    connect(&session, &Session::runChanged, this, &LogPanel::refresh);
    refresh();
}

void LogPanel::refresh() {
    auto* column = new TextColumn(12);
    if (m_session.showsLog()) {
        for (const Message& notice : m_session.run()->notices()) {
            column->addText(toQString(notice), Role::Plain, "logNotice");
        }
        column->addText(tr("To follow other keys, use cachestorm watch with --key, --lock and "
                           "--save, and open that recording."),
                        Role::Muted);
    }
    column->rows().addStretch();
    setWidget(column);
}

} // namespace cachestorm
