#pragma once

#include "core/history/records.h"
#include "ui/inspector/listing_template.h"

namespace cachestorm {

/// One variant's logic as Java methods, and the line of it that each row of a trace runs.
///
/// A template's tag names a step, then conditions after slashes: `unlock/request/after:hand_off`.
/// A condition is a fact about the row (see listing.cpp). Of the lines
/// whose tag fits a row, that with the most conditions is lit, and of those the last.
class Listing {
public:
    Listing() = default;
    explicit Listing(const Settings& settings);

    [[nodiscard]] QString code() const;
    /// The lines of code(), which ends with the Lua scripts that it uses.
    [[nodiscard]] const std::vector<ListingLine>& lines() const { return m_lines; }
    /// From 0; none if the settings have no such step.
    [[nodiscard]] std::optional<int> lineOf(const Trace& trace, std::size_t row) const;

private:
    std::vector<ListingLine> m_lines;
};

} // namespace cachestorm
