#pragma once

#include "ui/lessons/drill.h"
#include "ui/widgets/text_column.h"

#include <functional>

class QTreeWidget;

namespace cachestorm {

/// Every interview question with how it last went, narrowed by a search as it is typed.
class QuestionBrowser : public TextColumn {
    Q_OBJECT

public:
    /// `practise` gets the questions that the learner picked, and never none.
    QuestionBrowser(const LearnerProgress& progress, const QString& search,
                    std::function<void(const QuestionList&)> practise);

Q_SIGNALS:
    void searched(const QString& search);

private:
    void showMatches(const QString& search);
    void practiseFrom(int row);

    const LearnerProgress& m_progress;
    std::function<void(const QuestionList&)> m_practise;
    QuestionList m_matches;
    QTreeWidget* m_list;
    QPushButton* m_practiseAll = nullptr;
    QLabel* m_count = nullptr;
};

} // namespace cachestorm
