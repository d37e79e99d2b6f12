#include "core/analysis/findings/wording.h"

#include <map>

namespace cachestorm {

namespace {

/// Each takes the request, its node, since when, the length of the fault, what was left of the
/// lease, and the key.
const std::map<Cause, Message>& sentencesOfHolders() {
    static const std::map<Cause, Message> sentences{
        {Cause::HolderCrashed,
         Message::tr(
             "Node %2 crashed at %3 while request %1 held the lock, and the lease had %5 left.")},
        {Cause::HolderPaused,
         Message::tr("The holder of the lock, request %1 on node %2, was paused at %3 %4.")},
        {Cause::HolderPartitioned,
         Message::tr(
             "The holder of the lock, request %1 on node %2, was cut off from Redis at %3 %4.")},
        {Cause::HolderHung,
         Message::tr("The holder of the lock, request %1 on node %2, hung at %3 %4.")},
        {Cause::HungUnderWatchdog, Message::tr("Request %1 hung at %3, but the watchdog belongs to "
                                               "node %2 and keeps renewing its lock.")},
        {Cause::HungInLocalLock,
         Message::tr("Request %1 hung at %3, and a lock inside node %2 never expires.")},
        {Cause::NoLockTtl, Message::tr("Request %1 on node %2 stopped at %3 without unlocking, and "
                                       "its lock has no TTL to free it.")},
        {Cause::NotReentrant, Message::tr("At %3 request %1 on node %2 asked again for the lock "
                                          "that it held, and had to wait for itself.")},
        {Cause::MissingUnlock,
         Message::tr("Request %1 on node %2 failed at %3 and did not unlock.")},
        {Cause::WrongThreadUnlock,
         Message::tr("Request %1 took the lock, but at %3 the rebuild thread unlocked under its "
                     "own id and was refused.")},
        {Cause::OwnerlessLock,
         Message::tr("A lock command of request %1 on node %2 got no reply in time. From %3 Redis "
                     "kept a lock that nobody held, with %5 of its lease left.")},
        {Cause::NoLimiterTtl, Message::tr("Request %1 stopped at %3, between INCR and EXPIRE, so "
                                          "the limiter's count has no TTL.")},
        {Cause::ShortWait, Message::tr("Request %1 on node %2 took the lock at %3, and its work "
                                       "took longer than the others would wait.")},
        {Cause::LockContended, Message::tr("The lock of key %6 passed from holder to holder, and "
                                           "more wanted it than could have their turn in time.")},
        {Cause::GlobalLock, Message::tr("One lock guards every key, so requests for key %6 waited "
                                        "for the loads of other keys.")},
        {Cause::FillsRefused,
         Message::tr("Row %6 changed while it was being loaded, so the guard refused the fill and "
                     "the next holder had to load it again.")},
        {Cause::NoDoubleCheck, Message::tr("Each holder loaded key %6 again although it was "
                                           "cached, so the queue for the lock moved slowly.")},
        {Cause::NoNullMarker, Message::tr("Id %6 has no row and nothing was cached for it, so its "
                                          "requests took the lock and queried one by one.")},
        {Cause::MissedUnlock, Message::tr("The lock came free at %3, but the message to node %2 "
                                          "was lost, so its waiters slept on.")},
        {Cause::NoReplica,
         Message::tr("From %3 no replica confirmed the lock, so each grant was given back.")},
        {Cause::NoQuorum,
         Message::tr("Lock servers died at %3, and nobody could get three of Redlock's five.")},
    };
    return sentences;
}

const std::map<Cause, Message>& sentencesOfSystem() {
    static const std::map<Cause, Message> sentences{
        {Cause::RedisUnavailable, Message::tr("Redis went away at %3.")},
        {Cause::NodePartitioned, Message::tr("Node %2 was cut off from Redis at %3 %4.")},
        {Cause::SlowRedis,
         Message::tr("From %3 on, commands to Redis failed or were not answered in time.")},
        {Cause::ReplyLost,
         Message::tr("Redis executed a command that node %2 sent at %3, but the reply was lost.")},
        {Cause::DatabaseThrashing,
         Message::tr("The database had far more queries than it can run at once, so all of them "
                     "slowed down and still more piled up.")},
        {Cause::NodePaused, Message::tr("Node %2 was paused at %3 %4.")},
        {Cause::NodeCrashed, Message::tr("Node %2 crashed at %3, with requests under way.")},
        {Cause::NoLiveNode, Message::tr("From %3 on no node was running.")},
        {Cause::RequestHung, Message::tr("Request %1 on node %2 hung at %3 %4.")},
        {Cause::LoadFailing, Message::tr("Loads of key %6 failed, so there was nothing to cache.")},
        {Cause::QueryTimedOut, Message::tr("The database did not answer before the query timeout, "
                                           "so there was nothing to cache.")},
        {Cause::SlowLoad, Message::tr("The load took longer than the callers would wait.")},
        {Cause::PoolExhausted,
         Message::tr("Every database connection of node %2 was in use, so loads queued for one.")},
        {Cause::LimiterRefused,
         Message::tr(
             "The limiter did its job: more loads were wanted than it admits in a second.")},
        {Cause::BreakerOpen, Message::tr("Queries had failed, so the circuit breaker of node %2 "
                                         "opened and kept loads from the database.")},
        {Cause::ErrorRemembered, Message::tr("A load of key %6 had failed, and its error marker "
                                             "kept the next ones from the database.")},
        {Cause::NoOldValue,
         Message::tr(
             "Key %6 had no old value to serve, and logical expiry only started a rebuild.")},
        {Cause::ThreadsWaiting, Message::tr("Node %2 had no free thread, as most were waiting for "
                                            "a lock or for another request's load.")},
        {Cause::ThreadsLoading,
         Message::tr("Node %2 had no free thread, as most were waiting for the database.")},
        {Cause::ThreadsBusy, Message::tr("Node %2 had no free thread.")},
        {Cause::ProgramRefused, Message::tr("The program answered with status 429 or 503.")},
        {Cause::ProgramFailed,
         Message::tr("The program answered with an error or a redirect, or broke the connection.")},
        {Cause::ProgramTimedOut,
         Message::tr("The program did not answer before its callers gave up.")},
        {Cause::NotRecorded, Message::tr("This recording does not say why.")},
    };
    return sentences;
}

} // namespace

Message lengthOfFault(Duration lasted) {
    return lasted == never ? Message::tr("for good")
                           : Message::tr("for %1").arg(formatDuration(lasted));
}

Message explainRoot(const RootCause& root, const Audits& audits) {
    const auto& sentences =
        sentencesOfHolders().contains(root.cause) ? sentencesOfHolders() : sentencesOfSystem();
    return filled(audits, sentences.at(root.cause), root.request, root.node, root.since,
                  lengthOfFault(root.lasted), root.leaseLeft == never ? Duration{} : root.leaseLeft,
                  root.key);
}

Finding withRoot(Finding finding, const RootCause& root, const Audits& audits) {
    finding.cause = root.cause;
    finding.atLock = root.atLock;
    finding.lasted = std::max(finding.lasted, root.lasted);
    finding.explanation = inTurn(explainRoot(root, audits), finding.effect);
    if (root.request != RequestId::None) {
        std::erase(finding.requests, root.request);
        finding.requests.insert(finding.requests.begin(), root.request);
    }
    return finding;
}

} // namespace cachestorm
