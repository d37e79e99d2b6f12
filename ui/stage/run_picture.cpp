#include "ui/stage/run_picture.h"

#include "ui/flow/flow_diagram.h"
#include "ui/text/caption.h"
#include "ui/timeline/scene.h"

#include <algorithm>

namespace cachestorm {
namespace {

TrackCaption captionOf(TrackKind track, const Run& run) {
    switch (track) {
    case TrackKind::Requests:
        return {Caption::tr("Who answered each one."), 1.5};
    case TrackKind::Database:
        return {Caption::tr("The queries that get past the cache."), 2.4};
    case TrackKind::Latency:
        return {Caption::tr("How long an answer took."), 1.2};
    case TrackKind::Lock:
        return {Caption::tr("Who holds it, and how many wait."), 1.1};
    case TrackKind::Watchdog:
        return {std::ranges::any_of(run.variants(),
                                    [](const Analysis& variant) {
                                        return variant.variant().settings.lock.watchdog;
                                    })
                    ? Caption::tr("The time that the lock has left. A renewal tops it up.")
                    : Caption::tr("The time that the lock has left."),
                1};
    case TrackKind::Stale:
        return {Caption::tr("Answers that gave old data after the row had changed."), 1};
    case TrackKind::Breaker:
        return {Caption::tr("While it is open, no query is sent."), 0.8};
    case TrackKind::Servers:
        break;
    }
    return {Caption::tr("Which are up, and the commands that they get."), 1.3};
}

} // namespace

double drawRunPicture(FrameBuilder& frame, QRectF area, const RunPicture& picture) {
    const std::vector<Analysis>& variants = picture.run->variants();
    const double gap = frame.px(8);
    const auto column = [&](const QRectF& row, std::size_t index) {
        return columnOf(row, index, variants.size(), gap);
    };
    const Time at = picture.playhead.value_or(picture.run->end());
    const std::uint32_t crowd = picture.withFlow ? largestCrowd(*picture.run) : 0;
    const QRectF cards =
        takeTop(area, figureCardHeight(frame, column(area, 0).width() - frame.px(30)), gap);

    const auto rows = static_cast<double>(picture.tracks.size());
    const double least = frame.px(36 + (rows * (frame.narrow() ? 130 : 62)));
    const double flowHeight =
        std::min({area.height() * 0.46, frame.px(220), area.height() - frame.px(36 + (rows * 70))});
    const bool flowsAbove =
        picture.withFlow && !frame.narrow() && flowHeight >= frame.px(140) && rows <= 2;
    const QRectF flows = takeTop(area, flowsAbove ? flowHeight : 0);
    area.setHeight(std::max(area.height(), least));

    SceneOptions options{.run = picture.run,
                         .live = picture.live,
                         .view = picture.view,
                         .tracks = picture.tracks,
                         .playhead = picture.playhead,
                         .rect = area.toRect()};
    for (const TrackKind track : picture.tracks) {
        options.captions.push_back(captionOf(track, *picture.run));
    }
    const Scene scene(std::move(options), frame.typesetter());
    frame.add(scene.ground());
    for (const Cell& cell : scene.cells()) {
        frame.add(cell.list);
    }
    frame.add(scene.veil());
    frame.add(scene.captions());

    double bottom = area.bottom();
    for (std::size_t index = 0; index < variants.size(); ++index) {
        // Over its tracks, unless that would leave it too little room.
        const auto overTracks = [&](const QRectF& row) {
            const TimeScale scale = scene.scale(index);
            return scale.width < frame.px(200)
                       ? column(row, index)
                       : QRectF(scale.left, row.top(), scale.width, row.height());
        };
        drawFigureCard(frame, overTracks(cards), picture.figures.at(index));
        if (flowsAbove) {
            drawFlowDiagram(frame.layer(overTracks(flows)), variants[index], at, crowd);
        } else if (picture.withFlow && frame.narrow()) {
            const QRectF below(area.left(), bottom + gap, area.width(), frame.px(190));
            drawFlowDiagram(frame.layer(below), variants[index], at, crowd);
            bottom = below.bottom();
        }
    }
    return bottom;
}

} // namespace cachestorm
