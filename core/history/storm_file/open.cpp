#include "core/history/recording.h"
#include "core/history/storm_file/format.h"
#include "core/history/storm_file/format1.h"
#include "core/scenario/limits.h"
#include "core/sqlite/sqlite.h"
#include "core/text/paths.h"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

namespace cachestorm {
namespace storm_file {
namespace {

/// The last requests may take long to end after the arrivals do.
constexpr Time longestRun = limits::duration + limits::timeSpan;
/// Events may be noted a little after the end of the last slice's buckets.
constexpr Duration lateRecords = std::chrono::minutes(1);

struct FileFacts {
    std::uintmax_t size = 0;
    std::uintmax_t format = 0;
};

/// SQLite calls every bad file malformed, so its header is what tells the cases apart.
FileFacts checkHeader(const std::filesystem::path& file) {
    const auto refusal = [&](const Message& sentence) {
        return badInput(sentence.arg(utf8Of(file)));
    };
    std::error_code failure;
    const std::uintmax_t size = std::filesystem::file_size(file, failure);
    std::string header(100, '\0');
    std::ifstream stream;
    if (!failure) {
        stream.open(file, std::ios::binary);
    }
    if (!stream.is_open()) {
        const std::error_code reason =
            failure ? failure : std::make_error_code(std::errc::permission_denied);
        throw badInput(Message::tr("Cannot open the recording %1: %2")
                           .arg(utf8Of(file))
                           .arg(reason.message()));
    }
    stream.read(header.data(), std::ssize(header));
    const auto field = [&](std::size_t offset, std::size_t length) {
        std::uintmax_t value = 0;
        for (const char byte : header.substr(offset, length)) {
            value = (value << 8) | static_cast<std::uint8_t>(byte);
        }
        return value;
    };
    const std::string_view signature = "SQLite format 3";
    if (!header.starts_with(signature.substr(0, size))) {
        throw refusal(Message::tr("%1 is not a CacheStorm recording."));
    }
    const Message truncated = Message::tr(
        "The recording %1 is truncated: its end is missing. Copy or download it again.");
    if (size < header.size()) {
        throw refusal(truncated);
    }
    if (field(68, 4) != applicationId) {
        throw refusal(
            Message::tr("%1 is another program's SQLite database, not a CacheStorm recording."));
    }
    if (field(60, 4) > formatVersion) {
        throw badInput(Message::tr("The recording %1 has format %2, which is newer than this "
                                   "program reads. Update CacheStorm to open it.")
                           .arg(utf8Of(file))
                           .arg(std::to_string(field(60, 4))));
    }
    if (size < field(16, 2) * field(28, 4)) {
        throw refusal(truncated);
    }
    return {size, field(60, 4)};
}

/// The row's next column. Throws Damaged for a value out of range.
template <typename Number>
Number takeNumber(Statement& row, std::uint64_t most = std::numeric_limits<Number>::max()) {
    const std::optional<std::int64_t> value = row.integer();
    if (!value || static_cast<std::uint64_t>(*value) > most) {
        throw Damaged();
    }
    return static_cast<Number>(*value);
}

template <typename Id> Id takeId(Statement& row) {
    return Id{takeNumber<std::underlying_type_t<Id>>(row)};
}

Time takeTime(Statement& row, Time latest) {
    return Time(takeNumber<Time::rep>(row, latest.count()));
}

/// Reads a notice from the current row and the rows of its arguments. The limits keep a damaged
/// file from expanding into a huge text.
Message takeNotice(Statement& row, int depth = 0) {
    constexpr int deepest = 3;
    constexpr int mostArguments = 9;
    std::string source(row.bytes());
    const auto places = std::ranges::count(source, '%');
    Message message = Message::restored(std::move(source), takeNumber<bool>(row));
    for (int left = takeNumber<int>(row, mostArguments); left > 0; --left) {
        if (depth == deepest || places > mostArguments || !row.nextRow()) {
            throw Damaged();
        }
        message = message.arg(takeNotice(row, depth + 1));
    }
    return message;
}

class RecordingReader {
public:
    RecordingReader(const std::filesystem::path& file, FileFacts facts)
        : m_file(Sqlite::reading(file, largestFrame)),
          m_unpackedRoom(largestFrame + (200 * facts.size)), m_isFormat1(facts.format == 1),
          m_vocabulary(m_isFormat1 ? format1::vocabulary() : readVocabulary()) {}

    Recording read() {
        readRun();
        if (m_isFormat1) {
            makeHeaders();
        } else {
            readHeaders();
            readNotices();
        }
        readEnds();
        readServerInfos();
        readDetail();
        readLists();
        readTraces();
        return std::move(m_recording);
    }

private:
    /// Visits a table's rows in the order written, each with its variant.
    template <typename Visit>
    void forEachRow(std::string_view table, std::string_view columns, Visit visit) {
        Statement row = m_file.prepare(
            fmt::format("SELECT variant, {} FROM {} ORDER BY rowid", columns, table));
        while (row.nextRow()) {
            visit(takeNumber<std::size_t>(row, m_recording.histories.size() - 1), row);
        }
    }

    [[nodiscard]] Time latestOf(std::size_t variant) const {
        return m_recording.histories[variant].end() + lateRecords;
    }

    /// The unpacked size is limited, so that a small file cannot take much memory.
    std::string unpack(std::string_view frame) {
        std::string bytes = decompress(frame);
        if (bytes.size() > m_unpackedRoom) {
            throw Damaged();
        }
        m_unpackedRoom -= bytes.size();
        return bytes;
    }

    Vocabulary readVocabulary() {
        Vocabulary::Names names;
        Statement row =
            m_file.prepare("SELECT subject, name FROM vocabulary ORDER BY rowid LIMIT 10000");
        while (row.nextRow()) {
            std::vector<std::string>& ofSubject = names[std::string(row.bytes())];
            ofSubject.emplace_back(row.bytes());
        }
        return Vocabulary(std::move(names));
    }

    void readRun() {
        Statement run =
            m_file.prepare(fmt::format("SELECT scenario, started_unix_ms, interrupted, {} FROM run",
                                       m_isFormat1 ? "0, 'real'" : "history_full, clock"));
        if (!run.nextRow()) {
            throw Damaged();
        }
        if (const std::string_view toml = run.bytes(); !toml.empty() || m_isFormat1) {
            m_recording.scenario = parseScenario(toml, "scenario");
            m_variants = m_recording.scenario->resolve();
        }
        m_recording.info.startedUnixMs = takeNumber<std::int64_t>(run);
        m_recording.info.interrupted = takeNumber<bool>(run);
        m_recording.info.historyFull = takeNumber<bool>(run);
        const std::optional<ClockKind> clock = valueNamed<ClockKind>(run.bytes());
        if (!clock) {
            throw Damaged();
        }
        m_recording.info.clock = *clock;
    }

    void readNotices() {
        Statement row = m_file.prepare(
            "SELECT text, translatable, arguments FROM notices ORDER BY rowid LIMIT 10000");
        while (row.nextRow()) {
            m_recording.info.notices.push_back(takeNotice(row));
        }
    }

    void makeHeaders() {
        for (const Variant& variant : m_variants) {
            m_recording.histories.emplace_back(headerOf(variant));
        }
    }

    void readHeaders() {
        std::vector<History>& histories = m_recording.histories;
        Statement row = m_file.prepare(
            "SELECT name, arrivals_end_us, rows, nodes, lock_quorum, global_lock, "
            "has_cache, real_program, unobserved, redis_error FROM variants ORDER BY rowid");
        while (row.nextRow() && histories.size() < limits::variants) {
            HistoryHeader header{std::string(row.bytes()),
                                 std::max(Time(row.integer().value_or(never.count())), Time{}),
                                 takeNumber<std::int64_t>(row),
                                 takeNumber<std::uint16_t>(row, limits::nodes),
                                 takeNumber<std::uint8_t>(row, redlockQuorum),
                                 takeNumber<bool>(row),
                                 takeNumber<bool>(row),
                                 takeNumber<bool>(row)};
            std::istringstream unobserved{std::string(row.bytes())};
            for (std::string metric; unobserved >> metric;) {
                header.unobserved.insert(metricNamed(metric));
            }
            histories.emplace_back(std::move(header))
                .append({.redisError = std::string(row.bytes())});
        }
        if (histories.empty() || (m_recording.scenario && histories.size() != m_variants.size())) {
            throw Damaged();
        }
        forEachRow("names", "kind, id, name", [&](std::size_t variant, Statement& name) {
            const std::optional<NameKind> kind = valueNamed<NameKind>(name.bytes());
            if (!kind) {
                throw Damaged();
            }
            histories[variant].append(
                {.names = {{*kind, takeNumber<std::uint64_t>(name), std::string(name.bytes())}}});
        });
    }

    void readEnds() {
        forEachRow("variants", "end_us", [this](std::size_t variant, Statement& row) {
            m_recording.histories[variant].append({.until = takeTime(row, longestRun)});
        });
    }

    void readServerInfos() {
        std::vector<ServerInfo>& serverInfos = m_recording.info.serverInfos;
        forEachRow("backings", "redis, database, private_redis, private_database",
                   [&](std::size_t variant, Statement& row) {
                       serverInfos.resize(m_recording.histories.size());
                       serverInfos[variant] = {std::string(row.bytes()),
                                               std::string(row.bytes()),
                                               takeNumber<bool>(row),
                                               takeNumber<bool>(row),
                                               {}};
                   });
        forEachRow("servers", "redlock, shard", [&](std::size_t variant, Statement& row) {
            if (variant >= serverInfos.size() ||
                serverInfos[variant].servers.size() > std::numeric_limits<std::uint8_t>::max()) {
                throw Damaged();
            }
            serverInfos[variant].servers.push_back(
                {takeNumber<bool>(row), takeNumber<std::uint8_t>(row)});
        });
    }

    void readLists() {
        std::vector<History> unmigrated(m_isFormat1 ? m_variants.size() : 0);
        std::vector<History>& histories = m_isFormat1 ? unmigrated : m_recording.histories;
        forEachRow("lists", "list, packed", [&](std::size_t variant, Statement& row) {
            const std::string_view list = row.bytes();
            appendList(histories[variant], list, unpack(row.bytes()), latestOf(variant),
                       m_vocabulary);
        });
        forEachRow("occurrences", "at_us, event, by_hand, node, request",
                   [&](std::size_t variant, Statement& row) {
                       // The values in a braced list are read from left to right.
                       const FiredEvent firedEvent{takeTime(row, latestOf(variant)),
                                                   parseEvent(row.bytes()), takeNumber<bool>(row),
                                                   takeId<NodeId>(row), takeId<RequestId>(row)};
                       histories[variant].append({.firedEvents = {firedEvent}});
                   });
        for (std::size_t variant = 0; variant < unmigrated.size(); ++variant) {
            History& history = m_recording.histories[variant];
            history.append(
                format1::migrateLists(unmigrated[variant], history, m_variants[variant].settings));
        }
    }

    void readDetail() {
        std::vector<std::size_t> pieces(m_recording.histories.size());
        forEachRow("detail", "second, packed", [&](std::size_t variant, Statement& row) {
            const std::size_t piece = pieces[variant]++;
            if (takeNumber<std::size_t>(row) != piece) {
                throw Damaged();
            }
            m_recording.histories[variant].append(
                unpackPiece(unpack(row.bytes()), piece, m_vocabulary));
        });
        for (std::size_t variant = 0; variant < pieces.size(); ++variant) {
            if (pieces[variant] != pieceCount(m_recording.histories[variant].end())) {
                throw Damaged();
            }
        }
    }

    /// Rows stay compressed unless the file numbers their steps differently.
    void readTraces() {
        const Vocabulary& own = ownVocabulary();
        if (m_vocabulary.values<Step>() == own.values<Step>() &&
            m_vocabulary.values<RowResult>() == own.values<RowResult>()) {
            adoptTraces();
        } else {
            translateTraces();
        }
    }

    void translateTraces() {
        forEachRow("traces", "summaries, steps", [&](std::size_t variant, Statement& row) {
            const std::string summaries = unpack(row.bytes());
            const std::string steps = decompress(row.bytes());
            Slice slice;
            ByteReader rows(steps);
            for (ByteReader reader(summaries); !reader.atEnd();) {
                slice.traces.push_back(
                    {readSummary(reader, m_vocabulary), readTraceRows(rows.text(), m_vocabulary)});
                if (m_isFormat1) {
                    std::ranges::for_each(slice.traces.back().rows, format1::migrateRow);
                }
            }
            m_recording.histories[variant].append(slice);
        });
    }

    void adoptTraces() {
        std::vector<std::deque<TraceSummary>> summaries(m_recording.histories.size());
        std::vector<std::vector<TraceStore::Block>> blocks(summaries.size());
        forEachRow("traces", "summaries, steps", [&](std::size_t variant, Statement& row) {
            const std::string packed = unpack(row.bytes());
            blocks[variant].push_back({summaries[variant].size(), std::string(row.bytes())});
            for (ByteReader reader(packed); !reader.atEnd();) {
                summaries[variant].push_back(readSummary(reader, m_vocabulary));
            }
        });
        for (std::size_t variant = 0; variant < summaries.size(); ++variant) {
            m_recording.histories[variant].setTraceStore(
                {std::move(summaries[variant]), std::move(blocks[variant])});
        }
    }

    Sqlite m_file;
    std::uintmax_t m_unpackedRoom;
    bool m_isFormat1;
    Vocabulary m_vocabulary;
    std::vector<Variant> m_variants; ///< Of the scenario, if there is one.
    Recording m_recording;
};

} // namespace
} // namespace storm_file

Recording openRecording(const std::filesystem::path& file) {
    const auto facts = storm_file::checkHeader(file);
    const auto damaged = [&](const Message& reason) {
        return badInput(
            Message::tr("The recording %1 is damaged: %2").arg(utf8Of(file)).arg(reason));
    };
    try {
        return storm_file::RecordingReader(file, facts).read();
    } catch (const Damaged&) {
        throw damaged(Message::tr("some of its data is missing or has been changed."));
    } catch (const SqliteFailure& error) {
        throw damaged(Message::verbatim(error.what()));
    } catch (const Error& error) {
        throw damaged(error.message());
    }
}

} // namespace cachestorm
