// A block of records holds each field as its difference from the record before.

#include "core/history/storm_file/format.h"

#include <algorithm>

namespace cachestorm::storm_file {
namespace {

constexpr std::size_t recordsPerBlock = 16'384;

// When it happened, then the other fields.
auto fieldsOf(LockEvent& e) {
    return std::tie(e.at, e.sent, e.ttl, e.key, e.request, e.holder, e.node, e.site, e.kind);
}
auto fieldsOf(DataEvent& e) {
    return std::tie(e.at, e.expires, e.key, e.request, e.version, e.replaced, e.node, e.kind);
}
auto fieldsOf(QueryEvent& e) {
    return std::tie(e.at, e.wanted, e.key, e.request, e.number, e.node, e.kind);
}
auto fieldsOf(Change& e) {
    return std::tie(e.at, e.length, e.subject, e.kind);
}
auto fieldsOf(StaleAnswers& s) {
    return std::tie(s.last, s.key, s.served, s.committed, s.count);
}
auto fieldsOf(WaiterSample& s) {
    return std::tie(s.at, s.key, s.peak, s.last);
}
auto fieldsOf(NodeSample& s) {
    return std::tie(s.at, s.threads, s.queued, s.waiting, s.connections, s.node);
}
auto fieldsOf(ServerSample& s) {
    return std::tie(s.at, s.commands, s.server);
}

/// A value that was set up as expired ran out before time 0.
bool isFinite(Time time) {
    return -latestTime <= time && time <= latestTime;
}

bool isPossible(const LockEvent& e) {
    return raw(e.kind) < lockKinds.size() && isFinite(e.sent) &&
           (e.ttl == never || isFinite(e.ttl));
}
bool isPossible(const DataEvent& e) {
    return raw(e.kind) < dataKinds.size() && (e.expires == never || isFinite(e.expires));
}
bool isPossible(const QueryEvent& e) {
    return raw(e.kind) < queryKinds.size() && isFinite(e.wanted);
}
bool isPossible(const Change& e) {
    return raw(e.kind) < changeKinds.size() && isFinite(e.length);
}

template <typename Field> std::uint64_t wordOf(Field field) {
    if constexpr (std::is_same_v<Field, Time>) {
        return static_cast<std::uint64_t>(field.count());
    } else {
        return static_cast<std::uint64_t>(field);
    }
}

/// The lowest bit is the sign, so that a small step either way is a short number.
template <typename Field> void writeStep(ByteWriter& writer, Field& previous, Field field) {
    const std::uint64_t step = wordOf(field) - wordOf(std::exchange(previous, field));
    writer.number(std::rotl(step >> 63 == 0 ? step : step ^ (~std::uint64_t{} >> 1), 1));
}

template <typename Field> void readStep(ByteReader& reader, Field& field) {
    const std::uint64_t step = std::rotr(reader.number(), 1);
    field = static_cast<Field>(wordOf(field) +
                               (step >> 63 == 0 ? step : step ^ (~std::uint64_t{} >> 1)));
}

template <typename Record>
std::string packBlock(const std::deque<Record>& records, std::size_t first) {
    ByteWriter writer;
    Record previous;
    for (std::size_t i = first; i < std::min(first + recordsPerBlock, records.size()); ++i) {
        Record record = records[i];
        std::apply(
            [&](auto&... before) {
                std::apply([&](auto... fields) { (writeStep(writer, before, fields), ...); },
                           fieldsOf(record));
            },
            fieldsOf(previous));
    }
    return writer.bytes();
}

template <typename Record> Time timeOf(Record record) {
    return std::get<0>(fieldsOf(record));
}

/// The analysis relies on every list being in time order.
template <typename Record>
std::vector<Record> unpackBlock(std::string_view bytes, const std::deque<Record>& before,
                                Time latest) {
    std::vector<Record> records;
    Time earliest = before.empty() ? Time::zero() : timeOf(before.back());
    Record record;
    for (ByteReader reader(bytes); !reader.atEnd(); records.push_back(record)) {
        std::apply([&](auto&... fields) { (readStep(reader, fields), ...); }, fieldsOf(record));
        const Time at = timeOf(record);
        bool possible =
            at >= std::exchange(earliest, at) && at <= latest && records.size() < recordsPerBlock;
        if constexpr (requires { record.kind; }) {
            possible = possible && isPossible(record);
        }
        if (!possible) {
            throw Damaged();
        }
    }
    return records;
}

/// Visits each list's name, and where a history and a slice have it.
template <typename Visit> void forEachList(Visit visit) {
    visit("locks", &History::locks, &Slice::locks);
    visit("data", &History::data, &Slice::data);
    visit("queries", &History::queries, &Slice::queries);
    visit("changes", &History::changes, &Slice::changes);
    visit("stale", &History::stale, &Slice::stale);
    visit("waiters", &History::waiters, &Slice::waiters);
    visit("nodes", &History::nodes, &Slice::nodes);
    visit("servers", &History::servers, &Slice::servers);
}

} // namespace

void packLists(const History& history,
               const std::function<void(std::string_view, std::string_view)>& visit) {
    forEachList([&](std::string_view name, auto listOf, auto /*inSlice*/) {
        const auto& records = (history.*listOf)();
        for (std::size_t first = 0; first < records.size(); first += recordsPerBlock) {
            visit(name, packBlock(records, first));
        }
    });
}

void appendList(History& history, std::string_view list, std::string_view bytes, Time latest) {
    std::optional<Slice> slice;
    forEachList([&](std::string_view name, auto listOf, auto inSlice) {
        if (name == list) {
            slice.emplace().*inSlice = unpackBlock(bytes, (history.*listOf)(), latest);
        }
    });
    if (!slice) {
        throw Damaged();
    }
    history.append(*slice);
}

} // namespace cachestorm::storm_file
