#include "ui/tune/tune_page.h"

#include "core/tuning/conclusions.h"
#include "ui/session/preferences.h"
#include "ui/session/session.h"
#include "ui/text/caption.h"
#include "ui/text/language.h"
#include "ui/tune/export_study.h"
#include "ui/tune/study_view.h"
#include "ui/tune/tune_form.h"
#include "ui/tune/tuner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/save_dialog.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace cachestorm {
namespace {

QScrollArea* scrollingDown() {
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

} // namespace

TunePage::TunePage(Session& session)
    : m_session(session), m_tuner(Tuner::of(session)), m_view(new StudyView) {
    auto* columns = new QHBoxLayout(this);
    columns->setContentsMargins({});
    columns->setSpacing(0);
    columns->addWidget(makeSidePanel());
    auto* results = new QVBoxLayout;
    columns->addLayout(results, 1);
    m_choices = new QWidget;
    m_choices->setLayout(makeChoices());
    results->addWidget(m_choices);
    results->addWidget(m_view, 5);
    results->addWidget(makeAnswer(), 2);

    fillForm(true);
    connect(m_view, &StudyView::opened, this, &TunePage::openAsStorm);
    connect(&m_tuner, &Tuner::changed, this, &TunePage::showStudy);
    connect(&m_tuner, &Tuner::progressed, this, &TunePage::showProgress);
    if (m_tuner.study()) {
        offerChoicesFor(*m_tuner.study());
    }
    showStudy();
}

void TunePage::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    if (!m_tuner.running()) {
        fillForm(false);
    }
}

void TunePage::fillForm(bool always) {
    const std::vector<Variant>& variants = m_session.document().variants();
    QVariantMap& entries = m_tuner.entries();
    m_variant->clear();
    for (const Variant& variant : variants) {
        m_variant->addItem(tr("Start from: %1").arg(Caption::name(variant.name)),
                           QString::fromStdString(variant.name));
    }
    const auto locked = std::ranges::find_if(
        variants, [](const Variant& variant) { return variant.settings.usesLock(); });
    const int chosen = m_variant->findData(entries.value("variant"));
    m_variant->setCurrentIndex(chosen >= 0 || locked == variants.end()
                                   ? std::max(chosen, 0)
                                   : static_cast<int>(locked - variants.begin()));

    const Settings& settings = variants.at(m_variant->currentIndex()).settings;
    const QString basis = QString::fromStdString(toToml(Scenario{.shared = layerOf(settings)}));
    if (entries.value("basis") != basis) {
        entries = {{"basis", basis}, {"variant", m_variant->currentData()}};
    } else if (!always) {
        return;
    }
    m_form = new TuneForm(settings, entries);
    m_formArea->setWidget(m_form);
    m_form->ensurePolished();
    m_formArea->setFixedWidth(m_form->minimumSizeHint().width() +
                              m_formArea->verticalScrollBar()->sizeHint().width());
    connect(m_form, &TuneForm::submitted, m_search, &QPushButton::click);
}

QWidget* TunePage::makeSidePanel() {
    auto* panel = new QWidget;
    auto* column = new QVBoxLayout(panel);
    column->setContentsMargins({});
    column->setSizeConstraint(QLayout::SetMinimumSize);
    m_variant = new QComboBox;
    m_variant->setObjectName("variant");
    m_variant->setAccessibleName(tr("The variant of the open scenario to start from"));
    m_variant->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_variant, &QComboBox::activated, this, [this] {
        m_tuner.entries()["variant"] = m_variant->currentData();
        fillForm(false);
    });
    auto* head = new QVBoxLayout;
    head->setContentsMargins(16, 8, 16, 0);
    head->addWidget(m_variant);
    column->addLayout(head);
    m_formArea = scrollingDown();
    column->addWidget(m_formArea, 1);
    auto* foot = new QVBoxLayout;
    foot->setContentsMargins(16, 0, 16, 12);
    column->addLayout(foot);
    m_problem = plainLabel({}, Role::ErrorBanner);
    m_problem->setObjectName("problem");
    m_problem->hide();
    foot->addWidget(m_problem);
    m_search = new QPushButton;
    m_search->setObjectName("search");
    setRole(m_search, Role::Accent);
    connect(m_search, &QPushButton::clicked, this, [this] { attempt([this] { startOrStop(); }); });
    foot->addWidget(m_search);
    return panel;
}

QLayout* TunePage::makeChoices() {
    auto* row = new QHBoxLayout;
    row->setContentsMargins(16, 8, 16, 8);
    row->setSpacing(8);
    m_metric = new QComboBox;
    m_metric->setObjectName("metric");
    m_metric->setAccessibleName(tr("Metric"));
    for (const MetricInfo& info : metricTable()) {
        m_metric->addItem(toQString(info.label));
        m_metric->setItemData(m_metric->count() - 1, plainToolTip(toQString(info.help)),
                              Qt::ToolTipRole);
    }
    m_axes = new QComboBox;
    m_axes->setAccessibleName(tr("Settings on the axes"));
    m_axes->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    row->addWidget(new QLabel(tr("Show")));
    for (QComboBox* box : {m_metric, m_axes}) {
        connect(box, &QComboBox::activated, this, &TunePage::showChart);
        row->addWidget(box);
    }
    row->addStretch();
    m_watch = new QPushButton(tr("Watch the best"));
    connect(m_watch, &QPushButton::clicked, this,
            [this] { openAsStorm(*m_tuner.study()->recommended); });
    row->addWidget(m_watch);
    m_export = new QPushButton(tr("Export…"));
    m_export->setObjectName("export");
    connect(m_export, &QPushButton::clicked, this,
            [this] { attempt([this] { exportResults(); }); });
    row->addWidget(m_export);
    return row;
}

QWidget* TunePage::makeAnswer() {
    m_answer = new QWidget;
    auto* column = new QVBoxLayout(m_answer);
    column->setContentsMargins(16, 8, 16, 12);
    column->setSpacing(8);
    m_caption = plainLabel({}, Role::Muted);
    m_bar = new QProgressBar;
    m_bar->setRange(0, 1000);
    m_bar->setTextVisible(false);
    m_bar->setFixedHeight(4);
    m_headline = plainLabel({}, Role::Heading);
    m_headline->setObjectName("headline");
    m_details = plainLabel({});
    m_details->setAlignment(Qt::AlignTop);
    for (QLabel* label : {m_headline, m_details}) {
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    column->addWidget(m_caption);
    column->addWidget(m_bar);
    column->addWidget(m_headline);
    QScrollArea* area = scrollingDown();
    area->setWidget(m_details);
    column->addWidget(area, 1);
    return m_answer;
}

void TunePage::attempt(const std::function<void()>& action) {
    m_problem->hide();
    try {
        action();
    } catch (const Error& error) {
        m_problem->setText(toQString(error.message()));
        m_problem->show();
    }
}

void TunePage::startOrStop() {
    if (m_tuner.running()) {
        m_tuner.stop();
        return;
    }
    StudyPlan plan = planFor(m_form->question());
    const std::shared_ptr<ServerProvider> servers = m_session.servers();
    plan.jobs = defaultJobsOn(servers->options());
    chooseClock(plan, *servers);
    if (!m_session.confirmLoad(plan.heaviestLoad())) {
        return;
    }
    // A storm that runs on behind this page would take processor time from the trials.
    m_session.stop();
    offerChoicesFor({.plan = plan});
    m_tuner.start(plan, [servers, run = stormsOn(*servers, plan.clock)](
                            const Scenario& scenario, const std::stop_token& stop) {
        return run(scenario, stop);
    });
}

void TunePage::openAsStorm(const GridPoint& point) {
    if (m_session.load(m_tuner.study()->plan.scenarioAt(point))) {
        m_session.start();
    }
}

void TunePage::exportResults() {
    const std::shared_ptr<const Study> study = m_tuner.study();
    QList<FileKind> kinds{{tr("Report"), "html"},
                          {tr("Table"), "csv"},
                          {tr("Data"), "json"},
                          {tr("Picture"), "png"},
                          {tr("Vector picture"), "svg"}};
    if (study->recommended) {
        kinds += {{tr("Tuned scenario"), "toml"}, {tr("Spring Boot settings"), "properties"}};
    }
    const QString path =
        askWhereToSave(this, tr("Export the search"), kinds, lastUsedFolder().filePath("search"));
    if (!path.isEmpty()) {
        exportStudy(*study, path);
        Q_EMIT m_session.noticed(tr("Saved %1").arg(path));
    }
}

void TunePage::offerChoicesFor(const Study& study) {
    m_metric->setCurrentIndex(raw(study.chartMetric()));
    m_axes->clear();
    const std::vector<SweepAxis>& axes = study.plan.axes;
    for (int across = 0; across < std::ssize(axes); ++across) {
        for (int up = across + 1; up < std::ssize(axes); ++up) {
            m_axes->addItem(toQString(axes[across].setting->label) + " × " +
                                toQString(axes[up].setting->label),
                            QPoint(across, up));
        }
    }
    m_axes->setVisible(m_axes->count() > 1);
}

void TunePage::showChart() {
    const QPoint axes = m_axes->currentData().toPoint();
    m_view->showStudy(m_tuner.study(),
                      {static_cast<Metric>(m_metric->currentIndex()),
                       static_cast<std::size_t>(axes.x()), static_cast<std::size_t>(axes.y())});
}

void TunePage::showStudy() {
    const Study* study = m_tuner.study().get();
    const bool running = m_tuner.running();
    m_search->setText(running ? tr("Stop") : tr("Search"));
    m_form->setEnabled(!running);
    m_variant->setEnabled(!running);
    m_choices->setVisible(study != nullptr);
    m_answer->setVisible(study != nullptr);
    showChart();
    if (study == nullptr) {
        return;
    }
    m_caption->setText(m_view->chart().caption());
    m_bar->setVisible(running);
    m_watch->setEnabled(study->recommended.has_value());
    m_export->setEnabled(!running && !study->cells.empty());
    if (running) {
        showProgress();
        return;
    }
    const StudyConclusions conclusions = conclusionsOf(*study);
    QStringList paragraphs;
    for (const Message& detail : conclusions.details) {
        paragraphs << toQString(detail).replace("\n", "\n      ");
    }
    paragraphs << toQString(conclusions.effort);
    m_headline->setText(toQString(conclusions.headline));
    m_details->setText(paragraphs.join('\n'));
    if (study->failure) {
        m_problem->setText(toQString(study->failure->message()));
        m_problem->show();
    }
}

void TunePage::showProgress() {
    m_bar->setValue(
        std::min(qRound(m_tuner.shareOfBudgetUsed() * m_bar->maximum()), m_bar->maximum()));
    m_headline->setText(toQString(m_tuner.progress()));
    m_details->setText(toQString(m_tuner.estimate()));
}

} // namespace cachestorm
