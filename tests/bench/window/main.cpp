// Measures the whole window at 1920x1080: its start, its frames, its idling, and what it leaks.

#include "tests/support/processes.h"
#include "ui/lessons/course.h"
#include "ui/session/session.h"
#include "ui/stage/opening_page.h"
#include "ui/stage/stage_page.h"
#include "ui/window/main_window.h"
#include "ui/window/pages.h"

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

/// Adds up the time spent on events. A frame is all of it from one update of the run to the next.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override {
        if (std::exchange(m_inside, true)) {
            return QApplication::notify(receiver, event);
        }
        QElapsedTimer timer;
        timer.start();
        const bool handled = QApplication::notify(receiver, event);
        m_spent += Duration(timer.nsecsElapsed() / 1000);
        m_inside = false;
        return handled;
    }

    Duration takeSpent() { return std::exchange(m_spent, {}); }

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

std::string twoVariantsAt(int rate) {
    return fmt::format(R"(
        traffic = {{ rate = {}, writes = 1 }}
        app.threads = 5000
        cache = {{ ttl = "1300ms", on_write = "none" }}
        lock.lease = "150ms"
        variant = [{{ name = "Mutex" }}, {{ name = "Logical expiry", strategy = "logical" }}])",
                       rate);
}

constexpr const char* manyKeys = "traffic = { rate = 100000, keys = 1000000 }\ncache.ttl = '1h'";

void timeFrames(TimedApplication& application, Session& session, const std::string& title,
                const std::string& scenario) {
    session.load(parseScenario("duration = '6s'\n" + scenario, "benchmark"));
    QElapsedTimer preparing;
    preparing.start();
    session.start();
    turnUntil([&] { return session.hasData() || !session.live(); });
    fmt::print("{}: ready in {} ms, ", title, preparing.elapsed());
    application.takeSpent();
    std::vector<Duration> frames;
    const QObject whileTiming;
    QObject::connect(&session, &Session::runGrew, &whileTiming,
                     [&] { frames.push_back(application.takeSpent()); });
    turnUntil([&] { return !session.live(); });

    std::ranges::sort(frames);
    fmt::print("{} frames, p50 {}, p95 {}", frames.size(),
               formatDuration(frames.at(frames.size() / 2)),
               formatDuration(frames.at(frames.size() * 95 / 100)));
    for (const Analysis& variant : session.run()->variants()) {
        const Metrics metrics = variant.metrics();
        fmt::print("; {} served a second, lag p99 {:.1f} ms",
                   formatNumber(metrics[Metric::Served] / 6), metrics[Metric::LagP99Ms]);
    }
    fmt::print("\n");
}

/// Notes the work of the window's thread from each painting of a widget to the next.
class PaintTimes : public QObject {
public:
    PaintTimes(TimedApplication& application, QWidget& widget) : m_application(application) {
        widget.installEventFilter(this);
        application.takeSpent();
    }

    void print(const std::string& title) {
        std::ranges::sort(m_frames);
        fmt::print("{}: {} frames, p50 {}, p95 {}\n", title, m_frames.size(),
                   formatDuration(m_frames.at(m_frames.size() / 2)),
                   formatDuration(m_frames.at(m_frames.size() * 95 / 100)));
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Paint) {
            m_frames.push_back(m_application.takeSpent());
        }
        return false;
    }

private:
    TimedApplication& m_application;
    std::vector<Duration> m_frames;
};

void timeStage(TimedApplication& application, Session& session, MainWindow& window) {
    showOpeningPage(window.workspace());
    PaintTimes opening(application, *window.findChild<OpeningPage*>()->viewport());
    turnFor(8000);
    opening.print("The opening page");

    Course& course = Course::of(session);
    course.open(course.lessonWithId("hot-key"));
    course.setPosition({.part = LessonPart::Watch});
    course.run();
    auto* stage = window.findChild<StagePage*>();
    PaintTimes lesson(application, *stage->viewport());
    turnUntil([&] { return !session.live() && !stage->playing(); });
    lesson.print("Lesson 1, run and played");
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
    return fmt::format("{:.1f} MB, {} descriptors, {} processes, {} temporary entries", pages / 256,
                       entriesIn("/proc/self/fd").size(),
                       childrenOf(QCoreApplication::applicationPid()).size(),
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
        const std::string screen = home.filePath("screen.json").toStdString();
        std::ofstream(screen) << R"({"screens": [{"width": 1924, "height": 1084}]})";
        qputenv("QT_QPA_PLATFORM", ("offscreen:configfile=" + screen).c_str());
    }
    TimedApplication application(argc, argv);
    const bool onlyStarts = QApplication::arguments().contains("first-data");
    if (argc == 1) {
        timeStart();
    }
    Session session;
    session.open("opening");
    session.start();
    MainWindow window(session);
    window.showMaximized();
    turnUntil([&] { return session.hasData() || !session.live(); });
    QApplication::processEvents();
    if (onlyStarts) {
        std::puts("drawn");
        return std::fflush(stdout);
    }
    fmt::print("The window is {}x{}\n", window.width(), window.height());
    timeStage(application, session, window);
    if (QApplication::arguments().contains("stage")) {
        return 0;
    }
    for (const int rate : {10'000, 50'000}) {
        timeFrames(application, session, "Two variants at " + formatCount(rate) + " a second",
                   twoVariantsAt(rate));
    }
    timeFrames(application, session, "A million keys at 100,000 a second", manyKeys);
    timeIdling();
    countLeaks(session);
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
