#include "tests/integration/cli/program.h"
#include "tests/support/file_contents.h"

namespace cachestorm {
namespace {

constexpr const char* shortLeaseLog = SOURCE_DIR "/tests/unit/wire/logs/redisson-short_lease.log";

TEST_F(CommandLine, WatchGivesTheSameFromAFileAndItsRecording) {
    ASSERT_EQ(call({"watch", shortLeaseLog, "--json", "--save", "log.storm"}), 0) << m_err;
    const nlohmann::json watched = printedJson();
    EXPECT_EQ(watched["variants"][0]["metrics"]["lock_acquired"], 5);
    EXPECT_TRUE(watched["variants"][0]["metrics"]["p99_ms"].is_null());
    ASSERT_EQ(call({"report", "log.storm", "--json", "-o", "log.html"}), 0) << m_err;
    EXPECT_EQ(printedJson(), watched);
    EXPECT_THAT(contentsOf(m_folder.path() / "log.html"),
                testing::Not(testing::HasSubstr("lock.lease</code>")));

    ASSERT_EQ(call({"watch", shortLeaseLog, "--json", "--lock", "lock:product:42"}), 0) << m_err;
    EXPECT_EQ(printedJson()["variants"][0]["metrics"]["lock_acquired"], 2);
}

TEST_F(CommandLine, WatchTellsOfAFindingWhileItsInputIsOpen) {
    begin({"watch", "-", "--json"});
    m_process.write(QByteArray::fromStdString(contentsOf(shortLeaseLog)));
    m_process.setReadChannel(QProcess::StandardError);
    while (m_err.find("Two holders at once") == std::string::npos) {
        ASSERT_TRUE(m_process.waitForReadyRead(30'000)) << m_err;
        m_err += m_process.readAllStandardError().toStdString();
    }
    m_process.terminate();
    ASSERT_EQ(finish(), 0) << m_err;
    EXPECT_EQ(printedJson()["variants"][0]["metrics"]["lock_acquired"], 5);
}

TEST_F(CommandLine, WatchNamesAFileThatIsNoLog) {
    m_folder.write("app.log", "INFO Started ShopApplication\n");
    EXPECT_EQ(call({"watch", "app.log"}), 2);
    EXPECT_THAT(m_err, testing::HasSubstr("app.log is not a MONITOR log"));
}

} // namespace
} // namespace cachestorm
