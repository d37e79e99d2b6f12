#include "core/servers/own/memory_watch.h"

#include <algorithm>

namespace cachestorm {
namespace {

constexpr Duration shortestWatchPeriod = std::chrono::milliseconds(10);
constexpr Duration longestWatchPeriod = std::chrono::milliseconds(500);
/// The next reading comes before a server that fills this fast has used up its room.
constexpr double fastestBytesPerSecond = 200 << 20;
/// The readings must leave nearly all of `--max-commands` to the run.
constexpr double watchShareOfCap = 0.05;

} // namespace

MemoryWatch::MemoryWatch(const RedisAddress& address, const std::shared_ptr<CommandCap>& cap)
    : m_database(address.database), m_maxCommands(cap ? cap->perSecond() : 0),
      m_factory(m_loop, {.address = address, .cap = cap}) {
    m_loop.runUntil([this] { return m_factory.ready() || m_factory.failure(); },
                    longestWatchPeriod);
}

void MemoryWatch::listen() {
    const auto primaries = static_cast<double>(
        std::ranges::count(m_factory.members(), true, &ClientFactory::Member::leads));
    const Duration rest =
        m_maxCommands > 0
            ? fromSeconds(primaries / (watchShareOfCap * static_cast<double>(m_maxCommands)))
            : Duration::zero();
    if (m_loop.now() >= std::max(m_due, m_asked + rest)) {
        ask();
    }
    if (m_loop.runUntil([this] { return m_objection.has_value(); }, shortestWatchPeriod)) {
        throw serverError(*m_objection);
    }
}

// A primary that does not answer is reported by the heartbeat, not here.
void MemoryWatch::ask() {
    m_asked = m_loop.now();
    m_due = m_asked + longestWatchPeriod;
    m_factory.askPrimaries(
        MemoryReading::request(), [this](const Endpoint& server, const Reply& info) {
            if (info.isError("NOPERM")) {
                m_objection = Message::tr("The run was stopped, as Redis at %1 no longer tells "
                                          "this user how full it is. Allow the user INFO.")
                                  .arg(server.text());
            } else {
                judge({server, info, m_database});
            }
        });
}

void MemoryWatch::judge(const MemoryReading& reading) {
    if (reading.limit == 0) {
        return;
    }
    const std::int64_t room =
        reading.limit - (reading.reserve() / 2) - reading.used - reading.tableGrowthFor(0);
    m_due =
        std::min(m_due, m_asked + fromSeconds(static_cast<double>(room) / fastestBytesPerSecond));
    if (room < 0) {
        m_objection =
            Message::tr("The run was stopped, as Redis at %1 came close to evicting keys: it uses "
                        "%2 of its maxmemory of %3. Other clients, or settings changed during the "
                        "run, took the room. Free some memory there, or use private servers.")
                .arg(reading.server.text())
                .arg(formatMemory(reading.used))
                .arg(formatMemory(reading.limit));
    }
}

} // namespace cachestorm
