#include "tests/unit/wire/log_text.h"

namespace cachestorm {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

TEST(Recogniser, LearnsTheKeysAmongOthers) {
    for (const std::string id : {"17", "550e8400-e29b-41d4-a716-446655440000", "alice"}) {
        LogText log;
        log.at(0, "SET session:9 x").at(1, "SETNX order-seen:77 1").at(2, "GET shop:p:" + id);
        log.at(3, "SET busy:" + id + " a NX EX 9")
            .at(4, "SETEX shop:p:" + id + " 60 v")
            .at(5, "DEL busy:" + id);
        EXPECT_THAT(Watched(log.text).notices,
                    testing::StartsWith(
                        "The cache's keys: shop:p:{id}\nThe lock's keys: busy:{id}\nThe database"));
    }
}

TEST(Recogniser, PrefersTheCacheThatALockGuards) {
    LogText log;
    log.at(0, "GET user:7").at(1, "SET user:7 v").at(2, "GET user:8").at(3, "SET user:8 v");
    log.at(4, "GET p:1").at(5, "SET lock:p:1 a NX EX 9").at(6, "SET p:1 v").release(7, "a");
    EXPECT_THAT(Watched(log.text).notices, HasSubstr("The cache's keys: p:{id}\n"));
}

TEST(Recogniser, KnowsOneLockForAllKeysAndKeysThatJavaSerialised) {
    LogText log;
    log.at(0, R"(GET \xac\xed\x00\x05t\x00\x03p:1)")
        .at(1, "SET cache:lock a NX EX 9")
        .at(2, R"(SET \xac\xed\x00\x05t\x00\x03p:1 v)");
    log.at(3, "DEL cache:lock").at(4, R"(SET \xac\xed\x00\x05t\x00\x04p:22 v)");
    const Watched watched(log.text);
    EXPECT_THAT(watched.notices, HasSubstr("keys: p:{id}\nThe lock's keys: cache:lock\n"));
    EXPECT_TRUE(watched.run.recording().histories[0].header().globalLock);
    EXPECT_EQ(watched.metrics[Metric::DbQueries], 2);
}

TEST(Recogniser, FollowsTheKeysThatItIsGiven) {
    LogText log;
    log.at(0, "GET a:1")
        .at(1, "SET a:1 v")
        .at(2, "GET a:2")
        .at(3, "SET a:2 v")
        .at(4, "GET b:1")
        .at(5, "SET b:1 v");
    EXPECT_EQ(Watched(log.text).metrics[Metric::DbQueries], 2);
    const Watched given(log.text, {.cache = KeyPattern::parse("b:*")});
    EXPECT_EQ(given.metrics[Metric::DbQueries], 1);
    EXPECT_THAT(given.notices, HasSubstr("were not followed: a:{id}"));
}

TEST(Recogniser, FindsAStampedeButNotInAReloadOrAnUpdate) {
    LogText log;
    log.at(0, "GET p:1")
        .at(1, "GET p:1")
        .at(2, "SET lock:p:1 a NX EX 9")
        .at(3, "SET lock:p:1 b NX EX 9");
    log.at(100, "SET p:1 v PX 500").release(101, "a").at(200, "SET p:1 updated PX 500");
    log.at(800, "GET p:1").at(900, "SET p:1 v PX 500");
    EXPECT_THAT(Watched(log.text).findings, IsEmpty());
    log.at(2000, "GET p:1")
        .at(2001, "GET p:1")
        .at(2100, "SET p:1 v PX 500")
        .at(2101, "SET p:1 v PX 500");
    EXPECT_THAT(Watched(log.text).findings, ElementsAre("stampede/no_lock"));
}

TEST(Recogniser, FindsAMissingDoubleCheck) {
    LogText log;
    log.at(0, "GET p:1")
        .at(1, "GET p:1")
        .at(2, "SET lock:p:1 a NX EX 9")
        .at(100, "SET p:1 v")
        .release(101, "a");
    log.at(110, "SET lock:p:1 b NX EX 9").at(210, "SET p:1 v").release(211, "b");
    EXPECT_THAT(Watched(log.text).findings, ElementsAre("stampede/no_double_check"));
}

TEST(Recogniser, ProvesALostLockOnlyIfItsHolderComesBack) {
    const auto logWith = [](bool comesBack) {
        LogText log;
        log.at(0, "SET lock:p:1 a NX PX 100")
            .at(50, "SET lock:p:1 b NX PX 900")
            .at(150, "SET lock:p:1 b NX PX 900");
        if (comesBack) {
            log.release(200, "a", false);
        }
        return log.release(300, "b").text;
    };
    const Watched lost(logWith(true));
    EXPECT_THAT(lost.findings,
                UnorderedElementsAre("lock_lost/short_lease", "overlap/short_lease"));
    EXPECT_EQ(lost.metrics[Metric::LockOverlapMs], 50);
    EXPECT_EQ(lost.metrics[Metric::LockRefused], 1);
    const Watched silent(logWith(false));
    EXPECT_THAT(silent.findings, IsEmpty());
    EXPECT_THAT(silent.notices, HasSubstr("never released: 1."));
}

TEST(Recogniser, BlamesAPlainDelOnlyIfTheHostsDiffer) {
    const auto logWith = [](const std::string& second) {
        LogText log;
        log.at(0, "SET lock:p:1 1 NX PX 100").at(150, "SET lock:p:1 1 NX PX 900", second);
        return log.at(200, "DEL lock:p:1").at(300, "DEL lock:p:1", second).text;
    };
    const Watched apart(logWith("10.0.0.2:5000"));
    EXPECT_TRUE(apart.metrics.observed(Metric::LockWrongDeletes));
    EXPECT_EQ(apart.metrics[Metric::LockWrongDeletes], 1);
    const Watched together(logWith("10.0.0.1:6000"));
    EXPECT_FALSE(together.metrics.observed(Metric::LockWrongDeletes));
    EXPECT_THAT(together.findings, Not(Contains(HasSubstr("wrong_delete"))));
    EXPECT_EQ(together.metrics[Metric::LockOverlapMs], 50);
    EXPECT_THAT(together.notices, HasSubstr("whose sender is unknown: 1."));
}

TEST(Recogniser, EndsTheBeliefOfAHolderWhoseCheckFails) {
    LogText log;
    log.at(0, "SET lock:p:1 z NX PX 100").at(1, "GET lock:p:1").at(2, "DEL lock:p:1");
    log.at(10, "SET lock:p:1 a NX PX 100").at(200, "GET lock:p:1");
    log.at(300, "SET lock:p:1 b NX PX 900").at(400, "GET lock:p:1").at(401, "DEL lock:p:1");
    EXPECT_THAT(Watched(log.text).findings, ElementsAre("lock_lost/short_lease"));
}

TEST(Recogniser, LearnsFromALaterReleaseThatTheLogBeganUnderALock) {
    LogText log;
    log.at(0, "SET lock:p:1 b NX EX 9")
        .release(10, "a")
        .at(50, "SET lock:p:1 b NX EX 9")
        .release(60, "b");
    const Watched watched(log.text);
    EXPECT_EQ(watched.metrics[Metric::LockAcquired], 1);
    EXPECT_EQ(watched.metrics[Metric::LockRefused], 1);
    EXPECT_THAT(watched.notices, Not(HasSubstr("outcome is unknown")));
    EXPECT_THAT(
        Watched(LogText().at(0, "SET lock:p:1 1 NX EX 9").at(5, "DEL lock:p:1").text).notices,
        HasSubstr("counted as granted: 1."));
}

TEST(Recogniser, ReadsScriptsWhoseCallsComeFirst) {
    LogText log;
    log.at(0, "SET lock:p:1 a NX PX 100")
        .lua("get lock:p:1")
        .lua("pexpire lock:p:1 100")
        .at(50, "EVALSHA r 1 lock:p:1 a 100");
    log.lua("get lock:p:1").lua("del lock:p:1").at(120, "EVALSHA u 1 lock:p:1 a");
    const Watched watched(log.text);
    EXPECT_EQ(watched.metrics[Metric::LockRenewals], 1);
    EXPECT_THAT(watched.findings, IsEmpty());
}

} // namespace
} // namespace cachestorm
