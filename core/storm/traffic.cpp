#include "core/storm/traffic.h"

namespace cachestorm {
namespace {

/// Past this the machine cannot make the load, and catching up would only prolong the run.
constexpr Duration mostLag = std::chrono::seconds(1);
/// A user who is refused at once would otherwise ask millions of times a second.
constexpr Duration errorTurnaround = std::chrono::milliseconds(1);
/// A user whose requests take no time at all would keep a virtual clock from moving.
constexpr Duration instantTurnaround = std::chrono::microseconds(100);

} // namespace

Traffic::Traffic(const TrafficSite& site, Write write, Loop::Callback onEarlier)
    : m_site(site), m_settings(site.settings.traffic), m_write(std::move(write)),
      m_onEarlier(std::move(onEarlier)), m_end(site.settings.duration),
      m_reads(0, m_settings.arrivals, {site.settings.seed, Draws::Arrivals}),
      m_writes(0, m_settings.arrivals, {site.settings.seed, Draws::Writes}),
      m_readKeys(site.settings.seed, Draws::Keys),
      m_writtenKeys(site.settings.seed, Draws::WrittenKeys),
      m_thinking(site.settings.seed, Draws::Think) {
    site.callers.onUserAnswered = std::bind_front(&Traffic::onUserAnswered, this);
    retune(Time::zero());
}

Time Traffic::next() const {
    const Time first = std::min({m_writes.next(), nextBurst(), m_reads.next(), nextUser()});
    return first < m_end ? first : never;
}

void Traffic::fire() {
    const Time planned = next();
    RequestSink& callers = m_site.callers;
    if (planned == m_writes.next()) {
        if (!shedIfFarBehind(m_writes)) {
            m_writes.advance();
            m_write(KeyId{m_writtenKeys.zipf(m_settings.keys, m_settings.zipf)});
        }
    } else if (planned == nextBurst()) {
        if (--m_bursts.front().left == 0) {
            m_bursts.pop_front();
        }
        callers.arrive(drawReadKey(), planned, false);
    } else if (planned == m_reads.next()) {
        if (!shedIfFarBehind(m_reads)) {
            m_reads.advance();
            callers.arrive(drawReadKey(), planned, false);
        }
    } else {
        m_thinkers.pop();
        callers.arrive(drawReadKey(), planned, true);
    }
}

void Traffic::burst(std::int64_t count, Time at) {
    if (count > 0) {
        m_bursts.insert(std::ranges::upper_bound(m_bursts, at, {}, &Burst::at), {at, count});
    }
}

void Traffic::retune(Time at) {
    m_reads.setRate(m_settings.users > 0 ? 0 : m_settings.rate, at);
    m_writes.setRate(m_settings.writes, at);
    for (; m_users < m_settings.users; ++m_users) {
        think(at);
    }
}

KeyId Traffic::drawReadKey() {
    if (m_settings.absent > 0 && m_readKeys.share() < m_settings.absent) {
        return KeyId{m_settings.keys + m_readKeys.uniform(m_settings.absentIds)};
    }
    return KeyId{m_readKeys.zipf(m_settings.keys, m_settings.zipf)};
}

void Traffic::think(Time from) {
    m_thinkers.push(from + m_settings.think.quantile(m_thinking.share()));
}

void Traffic::onUserAnswered(Outcome outcome, Duration latency) {
    const Time now = m_site.recorder.now();
    if (m_users > m_settings.users || now >= m_end) {
        --m_users;
    } else if (latency == Duration::zero() && isAnswered(outcome) && m_settings.think.isZero()) {
        think(now + instantTurnaround);
        m_onEarlier();
    } else if (outcome == Outcome::Served && m_settings.think.isZero()) {
        m_site.callers.arrive(drawReadKey(), now, true);
    } else {
        // Any other outcome may have come with no wait at all; asking at once could loop for ever.
        think(isAnswered(outcome) ? now : now + errorTurnaround);
        m_onEarlier();
    }
}

bool Traffic::shedIfFarBehind(ArrivalProcess& process) {
    Recorder& recorder = m_site.recorder;
    const Duration lag = recorder.now() - process.next();
    if (lag <= mostLag || m_site.loop.isVirtual()) {
        return false;
    }
    recorder.note(Change{.length = lag, .kind = ChangeKind::LoadShed});
    process.skipTo(recorder.now());
    return true;
}

} // namespace cachestorm
