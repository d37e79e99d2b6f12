#include "core/strategies/mutex.h"

namespace cachestorm {
namespace {

/// As `mutex`, and the first live node reloads every key on a schedule, without the lock.
class Refresh final : public Mutex {
public:
    using Mutex::Mutex;

    void start() override {
        const Duration period = settings().cache.refreshPeriod();
        schedule(((m_node.app().recorder.now() / period) + 1) * period);
    }

private:
    [[nodiscard]] const Settings& settings() const { return m_node.app().settings; }

    void schedule(Time due) {
        m_node.at(due, [this, due] {
            m_roundDue = m_node.isLeader();
            feedPool();
            schedule(due + settings().cache.refreshPeriod());
        });
    }

    /// Rounds never overlap: one that is due starts when the last has ended.
    void feedPool() {
        if (m_keysLeft == 0 && m_reloading == 0 && std::exchange(m_roundDue, false)) {
            m_keysLeft = settings().traffic.keys;
        }
        while (m_keysLeft > 0 && m_reloading < settings().app.rebuildThreads) {
            const auto key = static_cast<KeyId>(settings().traffic.keys - --m_keysLeft);
            ++m_reloading;
            m_node.rebuild(key, RequestId::None, [this](Job& job) { return reload(job); });
        }
    }

    Task<Answer> reload(Job& job) {
        job.sampleMiss();
        const Answer answer = co_await loadAndStore(job, QueryReason::Refresh);
        --m_reloading;
        feedPool();
        co_return answer;
    }

    std::int64_t m_keysLeft = 0;
    std::int64_t m_reloading = 0;
    bool m_roundDue = false;
};

} // namespace

std::unique_ptr<Application> makeRefresh(Node& node, SharedByNodes& shared) {
    return std::make_unique<Refresh>(node, shared);
}

} // namespace cachestorm
