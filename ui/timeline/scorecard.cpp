#include "ui/timeline/scorecard.h"

#include "ui/text/caption.h"

#include <algorithm>

namespace cachestorm {
namespace {

QString scoreLabel(Metric metric) {
    switch (metric) {
    case Metric::DbQueries:
        return Caption::tr("DB queries");
    case Metric::DbPeak:
        return Caption::tr("peak in flight");
    case Metric::P99Ms:
        return Caption::tr("p99 latency");
    case Metric::Waited:
        return Caption::tr("waited");
    case Metric::Degraded:
        return Caption::tr("degraded");
    case Metric::Failed:
        return Caption::tr("failed");
    case Metric::StaleReads:
        return Caption::tr("stale reads");
    case Metric::ExpiredReads:
        return Caption::tr("past expiry");
    case Metric::LostUpdates:
        return Caption::tr("lost updates");
    case Metric::LockOverlapMs:
        return Caption::tr("two holders");
    case Metric::LockWrongDeletes:
        return Caption::tr("wrong deletes");
    case Metric::RedisCommands:
        return Caption::tr("Redis calls");
    case Metric::LockAcquired:
        return Caption::tr("grants");
    case Metric::LockRefused:
        return Caption::tr("refusals");
    case Metric::LockRenewals:
        return Caption::tr("renewals");
    case Metric::Requests:
        return Caption::tr("requests");
    default:
        return Caption::name(infoOf(metric).label.text());
    }
}

QColor scoreColour(const Theme& theme, Metric metric, double value) {
    if (value == 0) {
        return theme.text;
    }
    switch (metric) {
    case Metric::LockOverlapMs:
    case Metric::LockWrongDeletes:
    case Metric::LostUpdates:
        return theme.violation;
    case Metric::Failed:
        return theme.errorText;
    case Metric::StaleReads:
        return theme.staleText;
    default:
        return theme.text;
    }
}

QString scoreText(const Metrics& metrics, Metric metric) {
    const double answers = metrics[Metric::Served] + metrics[Metric::NotFound] +
                           metrics[Metric::Degraded] + metrics[Metric::Failed];
    if (!metrics.observed(metric) || (metric == Metric::P99Ms && answers == 0)) {
        return "–";
    }
    if (metric == Metric::LockOverlapMs && metrics[metric] == 0) {
        return Caption::tr("never");
    }
    return Caption::metric(metric, metrics[metric]);
}

/// What a slot must usually hold; more is set smaller.
QString widestScore(Metric metric) {
    if (metric == Metric::P99Ms) {
        return "0.000 ms";
    }
    return metric == Metric::LockOverlapMs ? "000 ms" : "0,000";
}

struct Badge {
    Glyph glyph{};
    QColor colour;
    QString text;
    QString brief;
};

std::vector<Badge> badgesOf(const Theme& theme, const VariantColumn& column, TimeRange range) {
    const Analysis& analysis = *column.analysis;
    std::vector<Badge> badges;
    const bool whole = range.from <= Time::zero() && range.to >= column.history().end();
    if (column.finished && whole && !analysis.variant().expectations.empty()) {
        if (analysis.missed()) {
            badges.push_back({Glyph::Cross, theme.errorText, Caption::tr("expectation missed")});
        } else if (analysis.untested()) {
            badges.push_back({Glyph::Cross, theme.muted, Caption::tr("not tested")});
        } else {
            // Green never marks a run that did harm, even harm that was expected.
            const bool harmed = std::ranges::any_of(analysis.findings(), isHarm, &Finding::kind);
            badges.push_back({Glyph::Tick, harmed ? theme.muted : theme.goodText,
                              Caption::tr("expectations met")});
        }
    }
    std::uint64_t count = 0;
    bool onlyStale = true;
    for (const Finding& finding : analysis.findings()) {
        if (finding.at < range.to && finding.evidence.to >= range.from) {
            ++count;
            onlyStale = onlyStale && finding.kind == FindingKind::StaleWindow;
        }
    }
    if (count > 0) {
        const QString number = Caption::count(count);
        badges.push_back(
            {onlyStale ? Glyph::Dot : Glyph::Triangle,
             onlyStale ? theme.staleText : theme.violation,
             count == 1 ? Caption::tr("1 finding") : Caption::tr("%1 findings").arg(number),
             number});
    }
    return badges;
}

void drawScoreTitle(DrawList& list, const QRectF& row, const VariantColumn& column, TimeRange range,
                    bool large) {
    const Theme& theme = list.theme();
    Typesetter& type = list.typesetter();
    QString name = Caption::name(column.analysis->variant().name);
    if (column.pinned) {
        name = Caption::tr("Pinned: %1").arg(name);
    }
    const Type nameType = large ? Type::Heading : Type::Bold;
    const Type badgeType = large ? Type::Body : Type::Small;
    const std::vector<Badge> badges = badgesOf(theme, column, range);
    double wanted = type.width(name, nameType);
    for (const Badge& badge : badges) {
        wanted += type.width(badge.text, badgeType) + theme.px(28);
    }
    const double y = row.center().y();
    double right = row.right();
    for (const Badge& badge : badges) {
        if (right - row.left() < theme.px(70)) {
            break;
        }
        const QString& text = wanted <= row.width() ? badge.text : badge.brief;
        right = list.text(text, {{right, y}, Anchor::Right}, badge.colour, badgeType).left();
        list.glyph(badge.glyph, {right - theme.px(9), y}, badge.colour, theme.px(9));
        right -= theme.px(wanted <= row.width() ? 28 : 20);
    }
    list.text(type.elided(name, nameType, right - row.left()), {{row.left(), y}},
              column.pinned ? theme.muted : theme.text, nameType);
}

} // namespace

std::vector<Metric> scorecardMetrics(std::span<const VariantColumn> columns) {
    std::vector<Metric> metrics{Metric::DbQueries, Metric::P99Ms};
    const auto addIf = [&](Metric metric, auto test) {
        if (std::ranges::count(metrics, metric) == 0 && std::ranges::any_of(columns, test)) {
            metrics.push_back(metric);
        }
    };
    const auto found = [](FindingKind kind) {
        return [kind](const VariantColumn& column) {
            return std::ranges::count(column.analysis->findings(), kind, &Finding::kind) > 0;
        };
    };
    const auto counted = [](Counter counter) {
        return [counter](const VariantColumn& column) { return column.history().sum(counter) > 0; };
    };
    addIf(Metric::LostUpdates,
          [](const VariantColumn& column) { return !column.history().header().hasCache; });
    addIf(Metric::LockOverlapMs, found(FindingKind::Overlap));
    addIf(Metric::LockWrongDeletes, found(FindingKind::WrongDelete));
    addIf(Metric::StaleReads, counted(Counter::StaleReads));
    addIf(Metric::Failed, counted(Counter::Failed));
    addIf(Metric::Degraded, counted(Counter::Degraded));
    addIf(Metric::Waited, [](const VariantColumn& column) { return column.usesLock(); });
    addIf(Metric::ExpiredReads, [](const VariantColumn& column) { return column.servesExpired(); });
    metrics.insert(metrics.end(), {Metric::DbPeak, Metric::RedisCommands, Metric::Requests});
    // These take the places of what a log cannot show.
    for (const Metric metric : {Metric::LockAcquired, Metric::LockRefused, Metric::LockRenewals}) {
        addIf(metric,
              [](const VariantColumn& column) { return !column.observes(Metric::Requests); });
    }
    std::erase_if(metrics, [&](Metric metric) {
        return std::ranges::none_of(
            columns, [metric](const VariantColumn& column) { return column.observes(metric); });
    });
    return metrics;
}

double scorecardHeight(const Theme& theme, bool compact) {
    return theme.px(compact ? 54 : 74);
}

void drawScorecard(DrawList& list, const QRectF& rect, const VariantColumn& column,
                   std::span<const Metric> metrics, TimeRange range) {
    const Theme& theme = list.theme();
    Typesetter& type = list.typesetter();
    const bool large =
        rect.height() >= scorecardHeight(theme, false) && rect.width() >= theme.px(330);
    const auto yAt = [&](double share) { return rect.top() + (rect.height() * share); };
    drawScoreTitle(list, {rect.left(), rect.top(), rect.width(), rect.height() * 0.36}, column,
                   range, large);

    // Slots depend on the labels alone, so that they line up across columns and stand still.
    const Type valueType = large && rect.width() >= theme.px(440) ? Type::Figure : Type::Heading;
    const double gap = theme.px(8);
    std::vector<double> widths;
    double spare = rect.width() + gap;
    std::vector<Metric> shown(metrics.begin(),
                              metrics.begin() + std::min<std::ptrdiff_t>(std::ssize(metrics), 6));
    // With room for two, what went wrong says more than the latency.
    if (rect.width() < theme.px(215) && shown.size() > 2 &&
        scoreColour(theme, shown.at(2), 1) != theme.text) {
        std::swap(shown[1], shown[2]);
    }
    for (const Metric metric : shown) {
        const double width = gap + std::max(type.width(scoreLabel(metric), Type::Small),
                                            type.width(widestScore(metric), valueType));
        if (width > spare && !widths.empty()) {
            break;
        }
        widths.push_back(std::min(width, spare));
        spare -= widths.back();
    }
    const Metrics values = column.analysis->metrics(range);
    double left = rect.left();
    for (std::size_t i = 0; i < widths.size(); ++i) {
        const Metric metric = shown[i];
        const double room =
            widths[i] - gap + std::floor(spare / static_cast<double>(widths.size()));
        QString text = scoreText(values, metric);
        if (type.width(text, valueType) > room && infoOf(metric).unit == MetricUnit::Count) {
            text = Caption::number(values[metric]);
        }
        const Type fitting = type.width(text, valueType) <= room ? valueType : Type::Bold;
        list.text(type.elided(text, fitting, room), {{left, yAt(0.56)}},
                  scoreColour(theme, metric, values[metric]), fitting);
        list.text(type.elided(scoreLabel(metric), Type::Small, room), {{left, yAt(0.86)}},
                  theme.muted);
        left += room + gap;
    }
}

} // namespace cachestorm
