#include "core/servers/own/room_check.h"

#include <algorithm>

namespace cachestorm {
namespace {

/// What a run may take from a server that does not tell how much room it has.
constexpr std::int64_t keyBytesUnasked = 1 << 20;
constexpr std::int64_t bytesUnasked = 4 << 20;

struct FootprintPart {
    std::int64_t bytes;
    Message what;
    Message advice; ///< Empty if no setting changes it.
};

/// Largest first.
std::vector<FootprintPart> partsOf(const Footprint& run, std::int64_t otherRuns,
                                   std::int64_t tableGrowth) {
    std::vector<FootprintPart> parts{
        {run.rowKeys.bytes,
         Message::tr("Values, with their fences, tokens and error markers (%1)")
             .arg(formatCount(run.rowKeys.count)),
         Message::tr("Lower traffic.keys.")},
        {run.absentKeys.bytes,
         Message::tr("Markers and tokens for ids that have no row (%1)")
             .arg(formatCount(run.absentKeys.count)),
         Message::tr("Lower traffic.absent_ids, or send fewer requests for absent ids.")},
        {run.locks.bytes, Message::tr("Locks (%1)").arg(formatCount(run.locks.count)),
         Message::tr("Lower traffic.keys or traffic.absent_ids.")},
        {run.connectionBytes(), Message::tr("Connections (%1)").arg(formatCount(run.connections)),
         Message::tr("Lower app.nodes or run fewer variants. With lock.replica_ack, each node "
                     "opens many more connections.")},
        {run.bufferBytes, Message::tr("Commands and replies under way"),
         Message::tr("Lower app.threads or app.nodes.")},
        {otherRuns, Message::tr("Other runs under way"),
         Message::tr("Run fewer at once (--jobs).")},
        {tableGrowth, Message::tr("Larger hash tables for the server's keys"), {}},
        {Footprint::fixedBytes, Message::tr("Scripts and command statistics"), {}},
    };
    std::erase_if(parts, [](const FootprintPart& part) { return part.bytes == 0; });
    std::ranges::stable_sort(parts, std::greater(), &FootprintPart::bytes);
    return parts;
}

/// Advises on the largest part that a setting changes, unless no run at all would fit.
Message withParts(Message text, const std::vector<FootprintPart>& parts, bool smallerRunFits,
                  const Message& lastResort) {
    Message advice;
    for (const FootprintPart& part : parts) {
        text = Message::tr("%1\n  %2: %3").arg(text).arg(part.what).arg(formatMemory(part.bytes));
        advice = advice.empty() ? part.advice : advice;
    }
    if (smallerRunFits) {
        text = Message::tr("%1\n%2").arg(text).arg(advice);
    }
    return Message::tr("%1\n%2").arg(text).arg(lastResort);
}

} // namespace

std::optional<Message> lackOfRoom(const Footprint& run, const ReservedRoom& others,
                                  const MemoryReading& memory) {
    if (!memory.known) {
        if (run.rowKeys.bytes + run.absentKeys.bytes <= keyBytesUnasked &&
            run.bytes() <= bytesUnasked && others.bytes <= bytesUnasked) {
            return std::nullopt;
        }
        return withParts(
            Message::tr("This run could add %1 to Redis at %2, which does not tell this user "
                        "whether that would evict other keys. The room would go to:")
                .arg(formatMemory(run.bytes() + others.bytes))
                .arg(memory.server.text()),
            partsOf(run, others.bytes, 0), true,
            Message::tr("Allow the user INFO, so that CacheStorm can see how much room there is."));
    }
    const std::int64_t tableGrowth = memory.tableGrowthFor(run.keys() + others.keys);
    const std::int64_t needed = run.bytes() + others.bytes + tableGrowth;
    const std::int64_t spare =
        std::max<std::int64_t>(memory.limit - memory.reserve() - memory.used, 0);
    if (memory.limit == 0 || needed <= spare) {
        return std::nullopt;
    }
    Variant smallest;
    smallest.settings.app.nodes = 1;
    return withParts(Message::tr("This run could add %1 to Redis at %2, which has only %3 to "
                                 "spare: it uses %4 of its maxmemory of %5, and %6 must stay free "
                                 "so that it evicts no keys. The room would go to:")
                         .arg(formatMemory(needed))
                         .arg(memory.server.text())
                         .arg(formatMemory(spare))
                         .arg(formatMemory(memory.used))
                         .arg(formatMemory(memory.limit))
                         .arg(formatMemory(memory.reserve())),
                     partsOf(run, others.bytes, tableGrowth),
                     Footprint({smallest}, 1, 0).bytes() + memory.tableGrowthFor(0) <= spare,
                     Message::tr("To run it as it is, free some memory there, raise maxmemory, or "
                                 "use private servers."));
}

} // namespace cachestorm
