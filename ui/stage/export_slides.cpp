#include "ui/stage/export_slides.h"

#include "ui/export/html.h"
#include "ui/export/picture.h"
#include "ui/text/caption.h"
#include "ui/text/files.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <algorithm>
#include <cassert>
#include <utility>

namespace cachestorm {
namespace {

constexpr QSizeF wideSlide{1120, 630};
constexpr QSizeF phoneSlide{390, 600};

struct Slide {
    StagePosition position;
    bool changed = false; ///< It shows the run with the lesson's change.

    bool operator==(const Slide&) const = default;
};

/// A recorded lesson's slides.
class Deck {
public:
    Deck(const RecordedLesson& recorded, Medium medium, bool hasNextLesson)
        : m_recorded(recorded), m_walkthrough(Walkthrough::of(*recorded.lesson, *recorded.run)),
          m_medium(medium), m_hasNextLesson(hasNextLesson) {
        for (std::optional position = m_walkthrough.fitted({.picture = recorded.lesson->picture});
             position; position = m_walkthrough.neighbour(*position, 1)) {
            m_slides.push_back({*position});
        }
        if (recorded.changedRun) {
            m_slides.push_back({m_slides.back().position, true});
        }
        m_inOrder = m_slides.size();
        // Reached by a click only: the other variants' code.
        for (std::size_t variant = 1;
             medium == Medium::WebPage && variant < m_walkthrough.sequences.size(); ++variant) {
            for (const LessonPart part : {LessonPart::SetUp, LessonPart::Why}) {
                m_slides.push_back({{.part = part,
                                     .picture = m_slides.front().position.picture,
                                     .variant = variant}});
            }
        }
    }

    [[nodiscard]] const std::vector<Slide>& slides() const { return m_slides; }

    [[nodiscard]] Frame frameOf(const Slide& slide, Typesetters& type, QSizeF room) const {
        return lessonFrame({.lesson = m_recorded.lesson.get(),
                            .medium = m_medium,
                            .number = m_recorded.number,
                            .hasNextLesson = m_hasNextLesson,
                            .run = m_recorded.run.get(),
                            .verdict = &m_recorded.verdict,
                            .walkthrough = &m_walkthrough,
                            .recorded = true,
                            .changedRun = slide.changed ? m_recorded.changedRun.get() : nullptr},
                           slide.position, type, room);
    }

    /// The index of the slide after it (1) or before it (-1), or the word for leaving the lesson.
    [[nodiscard]] QJsonValue beside(Slide slide, int direction) const {
        if (slide.position.part != LessonPart::Watch) {
            slide.position.variant = 0;
        }
        const int index = indexOf(slide) + direction;
        if (std::cmp_less(index, m_inOrder)) {
            return std::max(index, 0);
        }
        return m_hasNextLesson ? "next" : "contents";
    }

    /// What the page's script does for the control: a slide's index, or a word that it knows.
    [[nodiscard]] QJsonValue targetOf(const StageControl& control, const Slide& slide) const {
        using enum StageAction;
        const StageAction action = control.action;
        if (action == ShowPart || action == ShowVariant || action == ShowStep) {
            return indexOf({positionAfter(control, slide.position)});
        }
        if (action == Back || action == Forward || action == TryChange || action == NextLesson) {
            return beside(slide, action == Back ? -1 : 1);
        }
        static const std::map<StageAction, QString> words{
            {ShowLessons, "contents"}, {Choose, "choice"}, {TypeGuess, "guess"}, {Grade, "grade"}};
        return words.at(action);
    }

private:
    [[nodiscard]] int indexOf(const Slide& slide) const {
        const auto found = std::ranges::find(m_slides, slide);
        assert(found != m_slides.end());
        return static_cast<int>(found - m_slides.begin());
    }

    const RecordedLesson& m_recorded;
    Walkthrough m_walkthrough;
    Medium m_medium;
    bool m_hasNextLesson;
    std::vector<Slide> m_slides;
    std::size_t m_inOrder = 0; ///< How many of them a reader meets by going forward.
};

Picture pictureOf(Frame frame, const QString& title) {
    const QSize size = frame.size.toSize();
    return {size, title, [frame = std::move(frame)](QPainter& painter) { frame.paint(painter); }};
}

QJsonObject layoutAsJson(const Deck& deck, const Slide& slide, Typesetters& type, QSizeF room) {
    const Frame frame = deck.frameOf(slide, type, room);
    QJsonArray controls;
    for (const StageControl& control : frame.controls) {
        const QRect box = control.box.toRect();
        controls.append(
            QJsonObject{{"name", control.name},
                        {"label", control.label},
                        {"hint", control.hint},
                        {"index", static_cast<int>(control.index)},
                        {"box", QJsonArray{box.x(), box.y(), box.width(), box.height()}},
                        {"target", deck.targetOf(control, slide)}});
    }
    return {{"width", frame.size.width()},
            {"height", frame.size.height()},
            {"svg", QString::fromUtf8(pictureOf(frame, {}).svg())},
            {"text", frame.text()},
            {"controls", controls}};
}

/// The guesses that count as right: choices' indices, or numbers as a reader types them.
QJsonArray rightGuesses(const RecordedLesson& recorded) {
    const Lesson& lesson = *recorded.lesson;
    if (!recorded.verdict.settled()) {
        return {};
    }
    if (!lesson.number) {
        const auto choice = static_cast<int>(recorded.verdict.choices.front());
        return {choice, choice};
    }
    const double measured = lesson.number->in(recorded.verdict.figures) *
                            (lesson.number->unit() == MetricUnit::Ratio ? 100 : 1);
    return {measured * (1 - lesson.tolerance), measured * (1 + lesson.tolerance)};
}

/// JSON, deflated, in Base64. Drawings shrink to about a twentieth.
QString packedLesson(const RecordedLesson& recorded, bool hasNextLesson, Typesetters& type) {
    const Deck deck(recorded, Medium::WebPage, hasNextLesson);
    QJsonArray slides;
    for (const Slide& slide : deck.slides()) {
        slides.append(QJsonObject{{"wide", layoutAsJson(deck, slide, type, wideSlide)},
                                  {"phone", layoutAsJson(deck, slide, type, phoneSlide)},
                                  {"back", deck.beside(slide, -1)},
                                  {"forward", deck.beside(slide, 1)}});
    }
    const QJsonObject lesson{{"slides", slides},
                             {"rightGuesses", rightGuesses(recorded)},
                             {"right", gradeText(true)},
                             {"wrong", gradeText(false)}};
    // Qt puts the length before zlib's own stream.
    constexpr int lengthBytes = 4;
    return QString::fromLatin1(qCompress(QJsonDocument(lesson).toJson(QJsonDocument::Compact))
                                   .mid(lengthBytes)
                                   .toBase64());
}

QString titleOfSlides(std::span<const RecordedLesson> lessons) {
    return lessons.size() == 1 ? lessons.front().lesson->title.text()
                               : Caption::tr("Cache stampedes, lesson by lesson");
}

} // namespace

void checkSlidesFile(const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix != "html" && suffix != "pdf") {
        throw badInput(
            Message::tr("The name of a file of slides must end in .html or .pdf, and %1 does not.")
                .arg(path.toStdString()));
    }
}

QByteArray slidesAsHtml(std::span<const RecordedLesson> lessons) {
    Typesetters type(Theme::light());
    Html contents =
        Html::element("h1", titleOfSlides(lessons)) +
        Html::element("p",
                      Caption::tr("Predict, then step through what happened. Every picture and "
                                  "figure was recorded by CacheStorm from a run on real Redis."),
                      {{"class", "muted"}}) +
        Html::element(
            "p",
            Caption::tr(
                "Open this file in a web browser from 2023 or later, with scripts allowed."),
            {{"id", "unsupported"}, {"class", "warning"}});
    Bilingual chapter;
    for (std::size_t index = 0; index < lessons.size(); ++index) {
        const Lesson& lesson = *lessons[index].lesson;
        if (std::exchange(chapter, lesson.chapter) != lesson.chapter) {
            contents += Html::element("h2", chapter.text());
        }
        contents += Html::element(
            "a", QString("%1. %2").arg(QString::number(lessons[index].number), lesson.title.text()),
            {{"href", QString("#%1.0").arg(index)},
             {"data-lesson", packedLesson(lessons[index], index + 1 < lessons.size(), type)}});
    }
    return Html::page(titleOfSlides(lessons),
                      Html::element("nav", contents, {{"id", "contents"}}) +
                          Html::element("div", {}, {{"id", "slide"}}),
                      readWholeFile(":/export/slides.js"));
}

QByteArray slidesAsPdf(std::span<const RecordedLesson> lessons) {
    Typesetters type(Theme::light());
    std::vector<Picture> pages;
    for (const RecordedLesson& recorded : lessons) {
        const Deck deck(recorded, Medium::Paper, false);
        for (const Slide& slide : deck.slides()) {
            pages.push_back(
                pictureOf(deck.frameOf(slide, type, wideSlide), titleOfSlides(lessons)));
        }
    }
    return pdfOf(pages);
}

Message unsettledSlidesWarning() {
    return Message::tr("The slides were saved, but a run was disturbed or did not go as its lesson "
                       "describes, and its slides say so. Close other programs and export again.");
}

void exportSlides(std::span<const RecordedLesson> lessons, const QString& path) {
    checkSlidesFile(path);
    writeWholeFile(path, path.endsWith("pdf", Qt::CaseInsensitive) ? slidesAsPdf(lessons)
                                                                   : slidesAsHtml(lessons));
}

} // namespace cachestorm
