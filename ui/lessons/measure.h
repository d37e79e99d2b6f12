#pragma once

// How a lesson's file refers to what a run measured: "2.db_queries".

#include "core/analysis/run.h"

#include <QMap>
#include <QString>

namespace cachestorm {

/// What one run measured, by Measure::name().
using Figures = QMap<QString, double>;

/// One metric of one variant.
struct Measure {
    std::size_t variant = 0;
    /// None: `busiest_server`, the largest share of the commands that went to one server.
    std::optional<Metric> metric;

    /// Reads "2.db_queries", counting variants from 1. Throws Error.
    static Measure parse(std::string_view text, std::size_t variants);

    [[nodiscard]] QString name() const;
    [[nodiscard]] Message label() const;
    [[nodiscard]] MetricUnit unit() const;
    [[nodiscard]] double in(const Figures& figures) const { return figures.value(name()); }
    [[nodiscard]] QString format(double value) const;
    /// A value as people type it: "1,000", full-width digits, "1.5 s" for a time.
    [[nodiscard]] std::optional<double> read(const QString& typed) const;
};

/// The figures that carry a lesson's point.
struct Comparison {
    std::vector<Measure> measures; ///< One for each variant, or else the first stands for all.
    bool ofCosts = true;           ///< Less is better. Only a lesson's author can know that.
};

/// "1.waited > 50", "1.max_ms = 300..1000" or "1.db_queries < 2.db_queries".
struct Condition {
    Measure measure;
    std::optional<Measure> other; ///< If there is one, `range` bounds the difference.
    Expectation range;

    /// Throws Error.
    static Condition parse(std::string_view text, std::size_t variants);
};

Figures figuresOf(const Run& run, TimeRange range = {});
bool allHold(const std::vector<Condition>& conditions, const Figures& figures);

/// The measures that a text names in braces: "{1.max_ms}". Throws Error for a wrong one.
std::vector<Measure> placeholdersIn(const QString& text, std::size_t variants);
/// The text, which placeholdersIn accepts, with the figures written in.
QString withFigures(const QString& text, const Figures& figures);

} // namespace cachestorm
