#include "tests/ui/timeline/sample_run.h"

#include "tests/support/history_builder.h"

#include <QImage>

namespace cachestorm {

using namespace std::chrono_literals;

std::shared_ptr<Run> emptyRun(const std::vector<std::string>& names, const char* duration) {
    Scenario scenario = parseScenario(
        std::string("name = 'Sample'\nlock.lease = '600ms'\nduration = '") + duration + "'",
        "sample");
    for (const std::string& name : names) {
        scenario.variants.push_back({.name = name});
    }
    return std::make_shared<Run>(scenario);
}

Slice sampleSlice(bool renewed, TimeRange range) {
    HistoryBuilder history;
    for (Time at{}; at < 5500ms; at += 5ms) {
        const bool waits = at >= 2s && at < 3500ms;
        history.answered(waits ? Answerer::OtherRequest : Answerer::Cache,
                         {at, waits ? 3500ms : at}, 5);
        if (waits) {
            const auto waiting = static_cast<std::uint32_t>((at - 2s) / 1ms) + 5;
            history.served(at, 3500ms - at, 5);
            history.count(Counter::Waited, at, 5);
            history.count(Counter::CacheMisses, at, 5);
            history.gauge(Gauge::Waiting, at, waiting);
            history.records.waiters.push_back({at, KeyId::Hot, waiting, waiting});
            continue;
        }
        history.served(at, 300us, 5);
        history.count(Counter::ServedFresh, at, 5);
        history.count(Counter::CacheHits, at, 5);
        if (at > 1s && at <= 2s) {
            history.stale(at, 1, 2, 5);
        }
    }
    history.gauge(Gauge::Waiting, 3500ms, 0);
    history.records.waiters.push_back({3500ms, KeyId::Hot, 1500, 0});
    history.data(DataEventKind::Filled, 0s, 1).expires = 2s;
    history.data(DataEventKind::Written, 1s, 2);
    history.data(DataEventKind::Filled, 3500ms, 2, 0, 2001).expires = 8500ms;
    history.grant(2s, 2001, 600ms);
    history.query({2s, 3500ms}, 2001);
    history.gauge(Gauge::DbInFlight, 2s, 1);
    if (renewed) {
        for (Time at = 2200ms; at < 3500ms; at += 200ms) {
            history.renew(at, 2001, 600ms);
        }
        history.release(3500ms, 2001);
        history.gauge(Gauge::DbInFlight, 3500ms, 0);
    } else {
        history.grant(2601ms, 2604, 600ms);
        history.query({2601ms, 4100ms}, 2604);
        history.release(3500ms, 2001, LockEventKind::NotDeleted);
        history.release(4100ms, 2604, LockEventKind::NotDeleted);
        history.gauge(Gauge::DbInFlight, 2601ms, 2);
        history.gauge(Gauge::DbInFlight, 3500ms, 1);
        history.gauge(Gauge::DbInFlight, 4100ms, 0);
        history.fault(EventKind::Pause, {4s, 4500ms}, 2);
    }
    return history.slice(range);
}

std::shared_ptr<Run> sampleRun(const std::vector<std::string>& names) {
    static const std::array slices{sampleSlice(false, {0s, 5500ms}),
                                   sampleSlice(true, {0s, 5500ms})};
    auto run = emptyRun(names);
    for (std::size_t i = 0; i < names.size(); ++i) {
        run->append(i, slices.at(i % 2));
    }
    return run;
}

QStringList textsOf(const DrawList& list) {
    QStringList texts;
    for (const DrawList::Text& text : list.texts()) {
        texts << text.text;
    }
    return texts;
}

QStringList clashesIn(const std::vector<const DrawList*>& lists, const QRectF& bounds) {
    QStringList clashes;
    std::vector<DrawList::Text> seen;
    for (const DrawList* list : lists) {
        for (const DrawList::Text& text : list->texts()) {
            if (!bounds.contains(text.box)) {
                clashes << text.text + " is cut off";
            }
            for (const DrawList::Text& other : seen) {
                // A box is a little taller than its letters.
                if (other.box.intersects(text.box.adjusted(0, 2, 0, -2))) {
                    clashes << text.text + " touches " + other.text;
                }
            }
            seen.push_back(text);
        }
    }
    return clashes;
}

int pixelsIn(const QImage& image, const QRectF& area, const QColor& colour) {
    const QRect within = area.toRect() & image.rect();
    int count = 0;
    for (int y = within.top(); y <= within.bottom(); ++y) {
        for (int x = within.left(); x <= within.right(); ++x) {
            count += image.pixel(x, y) == colour.rgb() ? 1 : 0;
        }
    }
    return count;
}

} // namespace cachestorm
