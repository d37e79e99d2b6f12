#pragma once

#include "core/history/records.h"
#include "core/service/sql_statement.h"

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cachestorm {

/// Follows one MySQL connection, to tell which statements read a table and whether they found a
/// row. It takes any bytes, in pieces of any size, and keeps only the start of each packet.
class MysqlConversation {
public:
    /// Returns the reads that these bytes complete.
    std::vector<SqlStatement> fromClient(std::string_view bytes);
    /// Returns how the earliest open reads ended. It changes the server's greeting, so that the
    /// client uses neither TLS nor compression, which would hide the rest.
    std::vector<QueryEventKind> fromServer(std::string& bytes);

    /// The client insisted on TLS or compression.
    [[nodiscard]] bool opaque() const { return m_opaque; }

private:
    struct Packet {
        std::uint8_t sequence = 0;
        std::string start;
    };
    class PacketReader {
    public:
        /// Takes bytes from the front, up to the end of a packet.
        std::optional<Packet> next(std::string_view& bytes);

    private:
        std::string m_header;
        std::string m_start;
        std::size_t m_length = 0;
        std::size_t m_read = 0;
    };
    struct Prepared {
        SqlStatement statement;
        std::string types;
    };
    /// A command whose response has not yet told all that matters.
    struct Asked {
        bool reads = false;
        std::optional<SqlStatement> prepares;
    };

    void greet(std::string& bytes);
    std::optional<SqlStatement> command(std::string_view payload);
    std::optional<SqlStatement> execution(std::string_view payload);
    std::optional<QueryEventKind> response(const Packet& packet);
    std::optional<QueryEventKind> beginResponse(std::string_view payload);

    PacketReader m_client;
    PacketReader m_server;
    std::string m_greeting;
    std::uint32_t m_capabilities = 0;
    bool m_greeted = false;
    bool m_answered = false;
    bool m_opaque = false;
    std::deque<Asked> m_asked;
    std::map<std::uint32_t, Prepared> m_prepared;
    Prepared m_lastPrepared;
    /// Packets before the first row of the read being answered.
    std::optional<std::uint64_t> m_beforeRows;
    bool m_wrapped = false;
};

} // namespace cachestorm
