#include "core/strategies/local_cache.h"

#include "core/text/words.h"

#include <fmt/format.h>

#include <deque>
#include <unordered_map>

namespace cachestorm {
namespace {

class LocalCache final : public Application {
public:
    LocalCache(Node& node, std::unique_ptr<Application> strategy)
        : m_node(node), m_strategy(std::move(strategy)) {}

    void start() override {
        const AppContext& app = m_node.app();
        if (app.settings.broadcastsWrites()) {
            m_node.subscribe(
                app.keys.invalidations(), [] {},
                [this](const std::string& id) { drop(KeyId{numberIn<std::uint64_t>(id)}); });
        }
        m_strategy->start();
    }

    Task<Answer> serve(Job& job) override {
        dropExpired(job.now());
        const auto copy = m_copies.find(job.key);
        const bool hit = copy != m_copies.end();
        if (job.trace.kept()) {
            job.trace.add(Step::ReadLocal, job.now(), job.now(), {},
                          hit ? fmt::format("version = {}", copy->second.answer.version) : "null");
        }
        if (hit) {
            co_return copy->second.answer;
        }
        const Answer answer = co_await m_strategy->serve(job);
        if (answer.outcome == Outcome::Served) {
            keep(job, answer);
        }
        co_return answer;
    }

private:
    struct Copy {
        Answer answer;
        Time expires;
    };

    void keep(const Job& job, Answer answer) {
        answer.firstRead = answer.local = true;
        const Time expires = job.now() + job.settings().cache.localTtl;
        m_copies[job.key] = {answer, expires};
        m_expiries.emplace_back(expires, job.key);
    }

    void dropExpired(Time now) {
        for (; !m_expiries.empty() && m_expiries.front().first <= now; m_expiries.pop_front()) {
            const auto copy = m_copies.find(m_expiries.front().second);
            if (copy != m_copies.end() && copy->second.expires <= now) {
                m_copies.erase(copy);
            }
        }
    }

    void drop(KeyId key) {
        m_copies.erase(key);
        m_node.app().recorder.note(
            DataEvent{.key = key, .node = m_node.id(), .kind = DataEventKind::BroadcastHeard});
    }

    Node& m_node;
    std::unique_ptr<Application> m_strategy;
    std::unordered_map<KeyId, Copy> m_copies;
    std::deque<std::pair<Time, KeyId>> m_expiries; ///< In order, as all copies live equally long.
};

} // namespace

std::unique_ptr<Application> withLocalCache(Node& node, std::unique_ptr<Application> strategy) {
    return std::make_unique<LocalCache>(node, std::move(strategy));
}

} // namespace cachestorm
