#pragma once

#include "core/redis/command.h"
#include "core/redis/reply_reader.h"

#include <filesystem>
#include <string>
#include <vector>

namespace cachestorm {

/// A pipelined connection to a Unix socket that waits for each reply. It throws nothing: once it
/// is broken, every reply is Unreachable.
class BlockingConnection {
public:
    BlockingConnection(const std::filesystem::path& socketFile, const std::string& password);
    ~BlockingConnection();
    BlockingConnection(const BlockingConnection&) = delete;
    BlockingConnection& operator=(const BlockingConnection&) = delete;

    /// It leaves with the next `read`.
    void write(const Command& command) { m_unsent.append(command.wire()); }
    /// The next reply or message, valid until the next call.
    const Reply& read();
    const Reply& call(const Command& command);

    [[nodiscard]] bool broken() const { return m_broken; }

private:
    void flush();
    void receive();

    int m_socket;
    bool m_broken = false;
    std::string m_unsent;
    std::vector<char> m_buffer;
    std::string_view m_unread;
    ReplyReader m_reader;
};

} // namespace cachestorm
