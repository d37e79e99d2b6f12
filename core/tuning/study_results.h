#pragma once

#include "core/tuning/study.h"

namespace cachestorm {

/// What `sweep --json` and `tune --json` print.
std::string toJson(const Study& study);
/// A row for each condition of each cell, with the median, least and most of every metric.
std::string toCsv(const Study& study);

/// The same for people, with only the telling metrics. The first row holds the headings.
struct StudyTable {
    std::vector<std::vector<std::string>> rows;
    std::size_t textColumns = 0; ///< Those after them hold numbers.
};
StudyTable tableOf(const Study& study);

} // namespace cachestorm
