#include "core/service/prober.h"

#include "core/runtime/on_exit.h"
#include "core/service/program_advice.h"
#include "core/service/start_up.h"

#include <algorithm>
#include <utility>

namespace cachestorm {

namespace {

using namespace std::chrono_literals;

constexpr NodeId firstNode{1};
constexpr int repeatedRequests = 8;
constexpr Duration probeTimeout = 10s;
constexpr Duration stepPatience = 5s;
/// The longest lease that `slow_load` waits out. It is Redisson's default.
constexpr Duration longestAwaitedLease = 30s;
/// A process that is stopped for longer may find that its Redis commands have timed out.
constexpr Duration longestPause = 1s;
/// A delayed second delete gets this long.
constexpr Duration stalePatience = 3s;

Message noLockTaken() {
    return Message::tr("The program took no lock in Redis, so there is none to act on.");
}

Message noLoadSeen() {
    return Message::tr("The program loaded nothing after its key was removed from Redis. It may "
                       "have a cache of its own.");
}

} // namespace

ProbeResult Prober::play() {
    if (const std::optional<Message> why = obstacle()) {
        giveUp(*why);
        return m_result;
    }
    m_lab.settings.traffic.timeout = probeTimeout;
    if (!settle()) {
        giveUp(Message::tr("The program did not recover from the probe before."));
        return m_result;
    }
    m_lab.beginRecording(std::chrono::steady_clock::now());
    switch (m_result.probe) {
    case Probe::Burst:
        burst();
        break;
    case Probe::SlowLoad:
        slowLoad();
        break;
    case Probe::Pause:
        pause();
        break;
    case Probe::Crash:
        crash();
        break;
    case Probe::AbsentId:
        absentId();
        break;
    case Probe::RedisDown:
        redisDown();
        break;
    case Probe::WriteRace:
        writeRace();
        break;
    }
    for (Finding& finding : m_result.findings) {
        finding.advice =
            adviceOnProgram(m_result.probe, finding, m_lab.recogniser.habits(), history());
    }
    return m_result;
}

std::optional<Message> Prober::obstacle() const {
    const Service& service = m_lab.service;
    const Probe probe = m_result.probe;
    const bool stopsProcess = probe == Probe::Pause || probe == Probe::Crash;
    if (probe == Probe::WriteRace && !(service.database && service.write && service.version)) {
        return Message::tr("It needs \"database\", \"write\" and \"version\" in the service file.");
    }
    if (probe == Probe::SlowLoad && !service.database) {
        return Message::tr("It needs \"database\" in the service file.");
    }
    if (stopsProcess && m_lab.nodes.size() < 2) {
        return Message::tr("It needs two nodes that CacheStorm starts, by \"command\" and {port}.");
    }
    if ((stopsProcess || probe == Probe::SlowLoad) && m_lab.recogniser.patterns().lock.empty()) {
        return noLockTaken();
    }
    return std::nullopt;
}

bool Prober::settle() {
    awaitUnlocked(m_lab);
    m_lab.removeLock(KeyId::Hot);
    const Time deadline = m_lab.loop.now() + probeTimeout;
    for (ServiceNode& node : m_lab.nodes) {
        while (!askAndWait(m_lab, node, KeyId::Hot).succeeded()) {
            if (m_lab.loop.now() > deadline) {
                return false;
            }
            m_lab.await([] { return false; }, 100ms);
        }
    }
    m_lab.catchUp();
    return true;
}

void Prober::burst() {
    // A quick query would let a program with no lock get away with it.
    m_lab.queries.leastTime =
        Spread::fixed(std::min<Duration>(100ms, m_lab.recogniser.habits().lease / 4));
    inject({.kind = EventKind::Expire});
    inject({.kind = EventKind::Burst, .count = probeBurstRequests});
    const Time now = m_lab.recorder.tick();
    for (std::int64_t sent = 0; sent < probeBurstRequests; ++sent) {
        m_lab.callers.arrive(KeyId::Hot, now, false);
    }
    awaitAnswers();
    m_lab.queries.leastTime = {};
    finish({FindingKind::Stampede});
    if (history().queries().empty()) {
        giveUp(noLoadSeen());
        return;
    }
    const auto count = [this](Counter counter) {
        return formatCount(static_cast<std::int64_t>(history().sum(counter)));
    };
    const Message tally = Message::tr("Queries: %1. Requests served: %2 of %3.")
                              .arg(count(Counter::DbQueries))
                              .arg(count(Counter::Served))
                              .arg(count(Counter::Requests));
    conclude(found(FindingKind::Stampede), tally, tally);
}

void Prober::slowLoad() {
    m_lab.settings.traffic.timeout = longestAwaitedLease + (2 * probeTimeout);
    const auto held = ambush(firstNode, {Step::Loaded}, std::nullopt);
    const bool locked = !m_lab.recogniser.holders().empty();
    const Duration lease = m_lab.lifeOfLock(KeyId::Hot).value_or(Duration::zero());
    const Duration delay = std::min(lease, longestAwaitedLease) + 300ms;
    if (held->sprung && locked && lease != never) {
        inject({.kind = EventKind::Set, .key = "database.query_time", .to = Spread::fixed(delay)});
        m_lab.await([this] { return m_lab.callers.unanswered() == 0; }, delay);
        ask(m_lab.nodes.back().id());
        awaitAnswers(1, 500ms);
    }
    const bool gaveUp = m_lab.callers.unanswered() == 0;
    held->end();
    awaitAnswers(0, probeTimeout);
    finish({FindingKind::Overlap, FindingKind::WrongDelete});
    const bool renewed =
        std::ranges::count(history().locks(), LockEventKind::Renewed, &LockEvent::kind) > 0;
    if (!held->sprung || !locked) {
        giveUp(held->sprung ? noLockTaken() : noLoadSeen());
    } else if (lease == never) {
        giveUp(Message::tr("The lock has no TTL, so there is no lease to outlast."));
    } else if (lease > longestAwaitedLease && !renewed && !gaveUp) {
        giveUp(Message::tr("The lease is longer than the %1 that this probe waits, and was not "
                           "renewed in that time.")
                   .arg(formatDuration(longestAwaitedLease)));
    } else {
        conclude(
            !m_result.findings.empty(),
            Message::tr("The lease ran out during the load, and another request took the lock."),
            renewed ? Message::tr("The lock was renewed while the reply was held up for %1.")
                          .arg(formatDuration(delay))
                    : Message::tr("No other request took the lock during the load."));
    }
}

void Prober::pause() {
    const LockHabits& habits = m_lab.recogniser.habits();
    // After a whole load a short lease would have run out on the second holder too.
    const Step step = habits.lease <= longestPause ? Step::Filled : Step::Locked;
    const auto first = ambush(firstNode, {habits.checksBeforeDelete ? Step::UnlockChecked : step},
                              EventKind::Pause);
    if (!first->sprung) {
        finish({});
        giveUp(noLockTaken());
        return;
    }
    const Message how = runOutLock();
    // The second holder stands still too, so that it has the lock whenever the first lets go.
    const auto second = ambush(NodeId{2}, {Step::Locked}, EventKind::Pause);
    first->end();
    const auto firstHolds = [this] {
        return std::ranges::count(m_lab.recogniser.holders(), firstNode,
                                  &Recogniser::Holder::node) > 0;
    };
    const bool letGo = m_lab.await([&] { return !firstHolds(); }, stepPatience);
    awaitAnswers(1, longestPause);
    second->end();
    awaitAnswers();
    finish({FindingKind::WrongDelete, FindingKind::Overlap});
    if (!second->sprung) {
        giveUp(Message::tr("The second node did not take the lock after it had run out."));
        return;
    }
    conclude(found(FindingKind::WrongDelete),
             Message::tr("The first holder deleted the second one's lock. %1").arg(how),
             (letGo ? Message::tr("The first holder left the second one's lock alone. %1")
                    : Message::tr("The first holder sent no release in the time given. %1"))
                 .arg(how));
}

void Prober::crash() {
    if (!ambush(firstNode, {Step::LockSet, Step::Locked}, EventKind::Crash)->sprung) {
        finish({});
        giveUp(noLockTaken());
        return;
    }
    const bool forever = m_lab.lifeOfLock(KeyId::Hot) == never;
    const Message how = forever ? Message() : runOutLock();
    m_lab.settings.traffic.timeout = forever ? 1s : probeTimeout;
    const Time deadline = m_lab.loop.now() + (forever ? 0s : stepPatience);
    std::optional<Outcome> outcome;
    m_lab.callers.onUserAnswered = [&outcome](Outcome ended, Duration) { outcome = ended; };
    const OnExit forget([this] { m_lab.callers.onUserAnswered = {}; });
    while (!outcome || (outcome != Outcome::Served && m_lab.loop.now() < deadline)) {
        m_lab.await([] { return false; }, 100ms);
        m_lab.callers.arriveAt(NodeId{2}, KeyId::Hot, true);
        awaitAnswers();
    }
    const bool broke = forever || outcome != Outcome::Served;
    if (broke) {
        finish({FindingKind::Deadlock, forever ? FindingKind::Deadlock : FindingKind::Unanswered});
    } else {
        finish({});
    }
    conclude(broke,
             forever ? Message::tr("The lock was left with no TTL, so it never comes free.")
                     : Message::tr("Nobody was served after the lock had run out. %1").arg(how),
             Message::tr("The other node served the key once the lock had run out. %1").arg(how));
}

void Prober::absentId() {
    const KeyId absent = m_lab.ids.firstAbsent();
    m_lab.removeValues(absent, absent);
    int misses = 0;
    for (int sent = 0; sent < repeatedRequests; ++sent) {
        const NodeId node = m_lab.nodes[sent % m_lab.nodes.size()].id();
        const Time asked = m_lab.loop.now();
        ask(node, absent);
        awaitAnswers();
        m_lab.catchUp();
        misses += m_lab.steps.lastMiss(node, absent) >= asked ? 1 : 0;
    }
    finish({FindingKind::Penetration});
    // Without the database, a load that stores nothing leaves only its miss behind.
    if (!m_lab.service.database && !found(FindingKind::Penetration) && misses == repeatedRequests &&
        history().sum(Counter::DbQueries) == 0) {
        m_result.findings.push_back(
            {.kind = FindingKind::Penetration,
             .cause = Cause::NoNullMarker,
             .evidence = {Time{}, history().end()},
             .key = absent,
             .title = Message::tr("An id with no row passes through the cache"),
             .explanation = Message::tr("All %1 requests for id %2 missed the cache, and nothing "
                                        "was stored. Whether each then ran a query shows only "
                                        "with \"database\" in the service file.")
                                .arg(formatCount(misses))
                                .arg(m_lab.service.absentId)});
    }
    conclude(found(FindingKind::Penetration), Message::tr("Nothing stopped the repeated requests."),
             Message::tr("The repeated requests did not reach the database."));
}

void Prober::redisDown() {
    std::vector<ServiceFaults::Undo> ends;
    ends.reserve(m_lab.nodes.size());
    for (const ServiceNode& node : m_lab.nodes) {
        ends.push_back(inject({.kind = EventKind::Partition, .node = node.id()}));
    }
    for (const ServiceNode& node : m_lab.nodes) {
        ask(node.id());
    }
    awaitAnswers();
    const Duration waited = m_lab.loop.now();
    for (const ServiceFaults::Undo& end : ends) {
        end();
    }
    const bool hung = waited >= probeTimeout;
    hung ? finish({FindingKind::Unanswered}) : finish({});
    conclude(
        hung,
        Message::tr("Requests hung until their timeout of %1.").arg(formatDuration(probeTimeout)),
        Message::tr("Every request got an answer or an error within %1.")
            .arg(formatDuration(waited)));
}

void Prober::writeRace() {
    ServiceNode& reader = m_lab.nodes.front();
    const std::optional<std::string> before = askAndWait(m_lab, reader, KeyId::Hot).version;
    const auto held = ambush(firstNode, {Step::Loaded}, std::nullopt);
    const auto written = std::make_shared<std::optional<bool>>();
    if (held->sprung) {
        m_lab.recorder.note(FiredEvent{.event = {.kind = EventKind::Write, .step = Step::Loaded}});
        m_lab.callers.write(KeyId::Hot, firstNode, [written](bool agreed) { *written = agreed; });
        m_lab.await([&] { return written->has_value(); }, longestPause);
        held->end();
        m_lab.await([&] { return written->has_value(); });
    }
    awaitAnswers();
    awaitUnlocked(m_lab);
    const Time deadline = m_lab.loop.now() + stalePatience;
    const auto servesOld = [&] { return askAndWait(m_lab, reader, KeyId::Hot).version == before; };
    while (written->value_or(false) && servesOld() && m_lab.loop.now() < deadline) {
        ask(firstNode);
        m_lab.await([] { return false; }, 100ms);
    }
    const bool stayed = servesOld();
    stayed ? finish({FindingKind::StaleWindow}) : finish({});
    m_lab.removeValues(KeyId::Hot, KeyId::Hot);
    if (!written->value_or(false)) {
        giveUp(held->sprung ? Message::tr("The program refused the write. Check \"write\".")
                            : noLoadSeen());
    } else if (stayed && servesOld()) {
        giveUp(Message::tr("Even a fresh load gave the old version, so the write does not change "
                           "what \"version\" points to, or the program has a cache of its own."));
    } else {
        conclude(stayed,
                 Message::tr("The old version was still cached %1 after the write.")
                     .arg(formatDuration(stalePatience)),
                 Message::tr("The new version was served after the write."));
    }
}

ServiceFaults::Undo Prober::inject(const Event& event) {
    return m_faults.begin({.event = event});
}

void Prober::ask(NodeId node, KeyId key) {
    m_lab.callers.arriveAt(node, key);
}

void Prober::awaitAnswers(std::uint64_t left, Duration limit) {
    m_lab.await([&] { return m_lab.callers.unanswered() <= left; }, limit);
}

std::shared_ptr<Prober::Ambush> Prober::ambush(NodeId node, std::vector<Step> steps,
                                               std::optional<EventKind> fault) {
    auto trap = std::make_shared<Ambush>(Ambush{.end = [] {}});
    if (m_lab.lifeOfValue(KeyId::Hot)) {
        inject({.kind = EventKind::Expire});
    }
    m_lab.steps.arm(std::move(steps), node,
                    [this, trap, fault](const SeenStep& seen, const Loop::Callback& done) {
                        trap->sprung = true;
                        trap->end =
                            fault ? m_faults.begin({.event = {.kind = *fault, .step = seen.step}},
                                                   seen, done)
                                  : done;
                    });
    ask(node);
    m_lab.await([&] { return trap->sprung; }, stepPatience);
    m_lab.steps.disarmAll();
    return trap;
}

Message Prober::runOutLock() {
    const Duration left = m_lab.lifeOfLock(KeyId::Hot).value_or(Duration::zero());
    if (left <= longestPause) {
        m_lab.await([] { return false; }, left + 20ms);
        return Message::tr("The lease was waited out.");
    }
    inject({.kind = EventKind::Evict, .what = Evicted::Lock});
    return Message::tr("CacheStorm removed the lock from Redis, rather than wait out the lease.");
}

void Prober::finish(std::initializer_list<FindingKind> kinds) {
    // A release may follow the answer, and the picture needs a margin.
    m_lab.await([] { return false; }, 2 * windowLength);
    const Slice slice = m_lab.endRecording();
    HistoryHeader header = m_lab.header(nameOf(m_result.probe));
    header.arrivalsEnd = slice.until;
    Recording recording{.info = {.startedUnixMs = m_lab.recorder.unixMs(Time{}),
                                 .serverInfos = {m_lab.serverInfo()}}};
    recording.histories.emplace_back(std::move(header)).append(slice);
    m_result.evidence = std::make_shared<Run>(std::move(recording));
    for (Finding finding : m_result.evidence->variants().front().findings()) {
        if (std::ranges::count(kinds, finding.kind) > 0) {
            finding.follows.reset();
            m_result.findings.push_back(std::move(finding));
        }
    }
}

bool Prober::found(FindingKind kind) const {
    return std::ranges::count(m_result.findings, kind, &Finding::kind) > 0;
}

const History& Prober::history() const {
    return m_result.evidence->recording().histories.front();
}

void Prober::conclude(bool broke, const Message& ifBroke, const Message& ifHeld) {
    m_result.verdict = broke ? ProbeVerdict::Broke : ProbeVerdict::Held;
    m_result.summary = broke ? ifBroke : ifHeld;
}

void Prober::giveUp(const Message& why) {
    m_result.verdict = ProbeVerdict::NotTried;
    m_result.summary = why;
    m_result.findings.clear();
}

} // namespace cachestorm
