#include "core/strategies/strategy.h"

#include <cmath>

namespace cachestorm {
namespace {

/// Probabilistic early expiry (Vattani, Chierichetti and Lowenstein, VLDB 2015): the nearer the
/// expiry and the slower the load, the likelier that a reader reloads.
class XFetch final : public Strategy {
public:
    using Strategy::Strategy;

    Task<Answer> serve(Job& job) override {
        const Cached cached = co_await m_read.first(job);
        if (cached.answers() && !volunteers(job, cached)) {
            co_return ReadStage::answerFrom(job, cached, true);
        }
        const Answer answer = co_await onMiss(job, cached);
        // An early reload that fails still has the value that it read.
        if (answer.outcome != Outcome::Served && cached.state == Cached::State::Row) {
            co_return ReadStage::answerFrom(job, cached, false);
        }
        co_return answer;
    }

private:
    [[nodiscard]] bool volunteers(const Job& job, const Cached& cached) const {
        const double headStart = -cached.loadMs * job.settings().cache.beta *
                                 std::log(job.app().random(Draws::EarlyReloads).share());
        return cached.state == Cached::State::Row &&
               headStart >= static_cast<double>(cached.expireAt - m_node.clock());
    }
};

} // namespace

std::unique_ptr<Application> makeXFetch(Node& node, SharedByNodes& shared) {
    return std::make_unique<XFetch>(node, shared);
}

} // namespace cachestorm
