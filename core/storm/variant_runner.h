#pragma once

#include "core/servers/provider.h"
#include "core/storm/mailbox.h"
#include "core/storm/start_line.h"

namespace cachestorm {

/// What one variant's thread is given.
struct Assignment {
    Variant variant;
    std::size_t position;
    ServerProvider& servers;
    std::shared_ptr<Reservation> reservation;
    StartLine& line;
    Mailbox& mailbox;
    std::stop_token stop;    ///< No more arrivals; those under way get a moment to finish.
    std::stop_token abandon; ///< Nobody waits for the result.
};

/// Prepares the servers, runs the variant to its end and cleans up. It throws nothing: a failure
/// goes into the mailbox.
void runVariant(const Assignment& assignment);

} // namespace cachestorm
