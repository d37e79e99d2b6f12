#include "core/storm/key_sweep.h"

namespace cachestorm {
namespace {

constexpr int sweepWindow = 4000;

struct SweepInProgress {
    Client& client;
    KeySweep plan;
    int unanswered = 0;
};

void feedSweep(const std::shared_ptr<SweepInProgress>& sweep) {
    KeySweep& plan = sweep->plan;
    while (plan.first <= plan.last && sweep->unanswered < sweepWindow) {
        const KeyId key{plan.first++};
        ++sweep->unanswered;
        sweep->client.send(plan.commandFor(key), [sweep, key](const Reply& reply) {
            --sweep->unanswered;
            sweep->plan.onReply(key, reply);
            feedSweep(sweep);
        });
    }
    if (sweep->unanswered == 0) {
        plan.done();
    }
}

} // namespace

void sweepKeys(Client& client, KeySweep sweep) {
    feedSweep(std::make_shared<SweepInProgress>(SweepInProgress{client, std::move(sweep)}));
}

} // namespace cachestorm
