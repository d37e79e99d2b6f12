#include "tests/support/processes.h"
#include "ui/window/launch.h"

#include <gmock/gmock.h>

#include <QtWidgets>

#include <csignal>

namespace cachestorm {
namespace {

class EndingSignal : public testing::TestWithParam<int> {};

TEST_P(EndingSignal, EndsTheWindowAndItsServers) {
    // The tests themselves may run under nohup.
    std::signal(GetParam(), SIG_DFL);
    std::vector<int> servers;
    QTimer watch;
    QObject::connect(&watch, &QTimer::timeout, [&] {
        servers = childrenOf(QCoreApplication::applicationPid());
        if (servers.size() > 1) {
            watch.stop();
            std::raise(GetParam());
        }
    });
    watch.start(10);
    EXPECT_EQ(runWindow({.language = "en"}), 130);
    EXPECT_THAT(servers, testing::Each(testing::Not(testing::Truly(processRuns))));
}

INSTANTIATE_TEST_SUITE_P(Signals, EndingSignal, testing::Values(SIGINT, SIGTERM, SIGHUP));

} // namespace
} // namespace cachestorm
