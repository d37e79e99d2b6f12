// A piece lists its buckets, then its timings. Each entry starts with its distance from the
// previous entry, and a distance of zero ends the list.

#include "core/history/storm_file/format.h"

#include <algorithm>

namespace cachestorm::storm_file {
namespace {

constexpr auto bucketsPerPiece = static_cast<std::size_t>(pieceLength / bucketLength);
constexpr auto windowsPerPiece = static_cast<std::size_t>(pieceLength / windowLength);

/// A bit for each number that is not zero, then those numbers.
template <std::size_t Size>
void writeSparse(ByteWriter& writer, const std::array<std::uint32_t, Size>& numbers) {
    static_assert(Size < 64);
    std::uint64_t present = 0;
    for (std::size_t i = 0; i < Size; ++i) {
        present |= std::uint64_t{numbers[i] != 0} << i;
    }
    writer.number(present);
    for (; present != 0; present &= present - 1) {
        writer.number(numbers[static_cast<std::size_t>(std::countr_zero(present))]);
    }
}

template <NamedEnum Enum>
void readSparse(ByteReader& reader, const std::vector<Enum>& values,
                std::array<std::uint32_t, countOf<Enum>>& numbers) {
    for (std::uint64_t present = reader.number((std::uint64_t{1} << values.size()) - 1);
         present != 0; present &= present - 1) {
        numbers[raw(values[static_cast<std::size_t>(std::countr_zero(present))])] =
            reader.number<std::uint32_t>();
    }
}

template <typename... Fields> void writeFields(ByteWriter& writer, Fields... fields) {
    (writer.number(static_cast<std::uint64_t>(fields)), ...);
}

template <typename Field> void readField(ByteReader& reader, Field& field) {
    if constexpr (std::is_enum_v<Field>) {
        field = Field{reader.number<std::underlying_type_t<Field>>()};
    } else {
        field = reader.number<Field>();
    }
}

/// Reads steps forward until a zero, and visits each place reached, from 0 up to `places`.
template <typename Visit> void readPlaces(ByteReader& reader, std::size_t places, Visit visit) {
    std::size_t passed = 0;
    while (const std::size_t step = reader.number(places - passed)) {
        passed += step;
        visit(passed - 1);
    }
}

class PlaceWriter {
public:
    explicit PlaceWriter(ByteWriter& writer) : m_writer(writer) {}

    void reach(std::size_t place) {
        m_writer.number(place + 1 - std::exchange(m_passed, place + 1));
    }
    void finish() { m_writer.number(0); }

private:
    ByteWriter& m_writer;
    std::size_t m_passed = 0;
};

void writeBuckets(ByteWriter& writer, const History& history, Time from) {
    PlaceWriter places(writer);
    for (std::size_t place = 0; place < bucketsPerPiece; ++place) {
        const Time at = from + startOfPeriod(place, bucketLength);
        Bucket bucket;
        bool eventful = false;
        for (std::size_t i = 0; i < counterCount; ++i) {
            bucket.counts[i] =
                static_cast<std::uint32_t>(history.sum(Counter(i), {at, at + bucketLength}));
            eventful |= bucket.counts[i] != 0;
        }
        for (std::size_t i = 0; i < gaugeCount; ++i) {
            const std::uint32_t before = history.level(Gauge(i), at - bucketLength);
            bucket.last[i] = history.level(Gauge(i), at);
            bucket.peak[i] =
                std::max(history.peak(Gauge(i), {at, at + bucketLength}), bucket.last[i]);
            eventful |= bucket.last[i] != before || bucket.peak[i] != before;
        }
        if (eventful) {
            places.reach(place);
            writeSparse(writer, bucket.counts);
            writeSparse(writer, bucket.peak);
            writeSparse(writer, bucket.last);
        }
    }
    places.finish();
}

void writeTimings(ByteWriter& writer, const History& history, Time from) {
    PlaceWriter places(writer);
    for (std::size_t place = 0; place < windowsPerPiece * timingCount; ++place) {
        const Time at = from + startOfPeriod(place / timingCount, windowLength);
        const Distribution window =
            history.timings(Timing(place % timingCount), {at, at + windowLength});
        if (window.count() == 0) {
            continue;
        }
        places.reach(place);
        writer.time(window.max());
        PlaceWriter binPlaces(writer);
        for (std::size_t bin = 0; bin < window.counts().size(); ++bin) {
            if (window.counts()[bin] != 0) {
                binPlaces.reach(bin);
                writer.number(window.counts()[bin]);
            }
        }
        binPlaces.finish();
    }
    places.finish();
}

} // namespace

std::string packPiece(const History& history, std::size_t piece) {
    ByteWriter writer;
    writeBuckets(writer, history, startOfPeriod(piece, pieceLength));
    writeTimings(writer, history, startOfPeriod(piece, pieceLength));
    return writer.bytes();
}

Slice unpackPiece(std::string_view bytes, std::size_t piece, const Vocabulary& vocabulary) {
    ByteReader reader(bytes);
    Slice slice;
    slice.buckets.reserve(bucketsPerPiece);
    readPlaces(reader, bucketsPerPiece, [&](std::size_t place) {
        Bucket& bucket = slice.buckets.emplace_back();
        bucket.index = static_cast<std::uint32_t>((piece * bucketsPerPiece) + place);
        readSparse(reader, vocabulary.values<Counter>(), bucket.counts);
        readSparse(reader, vocabulary.values<Gauge>(), bucket.peak);
        readSparse(reader, vocabulary.values<Gauge>(), bucket.last);
    });
    std::vector<BinCount> counts(bins::count);
    const std::vector<Timing>& timings = vocabulary.values<Timing>();
    readPlaces(reader, windowsPerPiece * timings.size(), [&](std::size_t place) {
        const Duration max = reader.time();
        if (max == never) {
            throw Damaged();
        }
        auto next = counts.begin();
        readPlaces(reader, bins::count, [&](std::size_t bin) {
            *next++ = {static_cast<std::uint16_t>(bin), reader.number<std::uint32_t>()};
        });
        slice.timings.push_back(
            {static_cast<std::uint32_t>((piece * windowsPerPiece) + (place / timings.size())),
             timings[place % timings.size()],
             max,
             {counts.begin(), next}});
    });
    return slice;
}

void writeSummary(ByteWriter& writer, const TraceSummary& summary) {
    writer.time(summary.start);
    writer.time(summary.end);
    writeFields(writer, summary.request, summary.key, summary.node, summary.background,
                summary.held, summary.waited, summary.outcome ? raw(*summary.outcome) + 1 : 0);
}

TraceSummary readSummary(ByteReader& reader, const Vocabulary& vocabulary) {
    TraceSummary summary;
    summary.start = reader.time();
    summary.end = reader.time();
    std::apply([&](auto&... fields) { (readField(reader, fields), ...); },
               std::tie(summary.request, summary.key, summary.node, summary.background,
                        summary.held, summary.waited));
    if (const std::uint64_t outcome = reader.number(); outcome != 0) {
        summary.outcome = vocabulary.valueAt<Outcome>(outcome - 1);
    }
    if (summary.start == never) {
        throw Damaged();
    }
    return summary;
}

} // namespace cachestorm::storm_file
