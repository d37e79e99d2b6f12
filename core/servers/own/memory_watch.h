#pragma once

#include "core/redis/client_factory.h"
#include "core/servers/own/memory_reading.h"

namespace cachestorm {

/// Reads the memory of every primary of the user's Redis during a run, more often as they fill up.
/// This catches what other clients add, and the effect of settings changed during the run.
class MemoryWatch {
public:
    MemoryWatch(const RedisAddress& address, const std::shared_ptr<CommandCap>& cap);

    /// Listens for a few milliseconds. Throws Error once the run must stop.
    void listen();

private:
    void ask();
    void judge(const MemoryReading& reading);

    int m_database;
    std::int64_t m_maxCommands;
    Loop m_loop;
    ClientFactory m_factory;
    Time m_asked{};
    Time m_due{};
    std::optional<Message> m_objection;
};

} // namespace cachestorm
