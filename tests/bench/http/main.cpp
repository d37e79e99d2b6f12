// Requests a second of a storm on a service, beside wrk's on the same trivial server.

#include "core/redis/session.h"
#include "core/servers/private/server_process.h"
#include "core/servers/private/user_process.h"
#include "core/servers/system.h"
#include "core/service/service_storm.h"
#include "core/service/sockets.h"
#include "core/text/words.h"

#include <boost/asio/write.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>

namespace cachestorm {
namespace {

constexpr int connections = 64;
constexpr int seconds = 3;
constexpr int rounds = 3;

/// Takes each read for one request. Only the warm-up uses Redis, as a service must.
struct Peer {
    Tcp::socket socket;
    RedisSession& redis;
    std::array<char, 1024> input{};
};

void answerEach(const std::shared_ptr<Peer>& peer) {
    peer->socket.async_read_some(boost::asio::buffer(peer->input), [peer](SocketError error,
                                                                          std::size_t size) {
        constexpr std::string_view answer = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{}";
        if (std::string_view(peer->input.data(), size).find("warm-up") != std::string::npos) {
            peer->redis.call(Command::of("GET", "product:1"));
            peer->redis.call(Command::of("SET", "product:1", "{}"));
        }
        if (!error && boost::asio::write(peer->socket, boost::asio::buffer(answer), error) > 0) {
            answerEach(peer);
        }
    });
}

void acceptEach(Tcp::acceptor& acceptor, RedisSession& redis) {
    acceptor.async_accept([&](const SocketError&, Tcp::socket socket) {
        sendPromptly(socket);
        answerEach(std::make_shared<Peer>(Peer{std::move(socket), redis}));
        acceptEach(acceptor, redis);
    });
}

void serve(std::uint16_t port, std::uint16_t redisPort) {
    boost::asio::io_context io(1);
    Tcp::acceptor acceptor(io, {boost::asio::ip::address_v4::loopback(), port});
    RedisSession redis({}, {loopbackHost, redisPort});
    acceptEach(acceptor, redis);
    io.run();
}

double rateOfWrk(const std::string& self) {
    const ReservedPort reserved;
    const std::string port = std::to_string(reserved.number());
    const UserProcess server({self, port, "0"}, {}, "/");
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    const UserProcess wrk({"wrk", "-t1", fmt::format("-c{}", connections),
                           fmt::format("-d{}s", seconds),
                           "http://127.0.0.1:" + port + "/product/1"},
                          {}, "/");
    awaitCondition([&] { return wrk.ending().has_value(); }, Message::verbatim("wrk hung"), {},
                   std::chrono::milliseconds(100));
    const std::string output = wrk.lastOutput();
    constexpr std::string_view label = "Requests/sec:";
    return numberIn<double>(trimmed(output.substr(output.find(label) + label.size())));
}

double rateOfStorm(const std::string& self) {
    Service service = parseService("command = ['self', '{port}', '{redis_port}']\n"
                                   "read = 'http://127.0.0.1:{port}/product/{id}'\nname = 'bench'",
                                   "bench");
    service.command.front() = self;
    service.folder = "/";
    const ServicePlan plan = planServiceStorm(
        parseScenario(fmt::format("duration = '{}s'\ntraffic.users = {}\napp.nodes = 1", seconds,
                                  connections),
                      "bench"),
        {service});
    ServerProvider servers;
    Run run(plan.scenario);
    startServiceStorm(run, plan, servers)->wait();
    return run.variants().front().metrics()[Metric::Throughput];
}

void measure(const std::string& self) {
    std::array<double, rounds> ratios{};
    for (double& ratio : ratios) {
        const double wrk = rateOfWrk(self);
        const double storm = rateOfStorm(self);
        ratio = storm / wrk;
        fmt::print("HTTP requests a second, {} connections: wrk {:.0f}, CacheStorm {:.0f}\n",
                   connections, wrk, storm);
    }
    std::ranges::sort(ratios);
    fmt::print("CacheStorm is {:.2f} times wrk (the median)\n", ratios[rounds / 2]);
}

} // namespace
} // namespace cachestorm

int main(int argc, char** argv) try {
    using namespace cachestorm;
    if (argc == 3) {
        serve(numberIn<std::uint16_t>(argv[1]), numberIn<std::uint16_t>(argv[2]));
    } else {
        measure(std::filesystem::absolute(argv[0]));
    }
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
