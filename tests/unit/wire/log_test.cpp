#include "core/wire/proxy_filters.h"
#include "tests/support/file_contents.h"
#include "tests/support/refusal.h"
#include "tests/support/temporary_folder.h"
#include "tests/unit/wire/log_text.h"

#include <random>

namespace cachestorm {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string oneLoad() {
    LogText log;
    log.at(0, "AUTH hunter2")
        .at(1, R"(GET p:\xff\x00\"1)")
        .at(2, R"(SET p:\xff\x00\"1 private-value EX 9)");
    return log.at(3, "SET lock:p:1 a NX EX 9").release(4, "a").text;
}

TEST(Log, ReadsAnyLineEndsInAnyPieces) {
    std::string crlf;
    std::string utf16 = "\xff\xfe";
    for (const char character : oneLoad()) {
        crlf += character == '\n' ? "\r\n" : std::string(1, character);
        utf16 += {character, '\0'};
    }
    const Watched expected(oneLoad());
    EXPECT_EQ(expected.metrics[Metric::RedisCommands], 5);
    EXPECT_THAT(expected.notices, HasSubstr(R"(keys: p:\xff\x00"{id})"));
    for (const std::string& text : {oneLoad(), crlf, utf16}) {
        EXPECT_EQ(toJson(Watched(text, {}, 1).run), toJson(expected.run));
    }
}

TEST(Log, SkipsACutLastLineAndForeignLinesAndSaysSo) {
    const Watched watched(
        oneLoad() +
        "Error: Server closed the connection\n1700000001.000000 [0 10.0.0.1:1] \"SET\" \"p");
    EXPECT_EQ(watched.metrics[Metric::RedisCommands], 5);
    EXPECT_THAT(watched.notices, HasSubstr("were skipped: 1\nThe last line is cut short"));
}

TEST(Log, NamesWhatIsNoLog) {
    EXPECT_THAT(refusalOf([] { Watched("duration = '1s'\n"); }),
                HasSubstr("test.log is not a MONITOR log"));
    EXPECT_THAT(refusalOf([] { Watched(std::string(5000, '\x89')); }),
                HasSubstr("is not a MONITOR log"));
    EXPECT_THAT(refusalOf([] { Watched("OK\n"); }), HasSubstr("has no commands"));
    EXPECT_THAT(refusalOf([] { openLog("/none/none.log"); }), HasSubstr("cannot be read"));
    EXPECT_THAT(refusalOf([] { KeyPattern::parse("*:*"); }), HasSubstr("only one {id}"));
}

TEST(Log, SavesItsNoticesButNoValueOrPassword) {
    const TemporaryFolder folder;
    const Watched watched(oneLoad());
    saveRecording(watched.run.recording(), folder.path() / "log.storm");
    EXPECT_EQ(toJson(cachestorm::Run(openRecording(folder.path() / "log.storm"))),
              toJson(watched.run));
    for (const char* secret : {"hunter2", "private-"}) {
        EXPECT_THAT(contentsOf(folder.path() / "log.storm"), Not(HasSubstr(secret)));
    }
    EXPECT_THAT(toJson(watched.run), HasSubstr(R"("requests": null)"));
}

TEST(Log, StopsWhenItsHistoryIsFull) {
    LogReader reader("test.log", {}, 10'000);
    for (int i = 0; i < 50'000 && !reader.full(); ++i) {
        const std::string key = "p:" + std::to_string(i);
        reader.take(LogText().at(i * 10, "GET " + key).at(i * 10, "SET " + key + " v").text);
    }
    EXPECT_TRUE(reader.full());
    EXPECT_THAT(reader.finish().info.notices.back().text(), HasSubstr("Only the first"));
}

// A made-up Redis gives the replies that the log leaves out.
TEST(Log, CountsEveryGrantAndFindsNoFaultInASoundLock) {
    for (unsigned seed = 0; seed < 30; ++seed) {
        std::mt19937 random(seed);
        LogText log;
        std::string owner;
        int grants = 0;
        int refusals = 0;
        for (int step = 1; step < 100; ++step) {
            if (const std::string token = "t" + std::to_string(step); random() % 3 > 0) {
                log.at(step, "SET lock:p:1 " + token + " NX PX 500");
                ++(owner.empty() ? grants : refusals);
                owner = owner.empty() ? token : owner;
            } else if (!owner.empty()) {
                log.release(step, std::exchange(owner, ""));
            }
        }
        const Watched watched(log.text);
        EXPECT_EQ(watched.metrics[Metric::LockAcquired], grants);
        EXPECT_EQ(watched.metrics[Metric::LockRefused], refusals);
        EXPECT_THAT(watched.findings, testing::IsEmpty());
    }
}

TEST(ProxyFilters, ChangeOnlyTheLoginWhereverTheBytesAreCut) {
    const std::string plain = "*3\r\n$3\r\nSET\r\n$4\r\nAUTH\r\n$14\r\nAUTH password\n\r\nPING\r\n";
    const std::string sent = plain + "*2\r\n$4\r\nauth\r\n$1\r\nx\r\n" + plain;
    const std::string replies = "%1\r\n+a\r\n*-1\r\n|1\r\n+k\r\n_\r\n:1\r\n$-1\r\n-ERR "
                                "no\r\n>2\r\n$1\r\nx\r\n=5\r\ntxt:\n\r\n";
    const std::string passed = plain + "*3\r\n$4\r\nAUTH\r\n$1\r\nu\r\n$1\r\np\r\n" + plain;
    for (std::size_t cut = 0; cut < sent.size(); ++cut) {
        CommandFilter filter({"u", "p"});
        std::string out;
        filter.pass(sent.substr(0, cut), out);
        filter.pass(sent.substr(cut), out);
        EXPECT_EQ(out, passed) << cut;
    }
    for (std::size_t cut = 0; cut < replies.size(); ++cut) {
        ReplyFilter filter;
        std::string out;
        std::string errors;
        for (const std::string& piece : {"+OK\r\n" + replies.substr(0, cut), replies.substr(cut)}) {
            filter.pass(piece, true, [&](std::string_view text) { errors += text; }, out);
        }
        EXPECT_EQ(out, replies) << cut;
        EXPECT_EQ(errors, "ERR no");
    }
}

} // namespace
} // namespace cachestorm
