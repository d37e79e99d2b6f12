#include "ui/lessons/drill.h"

#include "ui/library/data_file.h"

#include <QDir>
#include <QFileInfo>

#include <algorithm>
#include <cassert>
#include <random>

namespace cachestorm {
namespace {

std::vector<InterviewQuestion> readInterviewQuestions() {
    std::vector<InterviewQuestion> questions;
    for (const QFileInfo& entry : QDir(":/practice").entryInfoList(QDir::Files, QDir::Name)) {
        const DataNode file = DataNode::read(entry.filePath());
        for (const DataNode& node : file.list("question")) {
            node.allowOnly(
                {"id", "lesson", "ask", "answer", "wrong", "follow_up", "follow_up_answer"});
            const DataNode* lesson = node.find("lesson");
            questions.push_back(
                {.id = QString::fromStdString(node.at("id").string()),
                 .lesson = lesson == nullptr ? QString() : QString::fromStdString(lesson->string()),
                 .topic = file.at("topic").text(),
                 .ask = node.at("ask").text(),
                 .answer = node.at("answer").text(),
                 .wrong = node.optionalText("wrong"),
                 .followUp = node.at("follow_up").text(),
                 .followUpAnswer = node.at("follow_up_answer").text()});
        }
    }
    return questions;
}

} // namespace

const std::vector<InterviewQuestion>& interviewQuestions() {
    static const std::vector<InterviewQuestion> questions = readInterviewQuestions();
    return questions;
}

QuestionList questionsMatching(const QString& search) {
    const QStringList words = search.simplified().split(' ', Qt::SkipEmptyParts);
    QuestionList found;
    for (const InterviewQuestion& question : interviewQuestions()) {
        QStringList parts;
        for (const Bilingual& part : {question.topic, question.ask, question.answer, question.wrong,
                                      question.followUp, question.followUpAnswer}) {
            parts << part.en << part.zh;
        }
        const QString text = parts.join('\n');
        if (std::ranges::all_of(words, [&](const QString& word) {
                return text.contains(word, Qt::CaseInsensitive);
            })) {
            found.push_back(&question);
        }
    }
    return found;
}

QuestionList tenForTomorrow() {
    QuestionList ten;
    for (const char* id :
         {"three-problems", "penetration", "mutex-or-logical", "set-nx-px", "wrong-delete",
          "watchdog", "failover", "delete-or-update", "lock-and-consistency", "persistence"}) {
        const auto found =
            std::ranges::find(interviewQuestions(), QString(id), &InterviewQuestion::id);
        assert(found != interviewQuestions().end());
        ten.push_back(&*found);
    }
    return ten;
}

Drill::Drill(LearnerProgress& progress, const QuestionList& questions)
    : m_progress(&progress), m_queue(questions.begin(), questions.end()) {}

Drill::Drill(LearnerProgress& progress, const Bilingual& topic, std::uint32_t seed)
    : m_progress(&progress), m_topic(topic) {
    for (const InterviewQuestion& question : interviewQuestions()) {
        if (topic.empty() || question.topic == topic) {
            m_queue.push_back(&question);
        }
    }
    std::ranges::shuffle(m_queue, std::mt19937(seed));
    std::ranges::stable_sort(m_queue, {}, [&](const InterviewQuestion* question) {
        const Standing standing = progress.ofQuestion(question->id);
        return standing == Standing::Missed ? -1 : int{raw(standing)};
    });
}

const InterviewQuestion* Drill::current() const {
    return m_queue.empty() ? nullptr : m_queue.front();
}

void Drill::reveal() {
    m_revealed = std::min(m_revealed + 1, 2);
}

void Drill::answer(bool known) {
    const InterviewQuestion* question = current();
    if (question == nullptr) {
        return;
    }
    m_queue.pop_front();
    m_revealed = 0;
    m_progress->noteQuestion(question->id, known ? Standing::Known : Standing::Missed);
    m_asked.insert(question);
    if (!known) {
        if (std::ranges::count(m_missed, question) == 0) {
            m_missed.push_back(question);
        }
        const auto place = static_cast<std::ptrdiff_t>(std::min(gap, m_queue.size()));
        m_queue.insert(m_queue.begin() + place, question);
    }
}

void Drill::end() {
    m_queue.clear();
    m_revealed = 0;
}

} // namespace cachestorm
