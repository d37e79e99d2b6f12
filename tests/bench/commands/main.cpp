// Times each command and export of the real program, on a small input and on one ten times larger.

#include <fmt/format.h>

#include <QCoreApplication>
#include <QDir>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>

#include <fstream>

namespace {

/// Each of its seconds has 20,000 requests, some 2,000 loads and 10 events.
void writeScenario(int seconds) {
    std::ofstream file(fmt::format("{}.toml", seconds));
    file << fmt::format(R"(
        duration = "{}s"
        traffic = {{ rate = 10000, keys = 1000, writes = 10 }}
        database = {{ query_time = "20ms", pool = 50 }}
        cache = {{ ttl = "500ms", jitter = "500ms" }}
        variant = [{{ strategy = "mutex" }}, {{ strategy = "logical" }}]
        )",
                        seconds);
    for (int event = 0; event < 10 * seconds; ++event) {
        file << fmt::format("[[event]]\nat = '{}ms'\ndo = 'write'\n", 100 * event);
    }
}

double secondsFor(const QString& command) {
    QProcess process;
    process.setStandardOutputFile(QProcess::nullDevice());
    QElapsedTimer timer;
    timer.start();
    process.start(PROGRAM, command.split(' '));
    if (!process.waitForFinished(-1) || process.exitCode() != 0) {
        throw std::runtime_error(command.toStdString() + ": " +
                                 process.readAllStandardError().toStdString());
    }
    return static_cast<double>(timer.nsecsElapsed()) / 1e9;
}

QString sweepOf(int cells) {
    QStringList seeds;
    for (int seed = 1; seed <= cells; ++seed) {
        seeds << QString::number(seed);
    }
    return "sweep opening --set duration=1s --set traffic.rate=500 -o sweep.html --vary seed=" +
           seeds.join(',');
}

} // namespace

int main(int argc, char** argv) try {
    const QCoreApplication application(argc, argv);
    const QTemporaryDir folder;
    QDir::setCurrent(folder.path());
    writeScenario(3);
    writeScenario(30);

    fmt::print("list: {:.2f} s\n{:<36}{:>8}{:>8}\n", secondsFor("list"), "Seconds, for a storm of",
               "3 s", "30 s");
    for (const QString command :
         {"show N.toml", "run N.toml --save N.storm", "report N.storm", "report N.storm --json",
          "report N.storm -o N.html", "report N.storm -o N.png", "report N.storm -o N.svg",
          "report N.storm -o N.pdf", "report N.storm -o N.csv"}) {
        const double small = secondsFor(QString(command).replace('N', "3"));
        const double large = secondsFor(QString(command).replace('N', "30"));
        fmt::print("{:<36}{:>8.2f}{:>8.2f}\n", command.toStdString(), small, large);
    }
    const double few = secondsFor(sweepOf(4));
    fmt::print("A sweep of 1 s storms, with its report: 4 cells {:.1f} s, 40 cells {:.1f} s\n", few,
               secondsFor(sweepOf(40)));
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
