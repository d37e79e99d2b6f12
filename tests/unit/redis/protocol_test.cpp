#include "core/redis/command.h"
#include "core/redis/command_cap.h"
#include "core/redis/reply_reader.h"

#include <gmock/gmock.h>

#include <random>

namespace cachestorm {
namespace {

TEST(Command, IsInWireForm) {
    const Command command = Command::of("SET", std::string("k\r\n"), "");
    EXPECT_EQ(command.wire(), "*3\r\n$3\r\nSET\r\n$3\r\nk\r\n\r\n$0\r\n\r\n");
    EXPECT_EQ(command.text(), "SET k\r\n ");
}

TEST(Command, AScriptIsSentByHashShownByNameAndRoutedByItsFirstKey) {
    const Script script("one", "return 1");
    EXPECT_EQ(script.sha, "e0e1f9fabfc9d4800c877a703b823ac0578ff8db");
    const Command call = Command::script(script, 1, "key", "argument");
    EXPECT_EQ(call.text(), "EVALSHA one 1 key argument");
    EXPECT_EQ(call.withSource().text(), "EVAL return 1 1 key argument");
    EXPECT_EQ(call.slot(), slotOf("key"));
    EXPECT_EQ(call.withSource().slot(), slotOf("key"));
}

TEST(Slot, HashesOnlyTheFirstTagThatIsNotEmpty) {
    EXPECT_EQ(slotOf("123456789"), 0x31C3);
    EXPECT_EQ(slotOf("fence:{product:1}{x}"), slotOf("product:1"));
    EXPECT_EQ(slotOf("a{{b}}"), slotOf("{b"));
    EXPECT_NE(slotOf("a{}{b}"), slotOf("b"));
}

TEST(ReplyReader, GivesTheSameRepliesWhereverTheBytesAreCut) {
    const std::string large(10'000, 'x');
    const std::string wire = "+OK\r\n*3\r\n:-7\r\n*1\r\n$1\r\na\r\n$-1\r\n$10000\r\n" + large +
                             "\r\n-MOVED 1 h:2\r\n*0\r\n$-1\r\n";
    std::mt19937 random(1);
    for (const std::size_t longest : {1, 7, 500, 20'000}) {
        ReplyReader reader;
        std::vector<std::string> replies;
        for (std::string_view rest = wire; !rest.empty();) {
            std::string_view piece = rest.substr(0, 1 + (random() % longest));
            rest.remove_prefix(piece.size());
            while (const Reply* reply = reader.next(piece)) {
                replies.push_back(reply->isError("MOVED") ? "moved" : reply->describe());
            }
        }
        EXPECT_THAT(replies,
                    testing::ElementsAre("OK", "[-7, [a], nil]", large, "moved", "[]", "nil"));
    }
}

TEST(ReplyReader, BreaksOnAnotherProtocolOrAnAbsurdLength) {
    for (std::string_view bytes : {"HTTP/1.1 400 Bad Request\r\n", "*2000000000\r\n"}) {
        ReplyReader reader;
        EXPECT_EQ(reader.next(bytes), nullptr);
        EXPECT_TRUE(reader.broken());
    }
}

TEST(CommandCap, RunsShareTheAllowanceButNotTheVerdict) {
    CommandCap first(100);
    const auto second = first.share();
    int admitted = 0;
    for (int command = 0; command < 60; ++command) {
        admitted += first.admit() ? 1 : 0;
    }
    while (second->admit()) {
        ++admitted;
    }
    EXPECT_EQ(admitted, 100);
    EXPECT_FALSE(first.exceeded());
    EXPECT_TRUE(second->exceeded());
    EXPECT_FALSE(first.admitPaced());
}

} // namespace
} // namespace cachestorm
