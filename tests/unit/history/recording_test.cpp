#include "core/history/recording.h"
#include "core/history/storm_file/format.h"
#include "core/sqlite/sqlite.h"
#include "tests/support/file_contents.h"
#include "tests/support/random_history.h"
#include "tests/support/temporary_folder.h"

#include <gmock/gmock.h>

#ifdef __linux__
#include <csignal>
#include <sys/resource.h>
#endif

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class RecordingFile : public testing::Test {
protected:
    RecordingFile() {
        recording.scenario =
            parseScenario("name = \"击穿'); DROP TABLE run;--\"\n[[variant]]\nname = 'a'\n"
                          "[[variant]]\nname = 'b'\nlock.lease = '1s'",
                          "test");
        recording.info = {1'700'000'000'000,
                          true,
                          {{"Redis 7", "SQLite 3", true, false, {{false, 0}, {true, 2}}},
                           {"", "MariaDB", false, true, {}}}};
        for (const Variant& variant : recording.scenario->resolve()) {
            recording.histories.emplace_back(headerOf(variant));
        }
        recording.histories[0].append(randomHistory(1, 3s).until(3s));
        recording.histories[1].append(randomHistory(2, 2500ms).until(2500ms));
        saveRecording(recording, file);
    }

    static std::string refusalOf(const std::filesystem::path& path) {
        try {
            openRecording(path);
        } catch (const Error& error) {
            EXPECT_EQ(error.kind(), Error::Kind::BadInput);
            return error.what();
        }
        return "opened";
    }
    std::string refusalAfter(const std::string& sql) {
        const auto copy = folder.write("changed.storm", contentsOf(file));
        Sqlite::creating(copy).execute(sql);
        return refusalOf(copy);
    }

    TemporaryFolder folder;
    std::filesystem::path file = folder.path() / "一次 run.storm";
    Recording recording;
};

void expectSameSeries(const History& opened, const History& saved) {
    for (Time at{}; at <= saved.end(); at += bucketLength) {
        const TimeRange bucket{at, at + bucketLength};
        for (std::size_t i = 0; i < counterCount; ++i) {
            ASSERT_EQ(opened.sum(Counter(i), bucket), saved.sum(Counter(i), bucket));
        }
        for (std::size_t i = 0; i < gaugeCount; ++i) {
            ASSERT_EQ(opened.peak(Gauge(i), bucket), saved.peak(Gauge(i), bucket));
            ASSERT_EQ(opened.level(Gauge(i), at), saved.level(Gauge(i), at));
        }
        for (std::size_t i = 0; i < timingCount; ++i) {
            ASSERT_EQ(opened.timings(Timing(i), bucket).counts(),
                      saved.timings(Timing(i), bucket).counts());
            ASSERT_EQ(opened.timings(Timing(i), bucket).max(),
                      saved.timings(Timing(i), bucket).max());
        }
    }
}

TEST_F(RecordingFile, HoldsEverything) {
    const Recording reopened = openRecording(file);

    EXPECT_EQ(reopened.scenario, recording.scenario);
    EXPECT_EQ(reopened.info, recording.info);
    ASSERT_EQ(reopened.histories.size(), 2U);
    for (std::size_t variant = 0; variant < 2; ++variant) {
        const History& opened = reopened.histories[variant];
        const History& saved = recording.histories[variant];
        const auto lists = [](const History& h) {
            return std::tie(h.locks(), h.data(), h.queries(), h.stale(), h.waiters(), h.nodes(),
                            h.servers(), h.changes(), h.firedEvents(), h.traces());
        };
        EXPECT_EQ(opened.end(), saved.end());
        EXPECT_TRUE(lists(opened) == lists(saved));
        for (std::size_t i = 0; i < saved.traces().size(); ++i) {
            EXPECT_EQ(opened.traceRows(i), saved.traceRows(i));
        }
        expectSameSeries(opened, saved);
    }
}

TEST_F(RecordingFile, ReadsNumbersByTheNamesThatItCarries) {
    Sqlite::creating(file).execute(
        "UPDATE vocabulary SET name = iif(name = 'lag', 'answered', 'lag') WHERE subject = "
        "'timing' AND name IN ('lag', 'answered');"
        "UPDATE vocabulary SET name = iif(name = 'peak', 'last', 'peak') WHERE subject = 'waiters' "
        "AND name IN ('peak', 'last');"
        "UPDATE vocabulary SET name = iif(name = 'query', 'fill', 'query') WHERE subject = 'step' "
        "AND name IN ('query', 'fill')");
    const Recording swapped = openRecording(file);
    const History& opened = swapped.histories[0];
    const History& saved = recording.histories[0];
    EXPECT_EQ(opened.timings(Timing::Lag).counts(), saved.timings(Timing::Answered).counts());
    EXPECT_EQ(opened.waiters().at(0).last, saved.waiters().at(0).peak);
    EXPECT_EQ(opened.traceRows(0).at(1).step, Step::Fill);
}

TEST_F(RecordingFile, CanBeQueried) {
    Sqlite database = Sqlite::reading(file, largestFrame);
    auto row = database.prepare(
        "SELECT (SELECT sum(requests) FROM seconds JOIN variants USING (variant) WHERE name = 'b'),"
        "(SELECT count(*) FROM lock_events WHERE variant = 1 AND kind = 'acquired')");

    ASSERT_TRUE(row.nextRow());
    EXPECT_EQ(row.integer(), recording.histories[1].sum(Counter::Requests));
    EXPECT_EQ(row.integer(), std::ranges::count(recording.histories[1].locks(),
                                                LockEventKind::Acquired, &LockEvent::kind));
}

TEST_F(RecordingFile, EachKindOfWrongFileHasItsOwnMessage) {
    const std::string bytes = contentsOf(file);
    for (const std::size_t size :
         {std::size_t{0}, std::size_t{9}, std::size_t{99}, std::size_t{4096}, bytes.size() - 1}) {
        EXPECT_THAT(refusalOf(folder.write("cut.storm", bytes.substr(0, size))),
                    HasSubstr("truncated"))
            << size;
    }
    EXPECT_THAT(refusalAfter("PRAGMA application_id = 0"), HasSubstr("another program's"));
    EXPECT_THAT(refusalAfter("PRAGMA user_version = 3"), HasSubstr("newer"));
    EXPECT_THAT(refusalOf(folder.write("text.storm", "duration = '1s'")),
                HasSubstr("is not a CacheStorm recording"));
    EXPECT_THAT(refusalOf(folder.path() / "absent.storm"), HasSubstr("Cannot open"));
    EXPECT_THAT(refusalOf(folder.path()), HasSubstr("Cannot open"));
}

TEST_F(RecordingFile, ImpossibleContentsAreRefused) {
    for (const char* sql :
         {"DROP TABLE lists", "DELETE FROM run", "DELETE FROM detail WHERE second = 1",
          "UPDATE run SET scenario = 'duration = 5'", "UPDATE variants SET end_us = 1e12",
          "UPDATE lists SET variant = 2", "UPDATE lists SET list = 'other'",
          "UPDATE lists SET list = 'locks'", "INSERT INTO lists SELECT * FROM lists",
          "UPDATE occurrences SET at_us = 9000000000000000000",
          "UPDATE detail SET packed = zeroblob(40)",
          "UPDATE occurrences SET event = 'do = \"set\"'",
          ("DROP TABLE variants; CREATE VIEW variants AS WITH RECURSIVE r(variant, end_us) AS "
           "(SELECT 0, 0 UNION ALL SELECT * FROM r) SELECT *, 1 AS rowid FROM r")}) {
        EXPECT_THAT(refusalAfter(sql), HasSubstr("damaged")) << sql;
    }
}

TEST_F(RecordingFile, ChangedBytesGiveARecordingOrAnError) {
    const std::string bytes = contentsOf(file);
    std::mt19937 random(4);
    int refused = 0;
    for (int i = 0; i < 150; ++i) {
        std::string changed = bytes;
        for (int flips = 0; flips < 4; ++flips) {
            changed[random() % changed.size()] = static_cast<char>(random());
        }
        refused += refusalOf(folder.write("changed.storm", changed)) == "opened" ? 0 : 1;
    }
    EXPECT_GT(refused, 30);
}

TEST_F(RecordingFile, SavingReplacesTheFileBehindALinkAndLeavesNothingElse) {
    const auto link = folder.path() / "link.storm";
    std::filesystem::create_symlink(file, link);
    recording.info.interrupted = false;
    saveRecording(recording, link);

    EXPECT_FALSE(openRecording(file).info.interrupted);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
    EXPECT_THROW(saveRecording(recording, folder.path()), Error);
    EXPECT_THROW(saveRecording(recording, folder.path() / "absent" / "run.storm"), Error);
}

#ifdef __linux__
TEST_F(RecordingFile, AFullDiskLeavesTheOldFileWhole) {
    const std::string before = contentsOf(file);
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{20'000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const bool refused =
        testing::Value([&] { saveRecording(recording, file); }, testing::Throws<Error>());
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    EXPECT_TRUE(refused);
    EXPECT_EQ(contentsOf(file), before);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}
#endif

} // namespace
} // namespace cachestorm
