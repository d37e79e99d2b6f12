#include "core/service/http_client.h"
#include "core/service/mysql_conversation.h"
#include "core/service/sockets.h"

#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>
#include <gmock/gmock.h>

#include <thread>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using namespace std::string_literals;
using testing::ElementsAre;

std::string packet(int sequence, const std::string& payload) {
    return std::string{static_cast<char>(payload.size()), 0, 0, static_cast<char>(sequence)} +
           payload;
}

/// Feeds the bytes one by one, as a network may.
struct Conversation : testing::Test {
    void SetUp() override {
        server(packet(0, "\n8.0\0"s + std::string(13, 'x') + "\xFF\xFFxxx\xFF\xFF"));
        client(packet(1, "\0\x02\0\0"s));
        server(packet(2, "\0\0\0"s));
    }
    void client(const std::string& bytes) {
        for (const char byte : bytes) {
            std::ranges::move(conversation.fromClient({&byte, 1}), std::back_inserter(reads));
        }
    }
    void server(const std::string& bytes) {
        for (const char byte : bytes) {
            std::string piece(1, byte);
            std::ranges::copy(conversation.fromServer(piece), std::back_inserter(ends));
            passed += piece;
        }
    }
    static std::string result(const std::string& rows) {
        return packet(1, "\x01") +
               packet(2, "\x03"
                         "def") +
               packet(3, "\xFE\0\0"s) + rows + packet(5, "\xFE\0\0"s);
    }

    MysqlConversation conversation;
    std::vector<SqlStatement> reads;
    std::vector<QueryEventKind> ends;
    std::string passed;
};

TEST_F(Conversation, TheGreetingOffersNeitherTlsNorCompression) {
    EXPECT_EQ(passed.substr(22, 7), "\xDF\xF7xxx\xFF\xF3");
    EXPECT_FALSE(conversation.opaque());
}

TEST_F(Conversation, OnlyReadsOfTablesCountAndEachHasItsEnd) {
    const std::string row = packet(4, "\x01"
                                      "5");
    for (const char* sql : {"SELECT 1", "/* 9 */ SELECT v FROM t2 WHERE s = 'a''' AND id = 42",
                            "UPDATE t SET v = 1", "select v from t2", "SELECT v FROM nowhere"}) {
        client(packet(0, "\x03"s + sql));
    }
    server(result(row) + result(row) + packet(1, "\0\0\0"s) + result("") + packet(1, "\xFFno"));
    ASSERT_EQ(reads.size(), 3);
    EXPECT_EQ(reads[0].values.back(), "42");
    EXPECT_EQ(reads[1].shape, "select v from t2 ");
    EXPECT_THAT(ends,
                ElementsAre(QueryEventKind::Found, QueryEventKind::NoRow, QueryEventKind::Failed));
}

TEST_F(Conversation, APreparedStatementGetsItsParameters) {
    client(packet(0, "\x16SELECT v FROM t WHERE a = ? AND b = 3 AND id = ?"));
    server(packet(1, "\0\x07\0\0\0"s));
    const std::string execute = "\x17\x07\0\0\0\0\x01\0\0\0"s;
    client(packet(0, execute + "\0\x01\xFD\0\x03\0\x02hi\x2A\0\0\0"s));
    client(packet(0, execute + "\x01\0\x2B\0\0\0"s));
    ASSERT_EQ(reads.size(), 2);
    EXPECT_THAT(reads[0].values, ElementsAre("hi", "3", "42"));
    EXPECT_THAT(reads[1].values, ElementsAre("", "3", "43"));
}

TEST(HttpClient, ReadsEveryFramingAndAsksAgainOnlyOnAStaleConnection) {
    Loop loop;
    boost::asio::io_context io;
    Tcp::acceptor acceptor(io, {boost::asio::ip::address_v4::loopback(), 0});
    HttpClient client(loop, {"127.0.0.1", acceptor.local_endpoint().port()});
    const std::jthread server([&] {
        for (const std::vector<std::string>& connection : std::vector<std::vector<std::string>>{
                 {"HTTP/1.1 103 Early\r\n\r\nHTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
                  "1\r\na\r\n1\r\nb\r\n0\r\n\r\n",
                  "HTTP/1.1 302 Found\r\nLocation: /\r\nContent-Length: 1\r\n\r\nc"},
                 {"HTTP/1.0 200 OK\r\n\r\nd"},
                 {"nonsense\r\n\r\n"},
                 {""}}) {
            Tcp::socket socket = acceptor.accept();
            for (const std::string& answer : connection) {
                std::string request;
                boost::asio::read_until(socket, boost::asio::dynamic_buffer(request), "\r\n\r\n");
                boost::asio::write(socket, boost::asio::buffer(answer));
            }
        }
    });
    const auto ask = [&](Duration timeout) {
        std::string heard;
        client.send("GET / HTTP/1.1\r\n\r\n", true, loop.now(), timeout,
                    [&](const HttpAnswer& answer) {
                        heard = answer.kind == HttpAnswer::Kind::TimedOut
                                    ? "timeout"
                                    : fmt::format("{} {}", answer.status, answer.body);
                    });
        loop.runUntil([&] { return !heard.empty(); });
        return heard;
    };
    for (const char* expected : {"200 ab", "302 c", "200 d", "0 ", "0 "}) {
        EXPECT_EQ(ask(20s), expected);
    }
    EXPECT_EQ(ask(10ms), "timeout");
}

} // namespace
} // namespace cachestorm
