#include "tests/integration/cli/program.h"

#include <csignal>
#include <fstream>
#include <thread>

namespace cachestorm {
namespace {

namespace fs = std::filesystem;

/// However the program ends, its servers and their folders end with it.
class Ending : public CommandLine {
protected:
    void beginAndNoteServers(const QStringList& arguments) {
        begin(arguments);
        awaitProgress();
        const fs::path tasks = fs::path("/proc") / std::to_string(m_process.processId()) / "task";
        for (const auto& task : fs::directory_iterator(tasks)) {
            std::ifstream children(task.path() / "children");
            m_children.insert(m_children.end(), std::istream_iterator<int>(children), {});
        }
        ASSERT_FALSE(m_children.empty());
        ASSERT_FALSE(fs::is_empty(temporaries()));
    }

    int finishBy(int signal) {
        kill(static_cast<pid_t>(m_process.processId()), signal);
        return finish();
    }

    [[nodiscard]] bool nothingIsLeft() const {
        // A dead process has no `exe`, even while nobody has reaped it.
        const auto lives = [](int id) {
            std::error_code ignored;
            return fs::exists(fs::path("/proc") / std::to_string(id) / "exe", ignored);
        };
        return std::ranges::none_of(m_children, lives) && fs::is_empty(temporaries());
    }

    void TearDown() override {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
        while (!nothingIsLeft() && std::chrono::steady_clock::now() < deadline) {
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        EXPECT_TRUE(nothingIsLeft());
    }

    std::vector<int> m_children;
};

TEST_F(Ending, ByItself) {
    beginAndNoteServers({"run", "opening", "--set", "duration=3500ms"});
    EXPECT_EQ(finish(), 0);
}

TEST_F(Ending, ByCtrlCKeepsTheRecording) {
    beginAndNoteServers({"run", "opening", "--json", "--save", "a.storm"});
    EXPECT_EQ(finishBy(SIGINT), 130);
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

TEST_F(Ending, BySigkill) {
    beginAndNoteServers({"run", "opening"});
    EXPECT_EQ(finishBy(SIGKILL), -1);
}

} // namespace
} // namespace cachestorm
