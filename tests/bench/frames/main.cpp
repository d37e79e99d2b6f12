// Frame times of a million lock spans at 1920x1080: building the scene, drawing it, and the
// widget's paint. Exits with 1 if a p95 is above 16 ms.

#include "tests/support/crowded_run.h"
#include "ui/theme/theme.h"
#include "ui/timeline/timeline_view.h"

#include <fmt/format.h>

#include <QApplication>
#include <QMouseEvent>

#include <algorithm>

namespace {

using namespace cachestorm;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr Duration frameBudget = 16ms;

class FrameTimer : public QObject {
public:
    explicit FrameTimer(TimelineView& view) {
        view.findChild<QWidget*>()->installEventFilter(this);
    }

    /// From the change until it has been painted.
    void time(const std::function<void()>& change) {
        const auto start = Clock::now();
        m_painted = false;
        change();
        for (int pass = 0; pass < 4 && !m_painted; ++pass) {
            QApplication::processEvents();
        }
        if (m_painted) {
            m_frames.push_back(std::chrono::duration_cast<Duration>(Clock::now() - start));
        }
    }

    /// Prints the frames since the last report.
    void report(const std::string& what) {
        std::ranges::sort(m_frames);
        const auto quantile = [this](std::size_t percent) {
            return m_frames.at(m_frames.size() * percent / 100);
        };
        fmt::print("{:<44} p50 {:>8}  p95 {:>8}  {:>4} frames\n", what,
                   formatDuration(quantile(50)), formatDuration(quantile(95)), m_frames.size());
        m_withinBudget = m_withinBudget && quantile(95) <= frameBudget;
        m_frames.clear();
    }

    [[nodiscard]] bool withinBudget() const { return m_withinBudget; }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        m_painted = m_painted || event->type() == QEvent::Paint;
        return false;
    }

private:
    std::vector<Duration> m_frames;
    bool m_painted = false;
    bool m_withinBudget = true;
};

void timeMillionSpans(TimelineView& view, FrameTimer& timer) {
    const CrowdedRun crowded = makeCrowdedRun(1001);
    view.setRun(crowded.run, false);
    for (const Duration length :
         std::initializer_list<Duration>{1000s, 100s, 10s, 1s, 300ms, 100ms, 10ms, 1ms}) {
        const Time from = std::max(Time::zero(), crowded.overlapAt - (length / 2));
        for (int frame = 0; frame < 100; ++frame) {
            const Time start = from + (frame * length / 500);
            timer.time([&] { view.showRange({start, start + length}); });
        }
        timer.report(fmt::format("A million lock spans, {} in view", formatDuration(length)));
    }
}

} // namespace

int main(int argc, char** argv) {
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    const QApplication application(argc, argv);
    try {
        applyTheme(Theme::dark());
        TimelineView view;
        view.resize(1920, 1080);
        view.show();
        FrameTimer timer(view);
        // The cursor and its values are drawn in every frame too.
        const QPointF pointer(400, 400);
        QMouseEvent hover(QEvent::MouseMove, pointer, pointer, Qt::NoButton, {}, {});
        QApplication::sendEvent(&view, &hover);
        timeMillionSpans(view, timer);
        return timer.withinBudget() ? 0 : 1;
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 3;
    }
}
