#pragma once

#include "core/scenario/ids.h"
#include "core/scenario/metric.h"
#include "core/text/units.h"

#include <QCoreApplication>

namespace cachestorm {

/// The words and numbers in pictures, under one translation context.
class Caption {
    Q_DECLARE_TR_FUNCTIONS(cachestorm::Caption)

public:
    static QString count(std::uint64_t count);
    static QString number(double number);
    static QString rate(double perSecond);
    static QString percent(double ratio);
    static QString duration(Duration duration);
    static QString inUnit(MetricUnit unit, double value);
    static QString metric(Metric metric, double value);
    /// Seconds into the run, with the decimals that tell apart moments `step` apart: "2.0005 s".
    static QString moment(Time at, Duration step = Duration(1));
    static QString node(NodeId node);
    /// "node 1 · #2001"
    static QString holder(NodeId node, RequestId request);
    static QString request(RequestId request);
    /// Users' text, on one line.
    static QString name(const std::string& text);
};

} // namespace cachestorm
