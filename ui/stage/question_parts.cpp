// The parts before the run, which give nothing away.

#include "ui/stage/lesson_parts.h"
#include "ui/stage/set_up_picture.h"
#include "ui/text/caption.h"

#include <algorithm>

namespace cachestorm {
namespace {

void drawChoices(const LessonDrawing& drawing, QRectF& column) {
    FrameBuilder& frame = drawing.frame;
    const Theme& theme = frame.theme();
    const double indent = frame.px(48);
    for (std::size_t index = 0; index < drawing.lesson.choices.size(); ++index) {
        const QString& text = drawing.lesson.choices[index].text.text();
        const double padding = frame.px(9 * drawing.proseZoom);
        QRectF words = column.adjusted(indent, padding, -frame.px(12), 0);
        frame.paragraph(text, words, {theme.text, Type::Body, drawing.proseZoom});
        const QRectF box = takeTop(column, words.top() + padding - column.top(), frame.px(8));
        const bool chosen = drawing.content.guess == static_cast<double>(index);
        frame.panel(box, chosen);
        frame.line(QChar('A' + static_cast<int>(index)),
                   {box.left() + (indent / 2), box.center().y()},
                   {chosen ? theme.accent : theme.muted, Type::Heading, 1, Anchor::Centre});
        if (drawing.content.mayGuess) {
            frame.control({QString("choice%1").arg(index), text, StageAction::Choose, index, box});
        }
    }
}

QString guessHint(const Measure& measure) {
    switch (measure.unit()) {
    case MetricUnit::Milliseconds:
        return Caption::tr("A time, as 250 ms");
    case MetricUnit::Ratio:
        return Caption::tr("A share, as 25%");
    case MetricUnit::Count:
    case MetricUnit::PerSecond:
        break;
    }
    return Caption::tr("A number");
}

void drawGuessField(const LessonDrawing& drawing, QRectF& column) {
    FrameBuilder& frame = drawing.frame;
    const StageContent& content = drawing.content;
    const Measure& measure = *drawing.lesson.number;
    QRectF box = takeTop(column, frame.px(60), frame.px(8));
    box.setWidth(std::min(box.width(), frame.px(300)));
    frame.panel(box, content.mayGuess);
    if (content.mayGuess && content.medium != Medium::Paper) {
        frame.control({"guess", drawing.lesson.question.text(), StageAction::TypeGuess, 0,
                       box.adjusted(frame.px(14), frame.px(6), -frame.px(14), -frame.px(6)),
                       content.typedGuess, guessHint(measure)});
    } else {
        frame.line(content.guess ? measure.format(*content.guess) : "?", box.center(),
                   {frame.theme().text, Type::Figure, 1, Anchor::Centre});
    }
    const double tolerance = drawing.lesson.tolerance;
    frame.paragraph(tolerance > 0
                        ? Caption::tr("Within %1 counts as right.").arg(Caption::percent(tolerance))
                        : Caption::tr("Only the exact number counts as right."),
                    column, {frame.theme().muted});
}

double answerHeight(const LessonDrawing& drawing, double width) {
    const FrameBuilder& frame = drawing.frame;
    double height = drawing.lesson.number ? frame.px(90) : 0;
    for (const Lesson::Option& choice : drawing.lesson.choices) {
        height += frame.heightOf(choice.text.text(), width - frame.px(60),
                                 {{}, Type::Body, drawing.proseZoom}) +
                  frame.px(8 + (18 * drawing.proseZoom));
    }
    return height;
}

} // namespace

double drawSetUpPart(const LessonDrawing& drawing, QRectF area) {
    FrameBuilder& frame = drawing.frame;
    const Theme& theme = frame.theme();
    const Lesson& lesson = drawing.lesson;
    const Variant variant = lesson.scenario.resolve().at(drawing.position.variant);
    QRectF column = frame.narrow() ? area : takeLeft(area, area.width() * 0.54, frame.px(18));
    frame.paragraph(lesson.title.text(), column,
                    {theme.text, Type::Figure, drawing.proseZoom - 0.2});
    takeTop(column, frame.px(6));
    frame.paragraph(lesson.situation.text(), column, {theme.text, Type::Body, drawing.proseZoom});
    takeTop(column, frame.px(12));
    const double height =
        std::max(setUpHeight(frame, variant), frame.narrow() ? 0 : column.height());
    const QRectF picture = takeTop(column, height, frame.px(10));
    drawSetUp(frame, picture, variant);
    if (frame.narrow()) {
        area = takeTop(column, frame.px(440));
    } else {
        area.setBottom(picture.bottom());
    }
    drawCodePanel(drawing, area, {}, true);
    return area.bottom();
}

double drawPredictPart(const LessonDrawing& drawing, QRectF area) {
    FrameBuilder& frame = drawing.frame;
    const Theme& theme = frame.theme();
    const Lesson& lesson = drawing.lesson;
    const double side = frame.narrow() ? 0 : area.width() * 0.14;
    QRectF column = area.adjusted(side, 0, -side, 0);
    const TextStyle question{theme.text, Type::Figure,
                             drawing.proseZoom - (frame.narrow() ? 0.2 : 0.1)};
    const TextStyle reminder{theme.muted, Type::Body, std::max(1.0, drawing.proseZoom - 0.2)};
    const double gap = frame.px(16);
    const double height = frame.heightOf(lesson.situation.text(), column.width(), reminder) +
                          frame.heightOf(lesson.question.text(), column.width(), question) +
                          answerHeight(drawing, column.width()) + (2 * gap);
    takeTop(column, frame.narrow() ? 0 : std::max(0.0, (area.height() - height) * 0.45));
    frame.paragraph(lesson.situation.text(), column, reminder);
    takeTop(column, gap);
    frame.paragraph(lesson.question.text(), column, question);
    takeTop(column, gap);
    if (lesson.number) {
        drawGuessField(drawing, column);
    }
    drawChoices(drawing, column);
    return column.top();
}

} // namespace cachestorm
