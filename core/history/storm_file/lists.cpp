#include "core/history/storm_file/format.h"

#include <bit>
#include <boost/describe/class.hpp>
#include <boost/describe/members.hpp>
#include <boost/mp11/algorithm.hpp>
#include <utility>

namespace cachestorm {

// Files hold these names, so a field may be added anywhere but must not be renamed.
BOOST_DESCRIBE_STRUCT(LockEvent, (), (at, sent, ttl, key, request, holder, node, site, kind))
BOOST_DESCRIBE_STRUCT(DataEvent, (),
                      (at, sent, expires, key, request, version, replaced, node, kind))
BOOST_DESCRIBE_STRUCT(QueryEvent, (), (at, wanted, key, request, number, node, kind, reason))
BOOST_DESCRIBE_STRUCT(Change, (), (at, length, subject, kind))
BOOST_DESCRIBE_STRUCT(StaleAnswers, (), (last, key, served, committed, count, copyOn))
BOOST_DESCRIBE_STRUCT(WaiterSample, (), (at, key, peak, last))
BOOST_DESCRIBE_STRUCT(NodeSample, (), (at, threads, queued, waiting, connections, node))
BOOST_DESCRIBE_STRUCT(AnswerCount, (), (at, arrived, count, answerer))
BOOST_DESCRIBE_STRUCT(ServerSample, (), (at, commands, server))
BOOST_DESCRIBE_STRUCT(Unanswered, (), (at, last, arrived, key, request, count, node, reason, step))

// A block of records holds each field as its difference from the record before.
namespace storm_file {
namespace {

constexpr std::size_t recordsPerBlock = 16'384;

template <typename Record>
using FieldsOf = boost::describe::describe_members<Record, boost::describe::mod_public>;
template <typename Record>
constexpr std::size_t fieldCount = boost::mp11::mp_size<FieldsOf<Record>>::value;

/// Visits each field's position and description.
template <typename Record, typename Visit> void forEachField(Visit visit) {
    std::size_t position = 0;
    boost::mp11::mp_for_each<FieldsOf<Record>>([&](auto field) { visit(position++, field); });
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
    visit("answers", &History::answers, &Slice::answers);
    visit("servers", &History::servers, &Slice::servers);
    visit("unanswered", &History::unanswered, &Slice::unanswered);
}

template <typename Field> std::uint64_t wordOf(Field field) {
    if constexpr (std::is_same_v<Field, Time>) {
        return static_cast<std::uint64_t>(field.count());
    } else {
        return static_cast<std::uint64_t>(field);
    }
}

/// A time may be `never` only where that is the field's default.
template <typename Field>
Field fieldFrom(std::uint64_t word, Field byDefault, const Vocabulary& vocabulary) {
    if constexpr (NamedEnum<Field>) {
        return vocabulary.valueAt<Field>(word);
    } else if constexpr (std::is_same_v<Field, Time>) {
        // A value that was set up as expired ran out before time 0.
        const Time time(static_cast<Time::rep>(word));
        if (time != byDefault && (time < -latestTime || time > latestTime)) {
            throw Damaged();
        }
        return time;
    } else {
        return static_cast<Field>(word);
    }
}

/// The lowest bit is the sign, so that a small step either way is a short number.
void writeStep(ByteWriter& writer, std::uint64_t& previous, std::uint64_t word) {
    const std::uint64_t step = word - std::exchange(previous, word);
    writer.number(std::rotl(step >> 63 == 0 ? step : step ^ (~std::uint64_t{} >> 1), 1));
}

void readStep(ByteReader& reader, std::uint64_t& word) {
    const std::uint64_t step = std::rotr(reader.number(), 1);
    word += step >> 63 == 0 ? step : step ^ (~std::uint64_t{} >> 1);
}

template <typename Record>
std::string packBlock(const std::deque<Record>& records, std::size_t first) {
    ByteWriter writer;
    std::array<std::uint64_t, fieldCount<Record>> previous{};
    forEachField<Record>([&](std::size_t position, auto field) {
        previous[position] = wordOf(Record{}.*field.pointer);
    });
    for (std::size_t i = first; i < std::min(first + recordsPerBlock, records.size()); ++i) {
        forEachField<Record>([&, &record = records[i]](std::size_t position, auto field) {
            writeStep(writer, previous[position], wordOf(record.*field.pointer));
        });
    }
    return writer.bytes();
}

/// When it happened is a record's first field.
template <typename Record> Time timeOf(const Record& record) {
    return record.*boost::mp11::mp_front<FieldsOf<Record>>::pointer;
}

/// A field that the file lacks keeps its default. The analysis relies on time order.
template <typename Record>
std::vector<Record> unpackBlock(std::string_view bytes, std::span<const std::string> stored,
                                const Vocabulary& vocabulary, TimeRange allowed) {
    if (stored.empty() || stored.size() > fieldCount<Record>) {
        throw Damaged();
    }
    std::array<std::size_t, fieldCount<Record>> places{};
    std::vector<std::uint64_t> words(stored.size());
    forEachField<Record>([&](std::size_t position, auto field) {
        const auto place =
            static_cast<std::size_t>(std::ranges::find(stored, field.name) - stored.begin());
        places[position] = place;
        if (place < words.size()) {
            words[place] = wordOf(Record{}.*field.pointer);
        }
    });
    std::vector<Record> records;
    for (ByteReader reader(bytes); !reader.atEnd();) {
        for (std::uint64_t& word : words) {
            readStep(reader, word);
        }
        Record& record = records.emplace_back();
        forEachField<Record>([&](std::size_t position, auto field) {
            if (places[position] < words.size()) {
                record.*field.pointer =
                    fieldFrom(words[places[position]], record.*field.pointer, vocabulary);
            }
        });
        if (!allowed.contains(timeOf(record)) || records.size() > recordsPerBlock) {
            throw Damaged();
        }
        allowed.from = timeOf(record);
    }
    return records;
}

} // namespace

const Vocabulary& ownVocabulary() {
    static const Vocabulary own([] {
        Vocabulary::Names names = Vocabulary::ofEnums().names();
        forEachList(
            [&]<typename Record>(const char* list, auto /*listOf*/, std::vector<Record> Slice::*) {
                forEachField<Record>(
                    [&](std::size_t, auto field) { names[list].emplace_back(field.name); });
            });
        return names;
    }());
    return own;
}

void packLists(const History& history,
               const std::function<void(std::string_view, std::string_view)>& visit) {
    forEachList([&](std::string_view name, auto listOf, auto /*inSlice*/) {
        const auto& records = (history.*listOf)();
        for (std::size_t first = 0; first < records.size(); first += recordsPerBlock) {
            visit(name, packBlock(records, first));
        }
    });
}

void appendList(History& history, std::string_view list, std::string_view bytes, Time latest,
                const Vocabulary& vocabulary) {
    std::optional<Slice> slice;
    forEachList([&]<typename Record>(std::string_view name, auto listOf,
                                     std::vector<Record> Slice::* inSlice) {
        if (name == list) {
            const std::deque<Record>& before = (history.*listOf)();
            const TimeRange allowed{before.empty() ? Time::zero() : timeOf(before.back()),
                                    latest + Duration(1)};
            slice.emplace().*inSlice =
                unpackBlock<Record>(bytes, vocabulary.namesIn(list), vocabulary, allowed);
        }
    });
    if (!slice) {
        throw Damaged();
    }
    history.append(*slice);
}

} // namespace storm_file
} // namespace cachestorm
