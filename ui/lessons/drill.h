#pragma once

#include "ui/lessons/progress.h"
#include "ui/library/bilingual.h"

#include <deque>
#include <optional>
#include <set>
#include <vector>

namespace cachestorm {

struct InterviewQuestion {
    QString id;
    QString lesson; ///< The id of the one that proves it; may be empty.
    Bilingual topic;
    Bilingual ask;
    Bilingual answer;
    Bilingual wrong; ///< A common wrong answer; may be empty.
    Bilingual followUp;
    Bilingual followUpAnswer;
};

/// The built-in questions, topic by topic.
const std::vector<InterviewQuestion>& interviewQuestions();

using QuestionList = std::vector<const InterviewQuestion*>;

/// Those that hold every word of `search`, in either language and in any part.
QuestionList questionsMatching(const QString& search);
/// The ten to know if there is time for no more, in an order in which each leads to the next.
QuestionList tenForTomorrow();

/// One round of questions, which ends when each has been answered well.
class Drill {
public:
    /// How many others are asked before a missed question comes back.
    static constexpr std::size_t gap = 3;

    /// Shuffled. Those missed last time come first, then the new ones. An empty topic is all of
    /// them.
    Drill(LearnerProgress& progress, const Bilingual& topic, std::uint32_t seed);
    /// These, in this order.
    Drill(LearnerProgress& progress, const QuestionList& questions);

    /// Nothing for a round of chosen questions.
    [[nodiscard]] const std::optional<Bilingual>& topic() const { return m_topic; }
    /// Null once the round is over.
    [[nodiscard]] const InterviewQuestion* current() const;
    [[nodiscard]] std::size_t left() const { return m_queue.size(); }
    /// 0: only the question shows. 1: its answer too. 2: the follow-up's answer too.
    [[nodiscard]] int revealed() const { return m_revealed; }

    /// How many different questions have been answered in this round.
    [[nodiscard]] std::size_t asked() const { return m_asked.size(); }
    /// Those missed at least once in this round, even if they were known later.
    [[nodiscard]] const QuestionList& missed() const { return m_missed; }

    void reveal();
    void answer(bool known);
    /// Drops the questions that are left.
    void end();

private:
    LearnerProgress* m_progress;
    std::optional<Bilingual> m_topic;
    std::set<const InterviewQuestion*> m_asked;
    QuestionList m_missed;
    std::deque<const InterviewQuestion*> m_queue;
    int m_revealed = 0;
};

} // namespace cachestorm
