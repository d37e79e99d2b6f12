#pragma once

#include "ui/timeline/track.h"

namespace cachestorm {

std::unique_ptr<Track> makeRequestsTrack(const TrackContext& context);
std::unique_ptr<Track> makeDatabaseTrack(const TrackContext& context);
/// In place of the database's, where only Redis was seen.
std::unique_ptr<Track> makeFillsTrack(const TrackContext& context);
std::unique_ptr<Track> makeLatencyTrack(const TrackContext& context);
std::unique_ptr<Track> makeLockTrack(const TrackContext& context);
std::unique_ptr<Track> makeWatchdogTrack(const TrackContext& context);
std::unique_ptr<Track> makeStaleTrack(const TrackContext& context);
std::unique_ptr<Track> makeBreakerTrack(const TrackContext& context);
std::unique_ptr<Track> makeServersTrack(const TrackContext& context);

} // namespace cachestorm
