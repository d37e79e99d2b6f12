#include "core/history/recording.h"
#include "core/history/storm_file/format.h"
#include "core/sqlite/sqlite.h"
#include "core/text/paths.h"

#include <fmt/format.h>

#include <random>

namespace cachestorm {
namespace storm_file {
namespace {

constexpr const char* tables = R"(
CREATE TABLE run(scenario TEXT, started_unix_ms INTEGER, interrupted INTEGER, written_by TEXT,
    history_full INTEGER, clock TEXT);
CREATE TABLE notices(text TEXT, translatable INTEGER, arguments INTEGER);
CREATE TABLE vocabulary(subject TEXT, number INTEGER, name TEXT);
CREATE TABLE variants(variant INTEGER, name TEXT, end_us INTEGER, arrivals_end_us INTEGER,
    rows INTEGER, nodes INTEGER, lock_quorum INTEGER, global_lock INTEGER, has_cache INTEGER,
    real_program INTEGER, unobserved TEXT, redis_error TEXT);
CREATE TABLE names(variant INTEGER, kind TEXT, id INTEGER, name TEXT);
CREATE TABLE backings(variant INTEGER, redis TEXT, database TEXT, private_redis INTEGER,
  private_database INTEGER);
CREATE TABLE servers(variant INTEGER, server INTEGER, redlock INTEGER, shard INTEGER);
CREATE TABLE seconds(variant INTEGER, second INTEGER, requests INTEGER, served INTEGER,
  not_found INTEGER, degraded INTEGER, failed INTEGER, cache_hits INTEGER, waited INTEGER,
  db_queries INTEGER, expired_reads INTEGER, stale_reads INTEGER, redis_commands INTEGER,
  lock_refused INTEGER,
    unfinished INTEGER);
CREATE TABLE lock_events(variant INTEGER, at_us INTEGER, sent_us INTEGER, ttl_us INTEGER,
  key INTEGER, request INTEGER, holder INTEGER, node INTEGER, site INTEGER, kind TEXT);
CREATE TABLE data_events(variant INTEGER, at_us INTEGER, expires_us INTEGER, key INTEGER,
  request INTEGER, version INTEGER, replaced INTEGER, node INTEGER, kind TEXT, sent_us INTEGER);
CREATE TABLE queries(variant INTEGER, at_us INTEGER, wanted_us INTEGER, key INTEGER,
  request INTEGER, number INTEGER, node INTEGER, kind TEXT, reason TEXT);
CREATE TABLE unanswered(variant INTEGER, at_us INTEGER, last_us INTEGER, key INTEGER,
    request INTEGER, count INTEGER, node INTEGER, reason TEXT, step TEXT);
CREATE TABLE changes(variant INTEGER, at_us INTEGER, length_us INTEGER, subject INTEGER, kind TEXT);
CREATE TABLE occurrences(variant INTEGER, at_us INTEGER, event TEXT, by_hand INTEGER, node INTEGER,
  request INTEGER, kind TEXT);
CREATE TABLE detail(variant INTEGER, second INTEGER, packed BLOB);
CREATE TABLE lists(variant INTEGER, list TEXT, packed BLOB);
CREATE TABLE traces(variant INTEGER, summaries BLOB, steps BLOB);
)";

Statement inserterFor(Sqlite& file, std::string_view table, std::size_t columns) {
    return file.prepare(
        fmt::format("INSERT INTO {} VALUES({})", table, fmt::join(std::string(columns, '?'), ",")));
}

/// A sentence's row is followed by those of its arguments.
void writeNotices(Statement& rows, const std::vector<Message>& messages) {
    for (const Message& message : messages) {
        rows.run(message.source(), message.translatable(), message.arguments().size());
        writeNotices(rows, message.arguments());
    }
}

void writeInfo(Sqlite& file, const Recording& recording) {
    const RunInfo& info = recording.info;
    Statement notices = inserterFor(file, "notices", 3);
    writeNotices(notices, info.notices);
    inserterFor(file, "run", 6)
        .run(recording.scenario ? toToml(*recording.scenario) : "", info.startedUnixMs,
             info.interrupted, "CacheStorm " CACHESTORM_VERSION, info.historyFull,
             nameOf(info.clock));
    Statement vocabulary = inserterFor(file, "vocabulary", 3);
    for (const auto& [subject, names] : ownVocabulary().names()) {
        for (std::size_t number = 0; number < names.size(); ++number) {
            vocabulary.run(subject, number, names[number]);
        }
    }
    Statement serverInfos = inserterFor(file, "backings", 5);
    Statement servers = inserterFor(file, "servers", 4);
    for (std::size_t variant = 0; variant < info.serverInfos.size(); ++variant) {
        const ServerInfo& serverInfo = info.serverInfos[variant];
        serverInfos.run(variant, serverInfo.redis, serverInfo.database, serverInfo.privateRedis,
                        serverInfo.privateDatabase);
        for (std::size_t server = 0; server < serverInfo.servers.size(); ++server) {
            servers.run(variant, server, serverInfo.servers[server].redlock,
                        serverInfo.servers[server].shard);
        }
    }
}

void writeHeader(Sqlite& file, std::size_t variant, const History& history) {
    const HistoryHeader& header = history.header();
    std::vector<std::string_view> unobserved;
    unobserved.reserve(header.unobserved.size());
    for (const Metric metric : header.unobserved) {
        unobserved.emplace_back(infoOf(metric).name);
    }
    inserterFor(file, "variants", 12)
        .run(variant, header.name, history.end(), header.arrivalsEnd, header.rows, header.nodes,
             header.lockQuorum, header.globalLock, header.hasCache, header.realProgram,
             fmt::format("{}", fmt::join(unobserved, " ")), history.firstRedisError());
    Statement names = inserterFor(file, "names", 4);
    for (const auto& [named, text] : history.names()) {
        names.run(variant, nameOf(named.first), named.second, text);
    }
}

/// Opening reads these, which is several times faster than reading the tables of events.
void writeLists(Sqlite& file, std::size_t variant, const History& history) {
    Statement lists = inserterFor(file, "lists", 3);
    packLists(history, [&](std::string_view list, std::string_view bytes) {
        lists.run(variant, list, Blob{compress(bytes)});
    });
}

void writeEvents(Sqlite& file, std::size_t variant, const History& history) {
    Statement locks = inserterFor(file, "lock_events", 10);
    for (const LockEvent& e : history.locks()) {
        locks.run(variant, e.at, e.sent, e.ttl, e.key, e.request, e.holder, e.node, e.site,
                  nameOf(e.kind));
    }
    Statement data = inserterFor(file, "data_events", 10);
    for (const DataEvent& e : history.data()) {
        data.run(variant, e.at, e.expires, e.key, e.request, e.version, e.replaced, e.node,
                 nameOf(e.kind), e.sent);
    }
    Statement queries = inserterFor(file, "queries", 9);
    for (const QueryEvent& e : history.queries()) {
        queries.run(variant, e.at, e.wanted, e.key, e.request, e.number, e.node, nameOf(e.kind),
                    nameOf(e.reason));
    }
    Statement unanswered = inserterFor(file, "unanswered", 9);
    for (const Unanswered& e : history.unanswered()) {
        unanswered.run(variant, e.at, e.last, e.key, e.request, e.count, e.node, nameOf(e.reason),
                       nameOf(e.step));
    }
    Statement changes = inserterFor(file, "changes", 5);
    for (const Change& e : history.changes()) {
        changes.run(variant, e.at, e.length, e.subject, nameOf(e.kind));
    }
    Statement firedEvents = inserterFor(file, "occurrences", 7);
    for (const FiredEvent& e : history.firedEvents()) {
        firedEvents.run(variant, e.at, toToml(e.event), e.byHand, e.node, e.request,
                        nameOf(e.event.kind));
    }
}

void writeSeconds(Sqlite& file, std::size_t variant, const History& history) {
    Statement seconds = inserterFor(file, "seconds", 15);
    Statement detail = inserterFor(file, "detail", 3);
    for (std::size_t piece = 0; piece < pieceCount(history.end()); ++piece) {
        const auto sum = [&](Counter counter) {
            return history.sum(counter, {startOfPeriod(piece, pieceLength),
                                         startOfPeriod(piece + 1, pieceLength)});
        };
        using enum Counter;
        seconds.run(variant, piece, sum(Requests), sum(Served), sum(NotFound), sum(Degraded),
                    sum(Failed), sum(CacheHits), sum(Waited), sum(DbQueries), sum(ExpiredReads),
                    sum(StaleReads), sum(RedisCommands), sum(LockRefused),
                    sum(Counter::Unfinished));
        detail.run(variant, piece, Blob{compress(packPiece(history, piece))});
    }
}

void writeTraces(Sqlite& file, std::size_t variant, const TraceStore& store) {
    Statement traces = inserterFor(file, "traces", 3);
    std::vector<TraceStore::Block> blocks = store.blocks();
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        const std::size_t end =
            i + 1 < blocks.size() ? blocks[i + 1].first : store.summaries().size();
        ByteWriter summaries;
        for (std::size_t trace = blocks[i].first; trace < end; ++trace) {
            writeSummary(summaries, store.summaries()[trace]);
        }
        traces.run(variant, Blob{compress(summaries.bytes())}, Blob{std::move(blocks[i].frame)});
    }
}

void writeFile(const Recording& recording, const std::filesystem::path& path) {
    Sqlite file = Sqlite::creating(path);
    // The commit syncs the file. It needs no journal, since an unfinished one is thrown away.
    file.execute(fmt::format("PRAGMA journal_mode = OFF; PRAGMA synchronous = FULL; BEGIN;"
                             "PRAGMA application_id = {}; PRAGMA user_version = {}; {}",
                             applicationId, formatVersion, tables));
    writeInfo(file, recording);
    for (std::size_t variant = 0; variant < recording.histories.size(); ++variant) {
        const History& history = recording.histories[variant];
        writeHeader(file, variant, history);
        writeLists(file, variant, history);
        writeEvents(file, variant, history);
        writeSeconds(file, variant, history);
        writeTraces(file, variant, history.traceStore());
    }
    file.execute("COMMIT");
}

} // namespace
} // namespace storm_file

void saveRecording(const Recording& recording, const std::filesystem::path& file) {
    namespace fs = std::filesystem;
    fs::path unfinished;
    const auto failure = [&](Message reason) {
        std::error_code ignored;
        fs::remove(unfinished, ignored);
        return badInput(Message::tr("Cannot save the recording %1: %2")
                            .arg(utf8Of(file))
                            .arg(std::move(reason)));
    };
    try {
        // A link is followed, so that the file behind it is the one replaced.
        const fs::path target = fs::weakly_canonical(fs::absolute(file));
        const fs::file_status existing = fs::status(target);
        if (fs::exists(existing) && !fs::is_regular_file(existing)) {
            throw failure(Message::tr("it is a folder or a device, not a file."));
        }
        if (!fs::is_directory(target.parent_path())) {
            throw failure(Message::tr("its folder does not exist."));
        }
        unfinished =
            target.parent_path() / fmt::format(".saving-{:08x}.storm", std::random_device()());
        storm_file::writeFile(recording, unfinished);
        if (fs::exists(existing)) {
            fs::permissions(unfinished, existing.permissions());
        }
        fs::rename(unfinished, target);
    } catch (const SqliteFailure& error) {
        throw failure(
            Message::tr("%1. Check that the folder can be written to and the disk has room.")
                .arg(error.what()));
    } catch (const fs::filesystem_error& error) {
        throw failure(Message::verbatim(error.code().message()));
    }
}

} // namespace cachestorm
