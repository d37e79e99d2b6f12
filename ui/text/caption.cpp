#include "ui/text/caption.h"

namespace cachestorm {

QString Caption::count(std::uint64_t count) {
    return QString::fromStdString(formatCount(static_cast<std::int64_t>(count)));
}

QString Caption::number(double number) {
    return QString::fromStdString(formatNumber(number));
}

QString Caption::rate(double perSecond) {
    return tr("%1/s").arg(number(perSecond));
}

QString Caption::percent(double ratio) {
    return QString::fromStdString(formatPercent(ratio));
}

QString Caption::duration(Duration duration) {
    return QString::fromStdString(formatDuration(duration));
}

QString Caption::inUnit(MetricUnit unit, double value) {
    return QString::fromStdString(formatInUnit(unit, value));
}

QString Caption::metric(Metric metric, double value) {
    return QString::fromStdString(formatMetric(metric, value));
}

QString Caption::moment(Time at, Duration step) {
    int decimals = 0;
    for (Duration unit = std::chrono::seconds(1); unit > step && decimals < 6; unit /= 10) {
        ++decimals;
    }
    return QString::number(toSeconds(at), 'f', at == Time::zero() ? 0 : decimals) + " s";
}

QString Caption::node(NodeId node) {
    return tr("node %1").arg(raw(node));
}

QString Caption::holder(NodeId node, RequestId request) {
    return Caption::node(node) + " · " + Caption::request(request);
}

QString Caption::request(RequestId request) {
    return "#" + QString::fromStdString(labelOf(request));
}

QString Caption::name(const std::string& text) {
    return QString::fromStdString(text).simplified();
}

} // namespace cachestorm
