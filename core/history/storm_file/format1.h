#pragma once

#include "core/history/history.h"
#include "core/history/vocabulary.h"

// The migration from format 1, where some of what is now recorded has to be derived from the
// scenario.
namespace cachestorm::storm_file::format1 {

const Vocabulary& vocabulary();

/// The lists of `read`, with what they lack worked out from the settings. `counts` is the history
/// that holds the buckets.
Slice migrateLists(const History& read, const History& counts, const Settings& settings);

void migrateRow(TraceRow& row);

} // namespace cachestorm::storm_file::format1
