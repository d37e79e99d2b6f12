#include "ui/explore/explore_dialog.h"

#include "ui/text/caption.h"
#include "ui/theme/theme.h"
#include "ui/widgets/controls.h"

#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace cachestorm {
namespace {

constexpr int variantRole = Qt::UserRole;
constexpr int breakRole = Qt::UserRole + 1;
constexpr Duration tablePeriod = std::chrono::milliseconds(400);

} // namespace

ExploreDialog::ExploreDialog(Session& session, QWidget* parent)
    : QDialog(parent), m_session(session), m_scenario(session.document().scenario()),
      m_file(session.document().modified() ? QString() : session.document().file()),
      m_servers({.redisProgram = session.servers()->options().redisProgram}),
      m_table(new QTreeWidget), m_status(plainLabel({}, Role::Muted)), m_progress(new QProgressBar),
      m_again(new QPushButton), m_back(new QPushButton(tr("Back to my scenario"))) {
    setObjectName("explore");
    setWindowTitle(tr("Try to break it"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(Theme::current().px(760), Theme::current().px(560));
    m_table->setObjectName("breaks");
    m_table->setRootIsDecorated(false);
    m_table->setItemsExpandable(false);
    m_table->header()->setStretchLastSection(false);
    m_status->setObjectName("exploreStatus");
    m_progress->setTextVisible(false);
    m_back->setObjectName("backToScenario");
    m_back->setEnabled(false);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    buttons->addButton(m_again, QDialogButtonBox::ActionRole);
    buttons->addButton(m_back, QDialogButtonBox::ActionRole);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(
        plainLabel(tr("A few requests are run against these settings in many orders, with up to "
                      "two faults. Click a red line to watch it happen.")));
    layout->addWidget(m_table, 1);
    layout->addWidget(m_progress);
    layout->addWidget(m_status);
    layout->addWidget(buttons);

    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_again, &QPushButton::clicked, this, [this] {
        if (m_searching) {
            m_thread.request_stop();
        } else {
            m_budget *= 3;
            start();
        }
    });
    connect(m_back, &QPushButton::clicked, this, [this] {
        m_awaited.reset();
        m_back->setEnabled(
            !(m_file.isEmpty() ? m_session.load(m_scenario) : m_session.open(m_file)));
    });
    connect(m_table, &QTreeWidget::itemPressed, this, &ExploreDialog::play);
    connect(m_table, &QTreeWidget::itemActivated, this, &ExploreDialog::play);
    connect(&session, &Session::stateChanged, this, &ExploreDialog::showFindingOnceFinished,
            Qt::QueuedConnection);
    start();
}

void ExploreDialog::start() {
    m_searching = true;
    m_again->setText(tr("Stop"));
    m_progress->setValue(0);
    m_progress->show();
    m_status->setText(toQString(progressOf({})));
    m_thread = std::jthread([this, budget = m_budget](const std::stop_token& stop) {
        search(stop, {.budget = budget});
    });
}

/// On the search's own thread, which only posts to the window's.
void ExploreDialog::search(const std::stop_token& stop, const ExploreOptions& options) {
    const auto post = [this](const Exploration& exploration) {
        QMetaObject::invokeMethod(this, [this, exploration] { showProgress(exploration); });
    };
    Duration due{};
    const std::optional<Error> failure = failureOf([&] {
        post(explore(m_scenario, m_servers, options, [&](const Exploration& soFar) {
            if (soFar.elapsed >= due) {
                due = soFar.elapsed + tablePeriod;
                post(soFar);
            }
            return !stop.stop_requested();
        }));
    });
    QMetaObject::invokeMethod(this, [this, failure] { showEnd(failure); });
}

void ExploreDialog::showProgress(Exploration exploration) {
    m_exploration = std::move(exploration);
    m_progress->setValue(
        static_cast<int>(std::min<Duration::rep>(100 * m_exploration.elapsed / m_budget, 100)));
    m_status->setText(toQString(progressOf(m_exploration)));
    fillTable();
}

void ExploreDialog::showEnd(const std::optional<Error>& failure) {
    m_searching = false;
    m_progress->hide();
    m_again->setText(tr("Search longer"));
    m_again->setEnabled(!failure && !m_exploration.finished());
    QStringList sentences;
    for (const Message& line :
         failure ? std::vector{failure->message()} : conclusionsOf(m_exploration)) {
        sentences << toQString(line);
    }
    m_status->setText(sentences.join(' '));
}

// Rows are changed in place, so the list keeps its scroll position while the search goes on.
void ExploreDialog::fillTable() {
    const Theme& theme = Theme::current();
    int used = 0;
    const auto addRow = [&](const std::vector<std::string>& cells, const QColor& colour) {
        QTreeWidgetItem* item = used < m_table->topLevelItemCount() ? m_table->topLevelItem(used)
                                                                    : new QTreeWidgetItem(m_table);
        ++used;
        for (int column = 0; column < m_table->columnCount(); ++column) {
            item->setText(column, column < std::ssize(cells) ? QString::fromStdString(cells[column])
                                                             : QString());
            item->setForeground(column, colour);
        }
        item->setTextAlignment(2, Qt::AlignRight | Qt::AlignVCenter);
        item->setFont(0, theme.font());
        item->setToolTip(1, {});
        item->setData(0, breakRole, {});
        return item;
    };
    m_table->setColumnCount(3);
    for (int index = 0; index < std::ssize(m_exploration.variants); ++index) {
        const ExploredVariant& variant = m_exploration.variants[index];
        addRow({Caption::name(variant.name).toStdString()}, theme.text)
            ->setFont(0, theme.boldFont());
        for (const ResultRow& row : resultRowsOf(variant, m_exploration.allowed)) {
            QTreeWidgetItem* item =
                addRow(row.cells, row.breakIndex ? theme.violation : theme.muted);
            if (row.breakIndex) {
                item->setData(0, variantRole, index);
                item->setData(0, breakRole, static_cast<int>(*row.breakIndex));
                const QString explanation =
                    toQString(variant.breaks[*row.breakIndex].finding.explanation);
                item->setText(1, item->text(1) + " · " + explanation);
                item->setToolTip(1, plainToolTip(explanation));
            }
        }
    }
    while (m_table->topLevelItemCount() > used) {
        delete m_table->takeTopLevelItem(used);
    }
    QStringList headings;
    for (const std::string& heading : resultHeadings()) {
        headings << QString::fromStdString(heading);
    }
    m_table->setHeaderLabels(headings);
    m_table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->header()->setSectionResizeMode(1, QHeaderView::Stretch);
}

void ExploreDialog::play(const QTreeWidgetItem* item) {
    if (!item->data(0, breakRole).isValid()) {
        return;
    }
    // A copy, as the search may report again while the session asks about unsaved edits.
    const Break found = m_exploration.variants.at(item->data(0, variantRole).toUInt())
                            .breaks.at(item->data(0, breakRole).toUInt());
    if (m_session.load(found.scenario)) {
        m_back->setEnabled(true);
        m_awaited = found.finding;
        m_session.start();
    }
}

void ExploreDialog::showFindingOnceFinished() {
    if (!m_awaited || m_session.state() != Session::State::Finished) {
        return;
    }
    const Finding awaited = *std::exchange(m_awaited, std::nullopt);
    for (const Finding& finding : m_session.run()->variants().front().findings()) {
        if (finding.kind == awaited.kind && finding.cause == awaited.cause) {
            m_session.view().showFinding(0, finding);
            return;
        }
    }
}

} // namespace cachestorm
