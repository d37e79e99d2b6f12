#include "ui/lessons/question_browser.h"

#include "ui/theme/theme.h"

#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QTreeWidget>

#include <algorithm>
#include <iterator>

namespace cachestorm {

QuestionBrowser::QuestionBrowser(const LearnerProgress& progress, const QString& search,
                                 std::function<void(const QuestionList&)> practise)
    : m_progress(progress), m_practise(std::move(practise)), m_list(new QTreeWidget) {
    auto* field = new QLineEdit(search);
    field->setObjectName("questionSearch");
    field->setPlaceholderText(tr("Search questions and answers, in English or Chinese"));
    field->setAccessibleName(field->placeholderText());
    field->setClearButtonEnabled(true);
    setFocusProxy(field);
    rows().addWidget(field);

    m_list->setObjectName("questionList");
    m_list->setAccessibleName(tr("All questions"));
    m_list->setRootIsDecorated(false);
    m_list->setHeaderLabels({tr("Interview question"), tr("Topic"), tr("Last time")});
    m_list->header()->setStretchLastSection(false);
    m_list->header()->setMinimumSectionSize(Theme::current().px(88));
    m_list->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_list->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    rows().addWidget(m_list, 1);

    m_count = addText({}, Role::Muted, "matchCount");
    m_practiseAll = addButton(tr("Practise these"), Role::Accent, "practiseMatches",
                              [this] { practiseFrom(0); });

    connect(field, &QLineEdit::textChanged, this, [this](const QString& text) {
        showMatches(text);
        Q_EMIT searched(text);
    });
    connect(field, &QLineEdit::returnPressed, this, [this] { practiseFrom(0); });
    for (const auto chosen : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(m_list, chosen, this,
                [this](QTreeWidgetItem* item) { practiseFrom(m_list->indexOfTopLevelItem(item)); });
    }
    showMatches(search);
}

void QuestionBrowser::showMatches(const QString& search) {
    m_matches = questionsMatching(search);
    m_list->clear();
    for (const InterviewQuestion* question : m_matches) {
        auto* item = new QTreeWidgetItem(m_list, {question->ask.text(), question->topic.text()});
        item->setToolTip(0, question->ask.text().toHtmlEscaped().prepend("<p>"));
        const Standing standing = m_progress.ofQuestion(question->id);
        if (standing == Standing::Known) {
            item->setText(2, tr("Knew it"));
        } else if (standing == Standing::Missed) {
            item->setText(2, tr("Missed it"));
        }
    }
    m_count->setText(m_matches.empty()
                         ? tr("No question has all of those words.")
                         : tr("Questions: %1. Click one to start there.").arg(m_matches.size()));
    m_practiseAll->setEnabled(!m_matches.empty());
}

void QuestionBrowser::practiseFrom(int row) {
    if (m_matches.empty()) {
        return;
    }
    QuestionList round;
    std::ranges::rotate_copy(m_matches, m_matches.begin() + row, std::back_inserter(round));
    m_practise(round);
}

} // namespace cachestorm
