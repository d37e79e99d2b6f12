#pragma once

#include "core/servers/provider.h"
#include "core/storm/mailbox.h"
#include "core/storm/start_barrier.h"

namespace cachestorm {

/// What one variant's thread is given.
struct VariantTask {
    Variant variant;
    std::size_t position;
    ServerProvider& servers;
    std::shared_ptr<Reservation> reservation;
    StartBarrier& barrier;
    Mailbox& mailbox;
    std::stop_token stop;    ///< No more arrivals; those under way get a moment to finish.
    std::stop_token abandon; ///< Nobody waits for the result.
    std::function<ChosenClock()> chooseClock; ///< May block, and throw Error.
    /// On the virtual clock, is called now and then to let the mailbox be read.
    std::function<void()> awaitReader;
};

/// Prepares the servers, runs the variant to its end and cleans up. It throws nothing: a failure
/// goes into the mailbox.
void runVariant(const VariantTask& task);

} // namespace cachestorm
