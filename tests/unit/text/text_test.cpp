#include "core/text/message.h"
#include "core/text/units.h"

#include <gtest/gtest.h>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

TEST(Message, ArgumentsStayText) {
    EXPECT_EQ(Message::tr("%2 then %1, 5%").arg("%2").arg("b").text(), "b then %2, 5%");
}

TEST(Message, TranslatesItsSentencesButNotUsersText) {
    Message::setTranslator([](const std::string& english) { return "<" + english + ">"; });
    const Message message = Message::tr("%1 %2").arg(Message::tr("lock")).arg("lock");
    EXPECT_EQ(message.text(), "<<lock> lock>");
    EXPECT_EQ(message.english(), "lock lock");
    Message::setTranslator({});
}

TEST(Units, GiveThreeFigures) {
    EXPECT_EQ(formatDuration(210us), "0.21 ms");
    EXPECT_EQ(formatDuration(12'440us), "12.4 ms");
    EXPECT_EQ(formatDuration(999'700us), "1 s");
    EXPECT_EQ(formatDuration(10min), "10 min");
    EXPECT_EQ(formatNumber(999.6), "1 k");
    EXPECT_EQ(formatNumber(3'004'000), "3 M");
    EXPECT_EQ(formatCount(-1'234'567), "-1,234,567");
    EXPECT_EQ(formatPercent(0.995), "99.5%");
}

} // namespace
} // namespace cachestorm
