#include "ui/service/check_view.h"

#include "ui/export/check_report.h"
#include "ui/session/preferences.h"
#include "ui/text/language.h"
#include "ui/widgets/save_dialog.h"
#include "ui/widgets/text_column.h"

#include <QFrame>
#include <QLabel>
#include <QVBoxLayout>

namespace cachestorm {
namespace {

std::pair<QString, Role> lookOfVerdict(ProbeVerdict verdict) {
    switch (verdict) {
    case ProbeVerdict::Held:
        return {"✓", Role::Good};
    case ProbeVerdict::Broke:
        return {"✗", Role::Error};
    case ProbeVerdict::NotTried:
        break;
    }
    return {"–", Role::Muted};
}

} // namespace

CheckView::CheckView(Session& session) : m_session(session), m_state(ServiceState::of(session)) {
    connect(&m_state, &ServiceState::statusChanged, this, &CheckView::rebuild);
    rebuild();
}

void CheckView::rebuild() {
    auto* column = new TextColumn(16);
    if (const auto& status = m_state.status()) {
        addReport(*column, *status);
    } else {
        column->addText(tr("Does your own code survive?"), Role::Heading);
        column->addText(tr("CacheStorm starts your program as it is, on a private Redis, and "
                           "watches every command. The check then does each of these to it:"));
        for (const Probe probe : allOf<Probe>) {
            column->addText("• " + toQString(describe(probe)), Role::Muted);
        }
    }
    column->rows().addStretch();
    replaceContent(column);
}

void CheckView::addReport(TextColumn& column, const ServiceCheck::Status& status) {
    const CheckReport& report = status.report;
    if (status.failure) {
        column.addText(toQString(status.failure->message()), Role::ErrorBanner, "serviceFailure")
            ->setTextInteractionFlags(Qt::TextSelectableByMouse);
    } else if (!status.ended) {
        column.addText(status.progress.empty() ? tr("Starting…") : toQString(status.progress),
                       Role::Heading);
    } else if (report.interrupted) {
        column.addText(tr("Stopped before the end"), Role::Heading, "serviceResult");
    } else {
        column.addText(report.probes.empty() ? tr("The program answers, and uses this Redis.")
                                             : toQString(report.tally()),
                       Role::Heading, "serviceResult");
    }
    for (const Message& notice : report.notices) {
        column.addText(toQString(notice), Role::Plain, "serviceNotice");
    }
    for (const ProbeResult& result : report.probes) {
        column.rows().addWidget(cardOf(result));
    }
    if (status.ended && !report.probes.empty()) {
        column.addButton(tr("Export the report…"), Role::Plain, "exportCheck",
                         [this] { exportReport(); });
    }
}

QWidget* CheckView::cardOf(const ProbeResult& result) {
    auto* card = new QFrame;
    setRole(card, Role::Card);
    card->setObjectName(QString::fromStdString(nameOf(result.probe)));
    auto* column = new TextColumn;
    (new QVBoxLayout(card))->addWidget(column);
    const auto [mark, role] = lookOfVerdict(result.verdict);
    column->addText(mark + ' ' + toQString(describe(result.verdict)) + " · " + card->objectName(),
                    role, "verdict");
    column->addText(toQString(describe(result.probe)), Role::Muted);
    column->addText(toQString(result.summary));
    for (const Finding& finding : result.findings) {
        column->addSection(toQString(finding.title),
                           toQString(finding.explanation) + ' ' + toQString(finding.advice));
    }
    if (result.evidence && result.verdict != ProbeVerdict::NotTried) {
        column->addButton(tr("Show it on the timeline"), Role::Link, "evidence", [this, result] {
            const bool shown =
                m_session.loadRecorded(std::make_shared<Run>(result.evidence->recording()));
            if (shown && !result.findings.empty()) {
                m_session.view().showFinding(0, result.findings.front());
            }
        });
    }
    return card;
}

void CheckView::exportReport() {
    const CheckReport report = m_state.status()->report;
    const QString path =
        askWhereToSave(this, tr("Export the check"), {{tr("Report"), "html"}, {"JUnit", "xml"}},
                       lastUsedFolder().filePath("check"));
    if (!path.isEmpty() && m_session.attempt([&] { exportCheck(report, path); })) {
        Q_EMIT m_session.noticed(tr("Saved %1").arg(path));
    }
}

} // namespace cachestorm
