#include "core/servers/own/redis_heartbeat.h"

namespace cachestorm {
namespace {

constexpr int pulsesMissedAlone = 3;
/// Time for a failover at Sentinel's default pace, and still less than the heartbeat's lease.
constexpr int pulsesMissedInFailover = 45;

} // namespace

RedisHeartbeat::RedisHeartbeat(const RedisAddress& address, Command beat,
                               std::shared_ptr<CommandCap> cap)
    : m_address(address), m_beat(std::move(beat)), m_cap(std::move(cap)),
      m_factory(m_loop, {.address = address}), m_client(m_factory.connect(false)) {}

void RedisHeartbeat::beat() {
    if (!m_inFlight) {
        m_inFlight = true;
        if (m_cap) {
            m_cap->charge();
        }
        m_client->send(m_beat, [this](const Reply& reply) {
            m_inFlight = false;
            m_last = reply;
            m_missed = reply.failed() ? m_missed : 0;
        });
    }
    // Missed beats are counted rather than time, so that suspending the app does not look like a
    // dead server.
    ++m_missed;
    m_loop.runUntil([this] { return m_missed == 0; }, period);
    const bool alone = m_address.mode == RedisAddress::Mode::Single;
    if (alone && m_factory.failure()) {
        throw serverError(*m_factory.failure());
    }
    if (m_missed >= (alone ? pulsesMissedAlone : pulsesMissedInFailover)) {
        throw serverError((m_last.kind == Reply::Kind::Error
                               ? Message::tr("Redis at %1 refuses this run's writes: %2")
                                     .arg(m_address.endpoints.front().text())
                                     .arg(m_last.text)
                               : redisFellSilent(m_address)));
    }
}

} // namespace cachestorm
