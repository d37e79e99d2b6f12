#pragma once

#include "core/redis/client_factory.h"
#include "core/servers/own/memory_reading.h"

namespace cachestorm {

/// Reads the memory of every primary of the user's Redis while a run lasts, the more often the
/// fuller they are. It sees what other clients add, and what settings changed by hand add.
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
