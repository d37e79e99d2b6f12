#include "tests/integration/cli/program.h"
#include "tests/support/processes.h"
#include "tests/support/waiting.h"

#include <csignal>

namespace cachestorm {
namespace {

namespace fs = std::filesystem;

/// However the program ends, its servers and their folders end with it.
class Ending : public CommandLine {
protected:
    void beginAndNoteServers(const QStringList& arguments) {
        begin(arguments);
        awaitProgress();
        m_children = childrenOf(m_process.processId());
        ASSERT_FALSE(m_children.empty());
        ASSERT_FALSE(fs::is_empty(temporaries()));
    }

    int finishBy(int signal) {
        kill(static_cast<pid_t>(m_process.processId()), signal);
        return finish();
    }

    void TearDown() override {
        EXPECT_TRUE(eventually([this] {
            return std::ranges::none_of(m_children, processRuns) && fs::is_empty(temporaries());
        }));
    }

    std::vector<int> m_children;
};

TEST_F(Ending, ByItself) {
    beginAndNoteServers({"run", "opening", "--set", "duration=3500ms"});
    EXPECT_EQ(finish(), 0);
}

class EndingBySignal : public Ending, public testing::WithParamInterface<int> {};

INSTANTIATE_TEST_SUITE_P(, EndingBySignal, testing::Values(SIGINT, SIGTERM, SIGHUP));

TEST_P(EndingBySignal, KeepsTheRecording) {
    beginAndNoteServers({"run", "opening", "--json", "--save", "a.storm"});
    EXPECT_EQ(finishBy(GetParam()), 130);
    EXPECT_EQ(printedJson()["interrupted"], true);
    EXPECT_GT(printedJson()["variants"][0]["metrics"]["requests"], 0);
    const std::string ran = m_out;
    call({"report", "a.storm", "--json"});
    EXPECT_EQ(m_out, ran);
}

TEST_F(Ending, ByCtrlCKeepsTheCellsOfASweep) {
    beginAndNoteServers({"sweep", "opening", "--vary", "duration=100ms,1m", "--json"});
    EXPECT_EQ(finishBy(SIGINT), 130);
    EXPECT_EQ(printedJson()["cells"].size(), 1U);
}

TEST_F(Ending, ByAHangupWritesASweepsFilesThoughNothingCanBePrinted) {
    m_process.setStandardOutputFile("/dev/full");
    beginAndNoteServers({"sweep", "opening", "--vary", "duration=100ms,1m", "-o", "a.csv"});
    finishBy(SIGHUP);
    EXPECT_TRUE(fs::exists(m_folder.path() / "a.csv")) << m_err;
}

TEST_F(Ending, BySigkill) {
    beginAndNoteServers({"run", "opening"});
    EXPECT_EQ(finishBy(SIGKILL), -1);
}

} // namespace
} // namespace cachestorm
