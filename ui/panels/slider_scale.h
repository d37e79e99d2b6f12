#pragma once

#include "core/scenario/setting_table.h"

namespace cachestorm {

/// The round values at which a setting's slider stops: logarithmic where the span is wide.
class SliderScale {
public:
    explicit SliderScale(const Setting& setting);

    /// Zero for a setting that has no slider.
    [[nodiscard]] int stops() const { return static_cast<int>(m_stops.size()); }
    [[nodiscard]] int nearestStop(const Value& value) const;
    /// A spread keeps the shape of `current`.
    [[nodiscard]] Value valueAt(int stop, const Value& current) const;

private:
    const Setting& m_setting;
    std::vector<double> m_stops;
};

} // namespace cachestorm
