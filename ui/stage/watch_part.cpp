#include "ui/sequence/sequence_drawing.h"
#include "ui/stage/lesson_parts.h"
#include "ui/stage/run_picture.h"
#include "ui/text/caption.h"

#include <algorithm>

namespace cachestorm {
namespace {

/// It keeps its height from step to step, so that the picture below it stands still.
void drawTrackCaption(FrameBuilder& frame, QRectF& area, const QString& counter,
                      const QString& caption, const QString& remark) {
    const Theme& theme = frame.theme();
    QRectF row = takeTop(area, frame.px(frame.narrow() ? 110 : 54));
    if (frame.narrow()) {
        frame.paragraph(counter, row, {theme.muted, Type::Small});
        frame.paragraph(caption, row, {theme.text, Type::Heading});
        frame.paragraph(remark, row, {theme.muted});
        area.setTop(std::max(area.top(), row.top() + frame.px(4)));
        return;
    }
    const double y = row.top() + frame.px(13);
    const double room =
        frame.line(counter, {row.right(), y}, {theme.muted, Type::Body, 1, Anchor::Right}).left() -
        row.left() - frame.px(12);
    const bool fits = frame.widthOf(caption, {{}, Type::Heading, 1.2}) <= room;
    frame.line(caption, {row.left(), y}, {theme.text, Type::Heading, fits ? 1.2 : 0.9}, room);
    frame.line(remark, {row.left(), y + frame.px(25)}, {theme.muted}, row.width());
}

double drawTracks(const LessonDrawing& drawing, QRectF area) {
    FrameBuilder& frame = drawing.frame;
    const StageContent& content = drawing.content;
    const Run& run = *content.run;
    RunPicture picture{.run = &run,
                       .live = content.liveRun == &run,
                       .view = wholeOf(run),
                       .tracks = tracksOf(drawing.lesson),
                       .withFlow = true};
    TimeRange counted;
    if (const Walkthrough* walkthrough = content.walkthrough) {
        const std::size_t index = drawing.position.step;
        const TrackStep& step = walkthrough->trackSteps.at(index);
        picture.playhead = drawing.position.playhead.value_or(step.at);
        if (index + 1 < walkthrough->trackSteps.size()) {
            counted.to = *picture.playhead + bucketLength;
        }
        // Its remark is true of its own moment only.
        drawTrackCaption(
            frame, area,
            Caption::tr("Step %1 of %2").arg(index + 1).arg(walkthrough->trackSteps.size()),
            step.caption, drawing.position.playhead ? QString() : step.remark);
    } else {
        drawTrackCaption(frame, area, {}, drawing.lesson.question.text(),
                         picture.live ? Caption::tr("It is running now, on real Redis.")
                                      : Caption::tr("The run stopped before its end."));
    }
    picture.figures =
        compareVariants(frame.theme(), run, drawing.lesson.compared, figuresOf(run, counted));
    return drawRunPicture(frame, area, picture);
}

/// Each chooses its variant's sequence.
void drawVariantCards(const LessonDrawing& drawing, const QRectF& row) {
    FrameBuilder& frame = drawing.frame;
    const std::vector<ComparedFigure> figures =
        compareVariants(frame.theme(), *drawing.content.run, drawing.lesson.compared,
                        drawing.content.verdict->figures);
    for (std::size_t variant = 0; variant < figures.size(); ++variant) {
        const QRectF box = columnOf(row, variant, figures.size(), frame.px(8));
        drawFigureCard(frame, box, figures[variant], variant == drawing.position.variant);
        frame.control({QString("variant%1").arg(variant), figures[variant].variant,
                       StageAction::ShowVariant, variant, box});
    }
}

void drawStepCode(const LessonDrawing& drawing, const QRectF& area, const Sequence& sequence) {
    FrameBuilder& frame = drawing.frame;
    LessonDrawing shown = drawing;
    const StagePosition& position = drawing.position;
    if (sequence.steps.empty()) {
        drawCodePanel(drawing, area, {}, false);
        return;
    }
    const CodeExcerpt lua = luaAt(sequence, position.step);
    shown.position.showsLua = position.showsLua && !lua.lines.isEmpty();
    drawCodePanel(
        shown, area,
        shown.position.showsLua
            ? lua
            : javaAt(drawing.content.run->variants().at(position.variant), sequence, position.step),
        false);
    if (!lua.lines.isEmpty() && drawing.content.interactive()) {
        frame.button(
            {"code",
             shown.position.showsLua ? Caption::tr("Show the Java") : Caption::tr("Show the Lua"),
             StageAction::SwitchCode},
            {area.topRight() + QPointF(-frame.px(6), frame.px(20)), Anchor::Right},
            ButtonLook::Link);
    }
}

double drawSequenceSteps(const LessonDrawing& drawing, QRectF area) {
    FrameBuilder& frame = drawing.frame;
    const Sequence& sequence = drawing.content.walkthrough->sequences.at(drawing.position.variant);
    const std::size_t step = drawing.position.step;
    const double gap = frame.px(10);
    QRectF caption;
    QRectF diagram;
    if (frame.narrow()) {
        drawVariantCards(drawing, takeTop(area, figureCardHeight(frame, 0), gap));
        caption = takeTop(area, frame.px(104));
        diagram = takeTop(area, frame.px(380), gap);
        area.setHeight(frame.px(400));
    } else {
        const auto count = static_cast<double>(drawing.lesson.variantNames.size());
        const double cards = std::min(frame.px(246) * count, area.width() * 0.5);
        caption = takeTop(
            area, std::max(frame.px(66), figureCardHeight(frame, (cards / count) - frame.px(8))),
            gap);
        drawVariantCards(drawing, takeLeft(caption, cards, frame.px(20)));
        // Its leading may use the gaps above and below.
        caption.adjust(0, -frame.px(7), 0, gap);
        area.setHeight(std::max(area.height(), frame.px(260)));
        diagram = takeLeft(area, area.width() * 0.6, gap);
    }
    frame.panel(diagram);
    drawSequenceCaption(frame.layer(caption), caption, sequence, step);
    const QRectF inner = diagram.adjusted(frame.px(6), frame.px(8), -frame.px(6), -frame.px(8));
    const std::vector<QRectF> rows = drawSequence(frame.layer(inner), inner, sequence, step);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        if (!rows[row].isEmpty()) {
            frame.control({QString("step%1").arg(row), sequence.steps[row].caption,
                           StageAction::ShowStep, row, rows[row]});
        }
    }
    if (sequence.steps.empty()) {
        frame.line(Caption::tr("No request took the lock or queried."), diagram.center(),
                   {frame.theme().muted, Type::Body, 1, Anchor::Centre});
    }
    drawStepCode(drawing, area, sequence);
    return area.bottom();
}

void drawRoundButton(FrameBuilder& frame, QRectF& area, StageControl control) {
    const Theme& theme = frame.theme();
    const bool plays = control.action == StageAction::PlayOrPause;
    const QPointF centre = takeLeft(area, frame.px(40), frame.px(2)).center();
    const double radius = frame.px(plays ? 19 : 17);
    control.box = {centre - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)};
    DrawList& list = frame.layer(control.box);
    list.outline(control.box, plays ? theme.text : theme.border, radius, frame.px(1));
    const auto at = [&](double x, double y) { return centre + QPointF(frame.px(x), frame.px(y)); };
    if (!plays) {
        const double sign = control.action == StageAction::Forward ? 1 : -1;
        list.lines({{at(-3 * sign, -6), at(3 * sign, 0.5)}, {at(3 * sign, -0.5), at(-3 * sign, 6)}},
                   theme.text, frame.px(2));
    } else if (control.index == 1) {
        list.boxes({{at(-6, -7), at(-2, 7)}, {at(2, -7), at(6, 7)}}, theme.text);
    } else {
        list.polygon({at(-5, -8), at(9, 0), at(-5, 8)}, theme.text);
    }
    frame.control(std::move(control));
}

void drawStepDots(const LessonDrawing& drawing, const QRectF& area) {
    FrameBuilder& frame = drawing.frame;
    const Theme& theme = frame.theme();
    const std::vector<TrackStep>& steps = drawing.content.walkthrough->trackSteps;
    const std::size_t current = drawing.position.step;
    DrawList& list = frame.layer(area);
    const double pitch = columnOf(area, 0, steps.size(), 0).width();
    for (std::size_t step = 0; step < steps.size(); ++step) {
        const QRectF box = columnOf(area, step, steps.size(), 0);
        const QPointF centre = box.center() - QPointF(0, frame.px(8));
        if (step + 1 < steps.size()) {
            list.box({centre - QPointF(0, 1), QSizeF(pitch, 2)},
                     step < current ? theme.muted : theme.border);
        }
        list.glyph(Glyph::Dot, centre,
                   step == current  ? theme.accent
                   : step < current ? theme.muted
                                    : theme.border,
                   frame.px(step == current ? 14 : 10));
        list.label(
            Caption::moment(steps[step].at, drawing.content.walkthrough->range.length() / 100),
            {{centre + QPointF(0, frame.px(20)), Anchor::Centre}}, theme.muted);
        frame.control(
            {QString("step%1").arg(step), steps[step].caption, StageAction::ShowStep, step, box});
    }
}

} // namespace

double drawWatchPart(const LessonDrawing& drawing, QRectF area) {
    if (drawing.content.run == nullptr) {
        return area.bottom();
    }
    return drawing.content.walkthrough != nullptr &&
                   drawing.position.picture == LessonPicture::Sequence
               ? drawSequenceSteps(drawing, area)
               : drawTracks(drawing, area);
}

void drawStepControls(const LessonDrawing& drawing, QRectF area) {
    FrameBuilder& frame = drawing.frame;
    const StageContent& content = drawing.content;
    const bool onTracks = drawing.position.picture == LessonPicture::Tracks;
    if (content.medium != Medium::Paper) {
        drawRoundButton(frame, area, {"back", Caption::tr("Previous step"), StageAction::Back});
        if (content.interactive()) {
            drawRoundButton(frame, area,
                            {"play", content.playing ? Caption::tr("Pause") : Caption::tr("Play"),
                             StageAction::PlayOrPause, content.playing ? 1U : 0U});
        }
        drawRoundButton(frame, area, {"forward", Caption::tr("Next step"), StageAction::Forward});
    }
    if (frame.narrow()) {
        return;
    }
    if (content.interactive() && content.walkthrough->hasSequence()) {
        const StageControl other{"picture",
                                 onTracks ? Caption::tr("Command by command")
                                          : Caption::tr("Show the tracks"),
                                 StageAction::SwitchPicture};
        area.setRight(
            frame
                .button(other, {{area.right(), area.center().y()}, Anchor::Right}, ButtonLook::Link)
                .left());
    }
    area.adjust(frame.px(12), frame.px(4), -frame.px(8), -frame.px(4));
    if (onTracks) {
        drawStepDots(drawing, area);
    } else {
        drawSequenceOverview(frame.layer(area), area,
                             content.walkthrough->sequences.at(drawing.position.variant),
                             drawing.position.step);
    }
}

} // namespace cachestorm
