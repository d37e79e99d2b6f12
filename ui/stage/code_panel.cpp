#include "ui/stage/lesson_parts.h"
#include "ui/text/caption.h"

namespace cachestorm {
namespace {

void drawVariantTabs(const LessonDrawing& drawing, const QRectF& row) {
    FrameBuilder& frame = drawing.frame;
    const Theme& theme = frame.theme();
    const std::vector<Bilingual>& names = drawing.lesson.variantNames;
    for (std::size_t variant = 0; variant < names.size(); ++variant) {
        const QRectF box = columnOf(row, variant, names.size(), frame.px(4));
        const bool shown = variant == drawing.position.variant;
        if (shown) {
            frame.layer(box).box(box.toRect(), theme.raised, frame.px(6));
        }
        frame.line(
            names[variant].text(), box.center(),
            {shown ? theme.text : theme.muted, shown ? Type::Bold : Type::Body, 1, Anchor::Centre},
            box.width() - frame.px(6));
        frame.control({QString("variant%1").arg(variant), names[variant].text(),
                       StageAction::ShowVariant, variant, box});
    }
}

} // namespace

void drawCodePanel(const LessonDrawing& drawing, const QRectF& area, CodeExcerpt code,
                   bool withVariantTabs) {
    FrameBuilder& frame = drawing.frame;
    frame.panel(area);
    QRectF rest = area.adjusted(frame.px(8), frame.px(8), -frame.px(8), -frame.px(8));
    const std::vector<Variant> variants = drawing.lesson.scenario.resolve();
    if (withVariantTabs && variants.size() > 1) {
        drawVariantTabs(drawing, takeTop(rest, frame.px(30), frame.px(4)));
    }
    const std::size_t shown = drawing.position.variant;
    const Settings& settings = variants.at(shown).settings;
    // Always from the first variant, or a lesson's cure would be the red line on its own side.
    const std::size_t other = std::min(std::max<std::size_t>(shown, 1), variants.size() - 1);
    CodeDifference difference =
        differenceBetween(variants.front().settings, variants[other].settings);
    const std::vector<Bilingual>& names = drawing.lesson.variantNames;
    difference.title = QString("− %1   + %2").arg(names.front().text(), names[other].text());
    if (code.lines.isEmpty()) {
        code = javaOf(settings);
        code.lit = shown == 0 ? difference.firstLine
                              : differenceBetween(settings, variants.front().settings).firstLine;
    }
    DrawList& list = frame.layer(rest);
    const double taken =
        drawing.position.showsLua
            ? 0
            : drawCodeDifference(
                  list, rest.adjusted(0, rest.height() * (withVariantTabs ? 0.66 : 0.74), 0, 0),
                  difference);
    drawCode(list, rest.adjusted(0, 0, 0, -taken), code);
}

} // namespace cachestorm
