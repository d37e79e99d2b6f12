#include "core/service/probe.h"

namespace cachestorm {

Message describe(Probe probe) {
    switch (probe) {
    case Probe::Burst:
        return Message::tr("The hot key is removed, and 200 requests arrive at once.");
    case Probe::SlowLoad:
        return Message::tr("The database's reply is held up past the lease.");
    case Probe::Pause:
        return Message::tr("The holder's process is stopped, its lock runs out, another node takes "
                           "it, and the first goes on.");
    case Probe::Crash:
        return Message::tr("The holder is killed as soon as it has been granted the lock.");
    case Probe::AbsentId:
        return Message::tr("An id with no row is asked for again and again.");
    case Probe::RedisDown:
        return Message::tr("Redis stops answering.");
    case Probe::WriteRace:
        break;
    }
    return Message::tr("A write commits during a load.");
}

Message describe(ProbeVerdict verdict) {
    switch (verdict) {
    case ProbeVerdict::Held:
        return Message::tr("held");
    case ProbeVerdict::Broke:
        return Message::tr("broke");
    case ProbeVerdict::NotTried:
        break;
    }
    return Message::tr("not tried");
}

} // namespace cachestorm
