#include "core/service/mysql_conversation.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace cachestorm {

namespace {

constexpr std::size_t packetHeaderBytes = 4;
constexpr std::size_t packetBytesKept = std::size_t{64} << 10U;
/// More than any server allows, so only a client that talks nonsense is cut short.
constexpr std::size_t mostOpenStatements = 100'000;

namespace capability {
constexpr std::uint32_t compress = 1U << 5U;
constexpr std::uint32_t tls = 1U << 11U;
constexpr std::uint32_t deprecateEof = 1U << 24U;
constexpr std::uint32_t zstd = 1U << 26U;
constexpr std::uint32_t queryAttributes = 1U << 27U;
constexpr std::uint32_t opaque = compress | tls | zstd;
} // namespace capability

namespace com {
constexpr std::uint64_t quit = 0x01;
constexpr std::uint64_t query = 0x03;
constexpr std::uint64_t prepare = 0x16;
constexpr std::uint64_t execute = 0x17;
constexpr std::uint64_t sendLongData = 0x18;
constexpr std::uint64_t closeStatement = 0x19;
} // namespace com

constexpr std::uint64_t okMark = 0x00;
constexpr std::uint64_t endMark = 0xFE;
constexpr std::uint64_t errorMark = 0xFF;

/// Reads a packet's fields. Past its end there are only zeros.
struct PacketFields {
    std::string_view bytes(std::uint64_t count) {
        const std::string_view taken = rest.substr(0, count);
        rest.remove_prefix(taken.size());
        return taken;
    }
    std::uint64_t integer(std::size_t size) {
        std::uint64_t value = 0;
        unsigned shift = 0;
        for (const unsigned char byte : bytes(size)) {
            value |= std::uint64_t{byte} << std::exchange(shift, shift + 8);
        }
        return value;
    }
    std::uint64_t lengthEncoded() {
        const std::uint64_t first = integer(1);
        return first < 0xFC ? first : integer(first >= 0xFE ? 8 : first - 0xFA);
    }
    /// A prepared statement's parameter, by its type on the wire.
    std::string parameter(std::uint64_t type) {
        static const std::map<std::uint64_t, std::size_t> fixedSizes{
            {1, 1}, {2, 2}, {3, 4}, {4, 4}, {5, 8}, {6, 0}, {8, 8}, {9, 4}, {13, 2}};
        const auto fixed = fixedSizes.find(type);
        return fixed == fixedSizes.end() ? std::string(bytes(lengthEncoded()))
                                         : std::to_string(integer(fixed->second));
    }

    std::string_view rest;
};

} // namespace

std::optional<MysqlConversation::Packet>
MysqlConversation::PacketReader::next(std::string_view& bytes) {
    PacketFields input{bytes};
    m_header += input.bytes(packetHeaderBytes - m_header.size());
    m_length = PacketFields{m_header}.integer(3);
    const std::string_view piece = input.bytes(m_length - m_read);
    bytes = input.rest;
    m_read += piece.size();
    m_start += piece.substr(0, packetBytesKept - m_start.size());
    if (m_header.size() < packetHeaderBytes || m_read < m_length) {
        return std::nullopt;
    }
    const auto sequence = static_cast<std::uint8_t>(m_header.back());
    m_header.clear();
    m_read = 0;
    return Packet{sequence, std::exchange(m_start, {})};
}

std::vector<SqlStatement> MysqlConversation::fromClient(std::string_view bytes) {
    std::vector<SqlStatement> reads;
    while (!bytes.empty() && !m_opaque) {
        const std::optional<Packet> packet = m_client.next(bytes);
        if (packet && !std::exchange(m_answered, true)) {
            const auto wanted = static_cast<std::uint32_t>(PacketFields{packet->start}.integer(4));
            m_opaque = (wanted & capability::opaque) != 0;
            m_capabilities &= wanted;
        } else if (packet && packet->sequence == 0 && m_asked.size() < mostOpenStatements) {
            if (auto read = command(packet->start)) {
                reads.push_back(std::move(*read));
            }
        }
    }
    return reads;
}

std::optional<SqlStatement> MysqlConversation::command(std::string_view payload) {
    PacketFields fields{payload};
    const std::uint64_t code = fields.integer(1);
    if (code == com::closeStatement) {
        m_prepared.erase(static_cast<std::uint32_t>(fields.integer(4)));
    }
    if (code == com::closeStatement || code == com::sendLongData || code == com::quit) {
        return std::nullopt; // These have no response.
    }
    Asked& asked = m_asked.emplace_back();
    std::optional<SqlStatement> statement;
    if (code == com::query) {
        statement = parseSql(fields.rest);
    } else if (code == com::execute) {
        statement = execution(fields.rest);
    } else if (code == com::prepare) {
        m_lastPrepared = {parseSql(fields.rest), {}};
        asked.prepares = m_lastPrepared.statement;
    }
    asked.reads = statement && statement->readsTable();
    return asked.reads ? statement : std::nullopt;
}

std::optional<SqlStatement> MysqlConversation::execution(std::string_view payload) {
    PacketFields fields{payload};
    const auto id = static_cast<std::uint32_t>(fields.integer(4));
    const auto known = m_prepared.find(id);
    // MariaDB's drivers execute a statement before they have heard its id.
    if (known == m_prepared.end() && id != std::numeric_limits<std::uint32_t>::max()) {
        return std::nullopt;
    }
    Prepared& prepared = known == m_prepared.end() ? m_lastPrepared : known->second;
    SqlStatement statement = prepared.statement;
    const std::size_t count = statement.parameters.size();
    fields.bytes(5); // The flags and the iteration count.
    PacketFields nulls{fields.bytes((count + 7) / 8)};
    if (fields.integer(1) != 0) {
        prepared.types = fields.bytes(2 * count);
    }
    PacketFields types{prepared.types};
    std::uint64_t nullBits = 0;
    for (std::size_t index = 0; index < count; ++index) {
        nullBits = index % 8 == 0 ? nulls.integer(1) : nullBits >> 1U;
        const std::uint64_t type = types.integer(2) & 0xFFU;
        if ((nullBits & 1U) == 0) {
            statement.values[statement.parameters[index]] = fields.parameter(type);
        }
    }
    return statement;
}

void MysqlConversation::greet(std::string& bytes) {
    m_greeting += std::exchange(bytes, {});
    const std::size_t end = packetHeaderBytes + PacketFields{m_greeting}.integer(3);
    if (m_greeting.size() < std::min(end, packetBytesKept)) {
        return;
    }
    m_greeted = true;
    bytes = std::exchange(m_greeting, {});
    constexpr char protocolVersion = 10;
    const std::size_t nameEnd = bytes.find('\0', packetHeaderBytes);
    if (nameEnd == std::string::npos || bytes[packetHeaderBytes] != protocolVersion ||
        nameEnd + 21 > std::min(end, bytes.size())) {
        return;
    }
    // The capabilities come in two halves, this far after the server's name.
    unsigned shift = 0;
    for (const std::size_t offset : {14, 15, 19, 20}) {
        char& byte = bytes[nameEnd + offset];
        const std::uint32_t kept = static_cast<std::uint8_t>(byte) &
                                   ~((capability::opaque | capability::queryAttributes) >> shift);
        byte = static_cast<char>(kept);
        m_capabilities |= kept << std::exchange(shift, shift + 8);
    }
}

std::vector<QueryEventKind> MysqlConversation::fromServer(std::string& bytes) {
    if (!m_greeted) {
        greet(bytes);
    }
    std::vector<QueryEventKind> ends;
    for (std::string_view rest = bytes; !rest.empty() && !m_opaque;) {
        if (const std::optional<Packet> packet = m_server.next(rest)) {
            if (const auto end = response(*packet)) {
                ends.push_back(*end);
            }
        }
    }
    return ends;
}

std::optional<QueryEventKind> MysqlConversation::response(const Packet& packet) {
    const std::uint64_t mark = PacketFields{packet.start}.integer(1);
    // A response starts at number 1, but a long one also comes round to that number.
    const bool wrapped = std::exchange(m_wrapped, packet.sequence == 0 && mark < endMark);
    if (!m_beforeRows) {
        return packet.sequence == 1 && !wrapped && !m_asked.empty() ? beginResponse(packet.start)
                                                                    : std::nullopt;
    }
    if (*m_beforeRows > 0 && mark != errorMark) {
        --*m_beforeRows;
        return std::nullopt;
    }
    m_beforeRows.reset();
    if (mark == errorMark) {
        return QueryEventKind::Failed;
    }
    return mark == endMark ? QueryEventKind::NoRow : QueryEventKind::Found;
}

std::optional<QueryEventKind> MysqlConversation::beginResponse(std::string_view payload) {
    Asked asked = std::move(m_asked.front());
    m_asked.pop_front();
    PacketFields fields{payload};
    const std::uint64_t mark = fields.integer(1);
    if (asked.prepares && mark == okMark && m_prepared.size() < mostOpenStatements) {
        const bool executed = asked.prepares->shape == m_lastPrepared.statement.shape;
        m_prepared[static_cast<std::uint32_t>(fields.integer(4))] = {
            std::move(*asked.prepares), executed ? m_lastPrepared.types : ""};
    }
    if (!asked.reads) {
        return std::nullopt;
    }
    if (mark == errorMark || mark == okMark) {
        return mark == okMark ? QueryEventKind::Found : QueryEventKind::Failed;
    }
    fields = {payload};
    const std::uint64_t columns = fields.lengthEncoded();
    const bool described = fields.rest.empty() || fields.integer(1) != 0;
    const bool hasEof = (m_capabilities & capability::deprecateEof) == 0;
    m_beforeRows = (described ? columns : 0) + (hasEof ? 1 : 0);
    return std::nullopt;
}

} // namespace cachestorm
