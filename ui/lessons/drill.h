#pragma once

#include "ui/lessons/progress.h"
#include "ui/library/bilingual.h"

#include <deque>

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

/// One shuffled round of questions, which ends when each has been answered well.
class Drill {
public:
    /// How many others are asked before a missed question comes back.
    static constexpr std::size_t gap = 3;

    /// Those missed last time come first, then the new ones. An empty topic is all of them.
    Drill(LearnerProgress& progress, Bilingual topic, std::uint32_t seed);

    [[nodiscard]] const Bilingual& topic() const { return m_topic; }
    /// Null once the round is over.
    [[nodiscard]] const InterviewQuestion* current() const;
    [[nodiscard]] std::size_t left() const { return m_queue.size(); }
    /// 0: only the question shows. 1: its answer too. 2: the follow-up's answer too.
    [[nodiscard]] int revealed() const { return m_revealed; }

    void reveal();
    void answer(bool known);

private:
    LearnerProgress* m_progress;
    Bilingual m_topic;
    std::deque<const InterviewQuestion*> m_queue;
    int m_revealed = 0;
};

} // namespace cachestorm
