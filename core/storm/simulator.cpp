#include "core/storm/simulator.h"

#include "core/storm/storm.h"
#include "core/storm/variant_runner.h"

namespace cachestorm {
namespace {

/// Returns how the variant ended.
VariantStatus simulateInto(History& history, ServerProvider& servers, const Variant& variant,
                           const std::stop_token& stop) {
    StartBarrier alone(1);
    Mailbox mailbox;
    const auto read = [&] {
        VariantStatus status = mailbox.read();
        for (const Slice& slice : status.slices) {
            history.append(slice);
        }
        if (history.bytesUsed() > Storm::historyLimit) {
            throw badInput(Message::tr("The recording of this run would exceed 2 GB. Shorten the "
                                       "run, or make fewer requests take the lock or query."));
        }
        return status;
    };
    runVariant({variant, 0, servers, nullptr, alone, mailbox, stop, stop,
                [] { return ChosenClock{ClockKind::Virtual}; }, read});
    VariantStatus status = read();
    if (status.failure) {
        throw Error(*status.failure);
    }
    return status;
}

} // namespace

History Simulator::simulate(const Variant& variant, const std::stop_token& stop) const {
    History history(headerOf(variant));
    simulateInto(history, m_servers, variant, stop);
    return history;
}

std::unique_ptr<Run> Simulator::run(const Scenario& scenario, const std::stop_token& stop) const {
    Recording recording{.scenario = scenario};
    RunInfo& info = recording.info;
    info.clock = ClockKind::Virtual;
    info.startedUnixMs =
        std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
    for (const Variant& variant : scenario.resolve()) {
        const VariantStatus status = simulateInto(
            recording.histories.emplace_back(headerOf(variant)), m_servers, variant, stop);
        info.serverInfos.push_back(status.serverInfo.value_or(ServerInfo{}));
        info.interrupted = info.interrupted || !status.completed;
    }
    return std::make_unique<Run>(std::move(recording));
}

} // namespace cachestorm
