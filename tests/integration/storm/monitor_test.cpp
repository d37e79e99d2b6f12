#include "tests/support/monitored_redis.h"

#include <map>

namespace cachestorm {
namespace {

class Monitored : public MonitoredRedis {
protected:
    std::unique_ptr<cachestorm::Run> storm(const std::string& lockKind) {
        return monitor(parseScenario(fmt::format(R"(
            duration = "1500ms"
            traffic.rate = 300
            database.query_time = "350ms"
            cache = {{ ttl = "300ms", start = "cold" }}
            lock = {{ kind = "{}", lease = "450ms" }})",
                                                 lockKind),
                                     "test"));
    }

    /// What clients sent about the row or its lock, apart from the scripts' own calls.
    [[nodiscard]] double nodeCommands() const {
        return count({"127.0.0.1", "product:1"}) - count({"\"UNLINK\"", "product:1"});
    }
};

TEST_F(Monitored, TheStringLocksHistoryIsWhatRedisSaw) {
    const auto run = storm("string");
    const Metrics metrics = run->variants()[0].metrics();
    ASSERT_GE(metrics[Metric::LockAcquired], 2);
    ASSERT_GE(metrics[Metric::LockRenewals], 2);
    EXPECT_EQ(nodeCommands(), metrics[Metric::RedisCommands]);
    EXPECT_EQ(count({"\"SET\"", "lock:product:1", "\"NX\""}),
              metrics[Metric::LockAcquired] + metrics[Metric::LockRefused]);
    EXPECT_EQ(count({"lua] \"PEXPIRE\"", "lock:product:1"}), metrics[Metric::LockRenewals]);
    // Only an owner's unlock gets as far as DEL, so each one stands for a grant.
    EXPECT_EQ(count({"lua] \"DEL\"", "lock:product:1"}), metrics[Metric::LockAcquired]);
}

TEST_F(Monitored, RedissonsGrantsAreThoseThatRedisMadeInItsOrder) {
    const auto run = storm("redisson");
    const Metrics metrics = run->variants()[0].metrics();
    EXPECT_EQ(nodeCommands(), metrics[Metric::RedisCommands]);
    EXPECT_EQ(count({"lua] \"PTTL\""}), metrics[Metric::LockRefused]);
    EXPECT_EQ(count({"lua] \"PEXPIRE\"", "lock:product:1"}),
              metrics[Metric::LockAcquired] + metrics[Metric::LockRenewals]);

    // An owner is "client:thread". Clients and nodes are both numbered as they first appear.
    std::map<std::string, std::size_t> clients;
    std::vector<std::size_t> granted;
    for (const std::string& line : linesWith({"lua] \"HINCRBY\""})) {
        const std::size_t colon = line.rfind(':');
        const std::size_t quote = line.rfind('"', colon);
        granted.push_back(
            clients.try_emplace(line.substr(quote, colon - quote), clients.size()).first->second);
    }
    std::map<NodeId, std::size_t> nodes;
    std::vector<std::size_t> recorded;
    for (const LockEvent& event : run->variants()[0].history().locks()) {
        if (event.kind == LockEventKind::Acquired) {
            recorded.push_back(nodes.try_emplace(event.node, nodes.size()).first->second);
        }
    }
    ASSERT_GT(recorded.size(), 50);
    EXPECT_EQ(recorded, granted);
}

} // namespace
} // namespace cachestorm
