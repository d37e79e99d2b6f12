#include "ui/inspector/inspector.h"

#include "ui/inspector/listing_view.h"
#include "ui/inspector/step_list.h"
#include "ui/inspector/trace_search.h"
#include "ui/inspector/trace_text.h"
#include "ui/inspector/waterfall.h"
#include "ui/text/caption.h"
#include "ui/text/language.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QLabel>
#include <QSplitter>
#include <QStackedLayout>
#include <QVBoxLayout>

#include <algorithm>
#include <utility>

namespace cachestorm {
namespace {

enum InspectorPage { NoticePage, PanesPage };

QLabel* oneLineLabel(Role role, const QString& text = {}) {
    auto* label = new ElidedLabel(role);
    label->setText(text);
    return label;
}

QWidget* inspectorPane(QLabel* title, QWidget* content) {
    auto* pane = new QWidget;
    auto* layout = new QVBoxLayout(pane);
    layout->setContentsMargins(4, 0, 4, 0);
    layout->setSpacing(4);
    title->setContentsMargins(4, 0, 0, 0);
    layout->addWidget(title);
    layout->addWidget(content, 1);
    return pane;
}

} // namespace

Inspector::Inspector(QWidget* parent)
    : QWidget(parent), m_pages(new QStackedLayout(this)),
      m_noticeTitle(plainLabel({}, Role::Heading)), m_noticeAdvice(plainLabel({}, Role::Muted)),
      m_requestsTitle(oneLineLabel(Role::Section)), m_stepsTitle(oneLineLabel(Role::Section)),
      m_waterfall(new Waterfall), m_steps(new StepList), m_code(new ListingView) {
    m_pages->addWidget(makeNotice());
    m_pages->addWidget(makePanes());
    setFocusProxy(m_waterfall);
    setTabOrder(m_waterfall, m_steps);
    setTabOrder(m_steps, m_code);

    connect(m_waterfall, &Waterfall::traceChosen, this,
            [this](std::size_t index) { guarded([this, index] { showTrace(index); }); });
    connect(m_steps, &StepList::rowChosen, this, [this](std::size_t row) {
        m_code->light(m_listing.lineOf(m_trace, row));
        Q_EMIT rowChosen(m_trace.rows[row].start);
    });
    clear();
}

QWidget* Inspector::makeNotice() {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->addStretch();
    for (QLabel* label : {m_noticeTitle, m_noticeAdvice}) {
        label->setAlignment(Qt::AlignCenter);

        layout->addWidget(label);
    }
    layout->addStretch();
    return page;
}

QWidget* Inspector::makePanes() {
    auto* panes = new QSplitter;
    panes->setChildrenCollapsible(false);
    panes->addWidget(inspectorPane(m_requestsTitle, m_waterfall));
    panes->addWidget(inspectorPane(m_stepsTitle, m_steps));
    panes->addWidget(inspectorPane(oneLineLabel(Role::Section, tr("The same in Java")), m_code));
    panes->setSizes({2400, 3900, 3700}); // Larger than any window, so they act as shares.

    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(4);
    layout->addWidget(panes, 1);
    QLabel* note = oneLineLabel(
        Role::Muted, tr("Requests that held no lock are sampled. One still under way appears "
                        "when it ends."));
    note->setContentsMargins(8, 0, 0, 0);
    layout->addWidget(note);
    return page;
}

void Inspector::showNotice(const QString& title, const QString& advice) {
    m_noticeTitle->setText(title);
    m_noticeAdvice->setText(advice);
    m_pages->setCurrentIndex(NoticePage);
    m_listed.clear();
    m_chosen.reset();
}

void Inspector::guarded(const std::function<void()>& read) {
    try {
        read();
    } catch (const Error& error) {
        showNotice(tr("These requests cannot be read"), toQString(error.message()));
    }
}

void Inspector::clear() {
    m_run.reset();
    showNotice(tr("Look inside a request"),
               tr("Click a lock bar, a mark or any moment on the timeline to see the requests "
                  "there, their Redis commands and the same logic in Java."));
}

void Inspector::inspect(std::shared_ptr<const Run> run, const Pick& pick) {
    clear();
    if (run && pick.variant < run->variants().size()) {
        m_run = std::move(run);
        m_pick = pick;
        guarded([this] { showRequests(); });
    }
}

void Inspector::refresh() {
    if (m_run && analysis().history().traces().size() != m_tracesSeen) {
        guarded([this] { showRequests(); });
    }
}

const Analysis& Inspector::analysis() const {
    return m_run->variants()[m_pick.variant];
}

void Inspector::showRequests() {
    m_tracesSeen = analysis().history().traces().size();
    std::vector<std::size_t> listed = tracesBehind(analysis(), m_pick);
    const QString moment = clockText(m_pick.at);
    if (listed.empty()) {
        showNotice(tr("No request was recorded at %1 s").arg(moment),
                   tr("Requests that held no lock are sampled. One still under way appears when "
                      "it ends."));
        return;
    }
    if (listed == m_listed) {
        return;
    }

    // The picked holder takes over when it arrives; otherwise what is being read stays.
    const History& history = analysis().history();
    const auto picked = traceAt(history, analysis().tracesOf(m_pick.request), m_pick.at);
    const bool pickedArrived = picked && std::ranges::find(m_listed, *picked) == m_listed.end();
    const std::size_t chosen =
        pickedArrived ? *picked : m_chosen.value_or(*traceAt(history, listed, m_pick.at));
    m_listed = listed;
    if (std::ranges::find(listed, chosen) == listed.end()) {
        listed.push_back(chosen);
    }

    const QString name = Caption::name(analysis().variant().name);
    const QString title = listed.size() < mostInspected ? tr("Requests at %1 s · %2")
                                                        : tr("Some requests at %1 s · %2");
    m_requestsTitle->setText(title.arg(moment, name));
    m_pages->setCurrentIndex(PanesPage);
    m_waterfall->setTraces(analysis(), listed, chosen);
    if (chosen != m_chosen) {
        showTrace(chosen);
    }
}

void Inspector::showTrace(std::size_t index) {
    const History& history = analysis().history();
    const bool first = !m_chosen;
    m_trace = {.summary = history.traces()[index], .rows = history.traceRows(index)};
    m_chosen = index;
    const TraceSummary& summary = m_trace.summary;

    m_stepsTitle->setText(QStringList{m_waterfall->currentItem()->text(0),
                                      tr("key %1").arg(raw(summary.key)), endingLabel(summary)}
                              .join(" · "));
    m_steps->setTrace(m_trace);
    m_listing = Listing(analysis().settingsAt(summary.start));
    m_code->setCode(m_listing.code());
    const Time moment = first ? m_pick.at : m_playhead.value_or(m_pick.at);
    showRow(m_trace.rows.empty() ? std::nullopt
                                 : std::optional(traceRowAt(m_trace.rows, moment).value_or(0)));
}

void Inspector::showRow(std::optional<std::size_t> row) {
    m_steps->setRow(row);
    m_code->light(row ? m_listing.lineOf(m_trace, *row) : std::nullopt);
}

void Inspector::setPlayhead(std::optional<Time> at) {
    if (std::exchange(m_playhead, at) == at) {
        return;
    }
    m_waterfall->setPlayhead(at);
    // Rows can share a moment, and the one that sent the playhead there must stay chosen.
    const auto current = m_steps->row();
    if (m_chosen && at && !(current && m_trace.rows[*current].start == *at)) {
        showRow(traceRowAt(m_trace.rows, *at));
    }
}

} // namespace cachestorm
