// The parts after the run.

#include "ui/stage/lesson_parts.h"
#include "ui/stage/run_picture.h"
#include "ui/text/caption.h"
#include "ui/text/language.h"

#include <algorithm>

namespace cachestorm {
namespace {

void drawGrade(const LessonDrawing& drawing, QRectF& column) {
    FrameBuilder& frame = drawing.frame;
    const Theme& theme = frame.theme();
    const StageContent& content = drawing.content;
    const Lesson& lesson = drawing.lesson;
    const Verdict& verdict = *content.verdict;
    TextStyle style{theme.warningText, Type::Bold, 1.1};
    if (!verdict.settled()) {
        frame.paragraph(toQString(verdict.doubt()), column, style);
    } else if (content.medium == Medium::WebPage) {
        frame.control({"grade", {}, StageAction::Grade, 0, takeTop(column, frame.px(22))});
    } else if (content.guess) {
        const bool right = verdict.confirms(lesson, *content.guess);
        const QString said = lesson.number ? lesson.number->format(*content.guess)
                                           : QString(QChar('A' + static_cast<int>(*content.guess)));
        style.colour = right ? theme.goodText : theme.warningText;
        frame.paragraph(gradeText(right).arg(said), column, style);
    } else if (content.medium == Medium::Window && !content.recorded) {
        style.colour = theme.muted;
        frame.paragraph(
            Caption::tr("You made no prediction, so this run does not complete the lesson."),
            column, style);
    }
    if (verdict.asDescribed && !lesson.number) {
        frame.paragraph(Caption::tr("The answer is %1. %2")
                            .arg(QChar('A' + static_cast<int>(verdict.choices.front())),
                                 verdict.answer(lesson)),
                        column, {theme.text, Type::Bold, 1.1});
    }
    takeTop(column, frame.px(6));
}

void drawFigureRows(FrameBuilder& frame, QRectF& column, const std::vector<FigureRow>& rows) {
    for (const FigureRow& row : rows) {
        frame.paragraph(Caption::tr("%1: %2").arg(row.label, row.values.join("  |  ")), column,
                        {frame.theme().text});
    }
}

void drawWhatIfs(const LessonDrawing& drawing, QRectF& column) {
    FrameBuilder& frame = drawing.frame;
    const Theme& theme = frame.theme();
    const std::vector<const Setting*> settings = whatIfSettings(drawing.lesson);
    const Run* changed = drawing.content.changedRun;
    const Settings written = drawing.lesson.scenario.resolve().front().settings;
    const Settings& now =
        changed != nullptr ? changed->variants().front().variant().settings : written;
    if (!settings.empty()) {
        takeTop(column, frame.px(16));
        frame.paragraph(Caption::tr("Or type a what-if and press Enter"), column,
                        {theme.muted, Type::Bold});
        takeTop(column, frame.px(4));
    }
    for (std::size_t index = 0; index < settings.size(); ++index) {
        const Setting& setting = *settings[index];
        const QString label = toQString(setting.label);
        const Value value = setting.get(now);
        QRectF box = takeTop(column, frame.px(30), frame.px(4));
        const QRectF words = takeLeft(box, box.width() * 0.58);
        frame.line(label, {words.left(), words.center().y()}, {theme.text},
                   words.width() - frame.px(6));
        frame.panel(box, value != setting.get(written));
        StageControl control{QString("whatIf:") + setting.name.c_str(),
                             label,
                             StageAction::TypeSetting,
                             index,
                             box.adjusted(frame.px(8), frame.px(2), -frame.px(8), -frame.px(2)),
                             QString::fromStdString(formatValue(value))};
        if (setting.type == SettingType::Flag || setting.type == SettingType::Choice) {
            control.action = StageAction::SwitchSetting;
            frame.line(toQString(setting.display(value)), {control.box.left(), box.center().y()},
                       {theme.accent}, control.box.width());
        }
        frame.control(control);
    }
    if (drawing.lesson.productionScenario) {
        frame.button({"production", Caption::tr("Run it with production values"),
                      StageAction::TryProduction},
                     {{column.left(), takeTop(column, frame.px(48)).center().y()}},
                     ButtonLook::Plain, column.width());
    }
}

double drawChangedRun(const LessonDrawing& drawing, QRectF area) {
    FrameBuilder& frame = drawing.frame;
    const StageContent& content = drawing.content;
    const Run* run = content.changedRun != nullptr ? content.changedRun : content.run;
    if (run == nullptr) {
        return area.top();
    }
    QString title = run == content.run ? Caption::tr("As written") : Caption::tr("With the change");
    if (run->variants().front().variant().settings.clock == ClockChoice::Virtual) {
        title = Caption::tr("%1, on the virtual clock").arg(title);
    }
    if (run->disturbed()) {
        title = Caption::tr("This machine was too busy for these timings to be trusted.");
    }
    frame.paragraph(
        title, area,
        {run->disturbed() ? frame.theme().warningText : frame.theme().muted, Type::Bold});
    takeTop(area, frame.px(4));
    // Figures are paired by position, which means nothing once a variant was added or removed.
    const bool comparable = run != content.run && content.verdict != nullptr &&
                            run->variants().size() == content.run->variants().size();
    return drawRunPicture(
        frame, area,
        {.run = run,
         .live = run == content.liveRun,
         .view = wholeOf(*run),
         .tracks = tracksOf(drawing.lesson),
         .figures = compareVariants(frame.theme(), *run, drawing.lesson.compared, figuresOf(*run),
                                    comparable ? content.verdict->figures : Figures())});
}

} // namespace

double drawWhyPart(const LessonDrawing& drawing, QRectF area) {
    FrameBuilder& frame = drawing.frame;
    const StageContent& content = drawing.content;
    const Lesson& lesson = drawing.lesson;
    if (content.verdict == nullptr) {
        return area.bottom();
    }
    const Figures& figures = content.verdict->figures;
    QRectF column = frame.narrow() ? area : takeLeft(area, area.width() * 0.56, frame.px(18));
    drawGrade(drawing, column);
    drawLargeComparison(frame, column,
                        compareVariants(frame.theme(), *content.run, lesson.compared, figures));
    if (content.verdict->asDescribed) {
        frame.paragraph(withFigures(lesson.verdict.text(), figures), column,
                        {frame.theme().text, Type::Body, drawing.proseZoom});
    } else {
        drawFigureRows(frame, column, figureRows(lesson, figures));
    }
    frame.section(Caption::tr("Why"), lesson.why.text(), column, drawing.proseZoom);

    if (frame.narrow()) {
        takeTop(column, frame.px(10));
        area = takeTop(column, frame.px(440));
    }
    const std::size_t variant = drawing.position.variant;
    const Sequence& sequence = content.walkthrough->sequences.at(variant);
    const bool harmed = !sequence.steps.empty() && sequence.steps[sequence.keyStep].harmful;
    drawCodePanel(drawing, area,
                  harmed ? javaAt(content.run->variants()[variant], sequence, sequence.keyStep)
                         : CodeExcerpt(),
                  true);
    frame.section(Caption::tr("In production"), lesson.production.text(), column,
                  std::max(1.0, drawing.proseZoom - 0.1));
    return column.top();
}

double drawTryItPart(const LessonDrawing& drawing, QRectF area) {
    FrameBuilder& frame = drawing.frame;
    const Lesson& lesson = drawing.lesson;
    QRectF column = frame.narrow() ? area : takeLeft(area, area.width() * 0.29, frame.px(20));
    frame.paragraph(lesson.experiment.text(), column,
                    {frame.theme().text, Type::Heading, drawing.proseZoom - 0.1});
    if (drawing.content.interactive()) {
        drawWhatIfs(drawing, column);
    }
    if (frame.narrow()) {
        area = takeTop(column, frame.px(10));
        area.moveTop(column.top());
    }
    const double bottom = drawChangedRun(drawing, area);
    if (frame.narrow()) {
        column.setTop(bottom);
    }
    if (drawing.content.changedRun != nullptr || !lesson.experimentScenario) {
        takeTop(column, frame.px(6));
        frame.section(Caption::tr("The interviewer goes on"), lesson.followUp.text(), column,
                      drawing.proseZoom);
    }
    return std::max(bottom, column.top());
}

QString gradeText(bool right) {
    return right ? Caption::tr("✓ You predicted it: %1")
                 : Caption::tr("✗ Not what you predicted: %1");
}

} // namespace cachestorm
