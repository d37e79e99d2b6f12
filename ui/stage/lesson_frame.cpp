#include "ui/stage/lesson_frame.h"

#include "ui/stage/lesson_parts.h"
#include "ui/text/caption.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {
namespace {

QString titleOf(LessonPart part) {
    switch (part) {
    case LessonPart::SetUp:
        return Caption::tr("Set-up");
    case LessonPart::Predict:
        return Caption::tr("Predict");
    case LessonPart::Watch:
        return Caption::tr("Watch");
    case LessonPart::Why:
        return Caption::tr("Why");
    case LessonPart::TryIt:
        break;
    }
    return Caption::tr("Try it");
}

StageControl partControl(const QString& name, const QString& label, LessonPart part) {
    return {name, label, StageAction::ShowPart, raw(part)};
}

void drawPartTabs(const LessonDrawing& drawing, const QRectF& row) {
    FrameBuilder& frame = drawing.frame;
    const Theme& theme = frame.theme();
    std::size_t index = 0;
    for (const LessonPart part : allOf<LessonPart>) {
        const QRectF box = columnOf(row, index++, countOf<LessonPart>, 0);
        const bool current = part == drawing.position.part;
        const bool reachable = part == LessonPart::SetUp || part == LessonPart::Predict ||
                               drawing.content.verdict != nullptr ||
                               (part == LessonPart::Watch && drawing.content.run != nullptr) ||
                               (part == LessonPart::TryIt && drawing.content.changedRun != nullptr);
        const QColor other = reachable ? theme.muted : blend(theme.muted, theme.panel, 0.45);
        frame.line(
            titleOf(part), box.center(),
            {current ? theme.text : other, current ? Type::Bold : Type::Body, 1, Anchor::Centre});
        if (current) {
            frame.ground().box(
                box.adjusted(frame.px(6), box.height() - frame.px(3), -frame.px(6), 0),
                theme.accent);
        }
        if (reachable) {
            StageControl tab =
                partControl(QString("part:") + nameOf(part).c_str(), titleOf(part), part);
            tab.box = box;
            frame.control(tab);
        }
    }
}

/// Returns its left edge.
double drawHeaderEnd(const LessonDrawing& drawing, QPointF pen) {
    FrameBuilder& frame = drawing.frame;
    const StageContent& content = drawing.content;
    const auto add = [&](const StageControl& control, ButtonLook look) {
        pen.setX(frame.button(control, {pen, Anchor::Right}, look).left());
    };
    if (content.interactive()) {
        add({"menu", Caption::tr("More"), StageAction::ShowMenu}, ButtonLook::Quiet);
    }
    if (content.medium == Medium::Window) {
        add({"lab", Caption::tr("Open in the lab"), StageAction::ShowLab}, ButtonLook::Link);
    } else if (content.medium == Medium::Slides) {
        add({"leave", Caption::tr("Leave (Esc)"), StageAction::LeaveSlides}, ButtonLook::Quiet);
    }
    if (content.recorded) {
        pen.setX(frame
                     .line(Caption::tr("Recorded"), pen - QPointF(frame.px(8), 0),
                           {frame.theme().warningText, Type::Bold, 1, Anchor::Right})
                     .left());
    }
    return pen.x();
}

void drawHeader(const LessonDrawing& drawing, QRectF& area) {
    FrameBuilder& frame = drawing.frame;
    const Theme& theme = frame.theme();
    const QRectF row = takeTop(area, frame.px(40));
    const double y = row.center().y();
    const double end = drawHeaderEnd(drawing, {row.right() - frame.px(8), y});
    const double width = frame.px(330);
    const QRectF tabs = frame.narrow()
                            ? takeTop(area, frame.px(40))
                            : QRectF(std::min(row.center().x() - (width / 2) + frame.px(60),
                                              end - width - frame.px(8)),
                                     row.top(), width, row.height());
    frame.ground().box(row.united(tabs), theme.panel);
    drawPartTabs(drawing, tabs);

    double left = row.left() + frame.px(16);
    if (drawing.content.medium == Medium::Window || drawing.content.medium == Medium::WebPage) {
        left = frame
                   .button({"lessons", "‹ " + Caption::tr("Lessons"), StageAction::ShowLessons},
                           {{frame.px(8), y}}, ButtonLook::Quiet)
                   .right() +
               frame.px(8);
    }
    frame.line(
        QString("%1  %2").arg(QString::number(drawing.content.number), drawing.lesson.title.text()),
        {left, y}, {theme.text, Type::Bold, 1.05},
        (frame.narrow() ? end : tabs.left()) - left - frame.px(8));
}

/// The one bright button: what to do next. None while there is nothing to do but look.
std::optional<StageControl> nextControl(const LessonDrawing& drawing) {
    const StageContent& content = drawing.content;
    const StagePosition& position = drawing.position;
    const auto onTo = [](const QString& label, LessonPart part) {
        return partControl("next", label + "  →", part);
    };
    const StageControl again{"next", Caption::tr("Run it again"), StageAction::Run};
    switch (position.part) {
    case LessonPart::SetUp:
        return onTo(Caption::tr("Predict"), LessonPart::Predict);
    case LessonPart::Predict:
        return content.verdict != nullptr || content.liveRun != nullptr
                   ? onTo(Caption::tr("Watch"), LessonPart::Watch)
                   : StageControl{"next", Caption::tr("Run it and see") + "  →", StageAction::Run};
    case LessonPart::Watch:
        if (content.walkthrough == nullptr) {
            return content.liveRun != nullptr ? std::nullopt : std::optional(again);
        }
        if (position.picture == LessonPicture::Sequence &&
            position.variant + 1 < drawing.lesson.variantNames.size()) {
            return StageControl{"next",
                                drawing.lesson.variantNames[position.variant + 1].text() + "  →",
                                StageAction::ShowVariant, position.variant + 1};
        }
        return onTo(Caption::tr("Why?"), LessonPart::Why);
    case LessonPart::Why:
        return content.interactive() && (content.verdict == nullptr || !content.verdict->settled())
                   ? again
                   : onTo(Caption::tr("Try it"), LessonPart::TryIt);
    case LessonPart::TryIt:
        break;
    }
    if (drawing.lesson.experimentScenario && content.changedRun == nullptr) {
        return StageControl{"next", Caption::tr("Run the change") + "  →", StageAction::TryChange};
    }
    return content.hasNextLesson
               ? StageControl{"next", Caption::tr("Next lesson") + "  →", StageAction::NextLesson}
               : StageControl{"next", Caption::tr("All lessons"), StageAction::ShowLessons};
}

void drawFooter(const LessonDrawing& drawing, QRectF row) {
    FrameBuilder& frame = drawing.frame;
    const StageContent& content = drawing.content;
    const LessonPart part = drawing.position.part;
    const bool hasSteps = part == LessonPart::Watch && content.walkthrough != nullptr;
    if (hasSteps) {
        frame.panel(row);
        row.adjust(frame.px(8), 0, -frame.px(8), 0);
    }
    const double y = row.center().y();
    const bool awaitsGuess = part == LessonPart::Predict && content.medium == Medium::Window &&
                             content.mayGuess && !content.guess;
    const auto add = [&](const StageControl& control, ButtonLook look) {
        row.setRight(
            frame.button(control, {{row.right(), y}, Anchor::Right}, look, row.width() * 0.55)
                .left() -
            frame.px(12));
    };
    if (const auto next = nextControl(drawing); next && content.medium != Medium::Paper) {
        add(*next, awaitsGuess ? ButtonLook::Disabled : ButtonLook::Bright);
    }
    if (awaitsGuess) {
        add({"skip", Caption::tr("Skip the prediction"), StageAction::Run}, ButtonLook::Quiet);
    }
    if (part == LessonPart::Predict && content.hasRehearsal && !content.recorded) {
        add({"showRehearsal", Caption::tr("Show the rehearsal"), StageAction::ShowRehearsal},
            ButtonLook::Link);
    }
    if (part == LessonPart::TryIt && drawing.lesson.offersConsole &&
        content.medium == Medium::Window) {
        add({"openConsole", Caption::tr("Open the console"), StageAction::ShowConsole},
            ButtonLook::Link);
    }
    if (part == LessonPart::TryIt && content.changedRun != nullptr &&
        drawing.lesson.experimentScenario && content.interactive()) {
        add({"change", Caption::tr("Run the change"), StageAction::TryChange}, ButtonLook::Link);
    }
    if (hasSteps) {
        drawStepControls(drawing, row);
    } else {
        frame.line(content.notice, {row.left(), y}, {frame.theme().muted}, row.width());
    }
}

double drawPart(const LessonDrawing& drawing, const QRectF& area) {
    switch (drawing.position.part) {
    case LessonPart::SetUp:
        return drawSetUpPart(drawing, area);
    case LessonPart::Predict:
        return drawPredictPart(drawing, area);
    case LessonPart::Watch:
        return drawWatchPart(drawing, area);
    case LessonPart::Why:
        return drawWhyPart(drawing, area);
    case LessonPart::TryIt:
        break;
    }
    return drawTryItPart(drawing, area);
}

Frame frameWithProseAt(double proseZoom, const StageContent& content, const StagePosition& position,
                       Typesetters& type, QSizeF room) {
    FrameBuilder frame(type, room);
    const LessonDrawing drawing{frame, content, *content.lesson, position, proseZoom};
    QRectF area({}, room);
    drawHeader(drawing, area);
    const double margin = frame.px(frame.narrow() ? 10 : 18);
    const double gap = frame.px(10);
    area.adjust(margin, gap, -margin, -gap);
    const double footer = frame.px(position.part == LessonPart::Watch ? 58 : 42);
    // On a phone the page scrolls, and the steps' buttons must stay under the thumb.
    if (frame.narrow() && position.part == LessonPart::Watch) {
        drawFooter(drawing, takeTop(area, footer, gap));
        return frame.finish(drawPart(drawing, area) + gap);
    }
    area.setBottom(area.bottom() - footer - gap);
    const double top = std::max(drawPart(drawing, area), area.bottom()) + gap;
    drawFooter(drawing, {area.left(), top, area.width(), footer});
    return frame.finish(top + footer + gap);
}

} // namespace

double stageScale(QSizeF room, Medium medium) {
    // On slides the smallest type is a 54th of the height: 20 px at 1080.
    const QSizeF layout = medium == Medium::Window ? QSizeF(1150, 640) : QSizeF(1020, 585);
    const double scale = std::min(room.width() / layout.width(), room.height() / layout.height());
    return std::max(1.0, std::floor(scale * 32) / 32);
}

std::vector<const Setting*> whatIfSettings(const Lesson& lesson) {
    const std::vector<Variant> variants = lesson.scenario.resolve();
    const std::vector<std::string> usual{"traffic.rate", "database.query_time"};
    std::vector<const Setting*> settings;
    for (const std::string& name : lesson.settings.empty() ? usual : lesson.settings) {
        const Setting& setting = settingNamed(name);
        if (std::ranges::all_of(variants, [&](const Variant& variant) {
                return setting.get(variant.settings) == setting.get(variants.front().settings);
            })) {
            settings.push_back(&setting);
        }
    }
    return settings;
}

StagePosition positionAfter(const StageControl& control, StagePosition position) {
    position.playhead.reset();
    if (control.action == StageAction::SwitchCode) {
        position.showsLua = !position.showsLua;
        return position;
    }
    position.step = control.action == StageAction::ShowStep ? control.index : 0;
    if (control.action == StageAction::ShowPart) {
        position = {.part = static_cast<LessonPart>(control.index), .picture = position.picture};
    } else if (control.action == StageAction::ShowVariant) {
        position.variant = control.index;
    } else if (control.action == StageAction::SwitchPicture) {
        position.picture = position.picture == LessonPicture::Tracks ? LessonPicture::Sequence
                                                                     : LessonPicture::Tracks;
    }
    return position;
}

std::vector<TrackKind> tracksOf(const Lesson& lesson) {
    return lesson.tracks.empty() ? std::vector{TrackKind::Requests, TrackKind::Database}
                                 : lesson.tracks;
}

TimeRange wholeOf(const Run& run) {
    return {Time::zero(), std::max(run.end(), run.variants().front().variant().settings.duration)};
}

Frame lessonFrame(const StageContent& content, const StagePosition& position, Typesetters& type,
                  QSizeF room) {
    const bool scrolls = FrameBuilder(type, room).narrow();
    if (!scrolls && position.part != LessonPart::Watch) {
        for (const double proseZoom : {1.3, 1.2, 1.1}) {
            Frame frame = frameWithProseAt(proseZoom, content, position, type, room);
            if (frame.size == room) {
                return frame;
            }
        }
    }
    return frameWithProseAt(scrolls ? 1.2 : 1, content, position, type, room);
}

} // namespace cachestorm
