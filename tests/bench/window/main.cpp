// Measures the whole window at 1920x1080: its start, its frames, its idling, and what it leaks.

#include "ui/window/main_window.h"
#include "ui/window/session.h"

#include <fmt/format.h>

#include <QApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>

#include <algorithm>
#include <ctime>
#include <fstream>

namespace {

using namespace cachestorm;

/// A frame is a repaint and all that the event loop did since the last.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override {
        if (std::exchange(m_inside, true)) {
            return QApplication::notify(receiver, event);
        }
        const bool paints = event->type() == QEvent::UpdateRequest;
        QElapsedTimer timer;
        timer.start();
        const bool handled = QApplication::notify(receiver, event);
        m_spent += Duration(timer.nsecsElapsed() / 1000);
        if (paints) {
            frames.push_back(std::exchange(m_spent, {}));
        }
        m_inside = false;
        return handled;
    }

    std::vector<Duration> frames;

private:
    Duration m_spent{};
    bool m_inside = false;
};

void turnUntil(const std::function<bool()>& done) {
    while (!done()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

void turnFor(int milliseconds) {
    QEventLoop loop;
    QTimer::singleShot(milliseconds, &loop, &QEventLoop::quit);
    loop.exec();
}

void timeStart() {
    QElapsedTimer timer;
    timer.start();
    QProcess child;
    child.start(QApplication::applicationFilePath(), {"first-data"});
    child.waitForReadyRead();
    fmt::print("From launch to the first live data drawn: {} ms\n", timer.elapsed());
    child.waitForFinished();
}

void timeFrames(TimedApplication& application, Session& session, int rate) {
    session.load(parseScenario(fmt::format(R"(
        duration = "6s"
        traffic = {{ rate = {}, writes = 1 }}
        app.threads = 5000
        cache = {{ ttl = "1300ms", on_write = "none" }}
        lock.lease = "150ms"
        variant = [{{ name = "Mutex" }}, {{ name = "Logical expiry", strategy = "logical" }}])",
                                           rate),
                               "benchmark"));
    session.start();
    turnUntil([&] { return session.hasData() || !session.live(); });
    application.frames.clear();
    turnUntil([&] { return !session.live(); });

    std::vector<Duration>& frames = application.frames;
    std::ranges::sort(frames);
    fmt::print("Whole window, two variants at {} a second each: {} frames, p50 {}, p95 {}",
               formatCount(rate), frames.size(), formatDuration(frames.at(frames.size() / 2)),
               formatDuration(frames.at(frames.size() * 95 / 100)));
    for (const Analysis& variant : session.run()->variants()) {
        const Metrics metrics = variant.metrics();
        fmt::print("; {} served a second, lag p99 {:.1f} ms",
                   formatNumber(metrics[Metric::Served] / 6), metrics[Metric::LagP99Ms]);
    }
    fmt::print("\n");
}

void timeIdling() {
    turnFor(500);
    const std::clock_t before = std::clock();
    turnFor(4000);
    const double seconds = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
    fmt::print("Idle window: {:.2f}% of a core\n", seconds / 4 * 100);
}

std::string resourcesHeld() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    const auto entriesIn = [](const QString& folder) {
        return QDir(folder).entryList(QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot);
    };
    int children = 0;
    for (const QString& thread : entriesIn("/proc/self/task")) {
        std::ifstream list("/proc/self/task/" + thread.toStdString() + "/children");
        for (int id = 0; list >> id;) {
            ++children;
        }
    }
    return fmt::format("{:.1f} MB, {} descriptors, {} processes, {} temporary entries", pages / 256,
                       entriesIn("/proc/self/fd").size(), children,
                       entriesIn(QDir::tempPath()).size());
}

void countLeaks(Session& session) {
    session.open("opening");
    const auto cycle = [&session](int times) {
        for (int round = 0; round < times; ++round) {
            session.start();
            turnUntil([&] { return session.hasData() || !session.live(); });
            session.stop();
            turnUntil([&] { return !session.live(); });
        }
    };
    cycle(10);
    const std::string before = resourcesHeld();
    cycle(200);
    fmt::print("200 starts and stops: from {} to {}\n", before, resourcesHeld());
}

} // namespace

int main(int argc, char** argv) try {
    const QTemporaryDir home;
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR", "TMPDIR"}) {
        qputenv(name, home.path().toLocal8Bit());
    }
    if (qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
    }
    TimedApplication application(argc, argv);
    const bool onlyStarts = argc > 1;
    if (!onlyStarts) {
        timeStart();
    }
    Session session;
    session.open("opening");
    session.start();
    MainWindow window(session);
    window.resize(1920, 1080);
    window.show();
    turnUntil([&] { return session.hasData() || !session.live(); });
    QApplication::processEvents();
    if (onlyStarts) {
        std::puts("drawn");
        return std::fflush(stdout);
    }
    for (const int rate : {10'000, 50'000}) {
        timeFrames(application, session, rate);
    }
    timeIdling();
    countLeaks(session);
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
