#include "core/wire/log_reader.h"

#include "core/scenario/limits.h"
#include "core/text/paths.h"
#include "core/text/words.h"

#include <algorithm>
#include <fstream>

namespace cachestorm {
namespace {

constexpr std::size_t longestLogLine = std::size_t{16} << 20U;
/// Only a warning and "OK" come before the first command.
constexpr std::uint64_t mostLeadingLines = 100;

// How far ahead it reads.
constexpr Duration lookAhead = std::chrono::seconds(10);
constexpr std::size_t mostCommandsAhead = 50'000;
constexpr std::size_t mostBytesAhead = std::size_t{64} << 20U;

constexpr std::uint64_t commandsInSlice = 8192;
constexpr Duration longestSlice = std::chrono::seconds(1);
constexpr std::size_t mostUnsettledSlices = 128;
/// How long after its key has ended a holder may still be heard from.
constexpr Duration holderSilence = std::chrono::seconds(60);
/// With the tables that lead to it.
constexpr std::size_t bytesOfName = 256;

std::size_t bytesOf(const Words& words) {
    std::size_t bytes = sizeof(Words) + (words.capacity() * sizeof(std::string));
    for (const std::string& word : words) {
        bytes += word.capacity();
    }
    return bytes;
}

std::size_t bytesOf(const Executed& command) {
    std::size_t bytes = bytesOf(command.words);
    for (const Words& call : command.calls) {
        bytes += bytesOf(call);
    }
    return bytes;
}

} // namespace

LogReader::LogReader(std::string name, KeyPatterns patterns, std::size_t mostHistoryBytes)
    : m_name(std::move(name)), m_mostHistoryBytes(mostHistoryBytes),
      m_recogniser({.patterns = std::move(patterns), .seesEverything = false}),
      m_parser([this](Executed& command) { foresee(command); }) {
    m_recorder.start({[this] { return m_recogniser.commands(); }, [](Time, Slice&) {}});
    m_recogniser.recordInto(&m_recorder);
    m_history.setHeader(header());
}

void LogReader::take(std::string_view bytes) {
    // Windows PowerShell redirects into UTF-16, and MONITOR prints only ASCII.
    m_utf16 = m_utf16 || (m_bytes == 0 && bytes.starts_with('\xff'));
    m_bytes += bytes.size();
    if (m_utf16) {
        std::string narrow(bytes);
        std::erase(narrow, '\0');
        takeText(narrow);
    } else {
        takeText(bytes);
    }
    if (m_firstMicros < 0 && (m_unreadable > mostLeadingLines || m_line.size() > longestLogLine)) {
        throw notALog();
    }
}

void LogReader::takeText(std::string_view text) {
    while (!text.empty() && !m_full) {
        const std::size_t end = text.find('\n');
        if (end != std::string_view::npos && m_line.empty()) {
            takeLine(text.substr(0, end));
        } else {
            m_line += m_line.size() > longestLogLine ? "" : text.substr(0, end);
            if (end == std::string_view::npos) {
                return;
            }
            takeLine(std::exchange(m_line, {}));
        }
        text.remove_prefix(end + 1);
    }
}

void LogReader::takeLine(std::string_view line) {
    if (m_lines++ == 0) {
        // A byte order mark.
        line.remove_prefix(std::min(line.find_first_not_of("\xef\xbb\xbf\xff\xfe"), line.size()));
    }
    while (line.ends_with('\r')) {
        line.remove_suffix(1);
    }
    if (m_parser.take(line) == MonitorParser::Line::Unreadable && !line.empty() && line != "OK" &&
        line != "+OK") {
        ++m_unreadable;
    }
}

void LogReader::foresee(Executed& command) {
    m_firstMicros = m_firstMicros < 0 ? command.unixMicros : m_firstMicros;
    // The server's clock may be set back.
    command.unixMicros = m_lastMicros = std::max(command.unixMicros, m_lastMicros);
    if (Duration(m_lastMicros - m_firstMicros) > limits::duration) {
        recogniseAll();
        m_full = true;
        return;
    }
    const Executed& added = m_ahead.emplace_back(std::exchange(command, std::move(m_spare)));
    m_aheadBytes += bytesOf(added);
    m_recogniser.foresee(added);
    while (!m_full && !m_ahead.empty() &&
           (m_ahead.size() > mostCommandsAhead || m_aheadBytes > mostBytesAhead ||
            Duration(m_lastMicros - m_ahead.front().unixMicros) > lookAhead)) {
        recogniseOldest();
    }
}

void LogReader::recogniseOldest() {
    Executed& command = m_ahead.front();
    // No two commands share a moment, so that the audits keep their order.
    m_recorder.moveTo(
        std::max(Time(command.unixMicros - m_firstMicros), m_recorder.now() + Time(1)));
    m_recogniser.take(command, nodeOf(command.client));
    m_aheadBytes -= bytesOf(command);
    m_spare = std::move(command);
    m_ahead.pop_front();
    if (m_recogniser.commands() % commandsInSlice == 0 ||
        m_recorder.now() - m_slicedAt >= longestSlice) {
        const bool crowded = m_unsettled.size() >= mostUnsettledSlices;
        settle(m_recorder.take(),
               crowded ? m_unsettled.front().until + Time(1) : m_recorder.now() - holderSilence);
    }
}

NodeId LogReader::nodeOf(std::string_view client) {
    const std::string_view host = client.substr(0, client.rfind(':'));
    if (const auto known = m_hosts.find(host); known != m_hosts.end()) {
        return known->second;
    }
    if (std::cmp_less(m_hosts.size(), limits::nodes)) {
        m_hosts.emplace(host, NodeId(m_hosts.size() + 1));
    }
    return NodeId(m_hosts.size());
}

void LogReader::settle(Slice slice, Time silentSince) {
    m_slicedAt = slice.until;
    m_unsettled.push_back(std::move(slice));
    std::vector<LockEvent> ends = m_recogniser.forgetHoldersBefore(silentSince);
    std::ranges::sort(ends, {}, [](const LockEvent& end) { return std::pair(end.at, end.holder); });
    auto next = ends.begin();
    for (Slice& unsettled : m_unsettled) {
        const auto later =
            std::ranges::upper_bound(next, ends.end(), unsettled.until, {}, &LockEvent::at);
        // Of one moment, an end comes first, and so before the next holder's grant.
        std::vector<LockEvent>& locks = unsettled.locks;
        locks.insert(locks.begin(), next, later);
        std::ranges::inplace_merge(locks, locks.begin() + (later - next), {}, &LockEvent::at);
        next = later;
    }
    m_history.setHeader(header());
    for (const Time open = m_recogniser.earliestEnd();
         !m_unsettled.empty() && m_unsettled.front().until < open; m_unsettled.pop_front()) {
        m_history.append(m_unsettled.front());
    }
    m_full = m_full ||
             m_history.bytesUsed() + (m_history.names().size() * bytesOfName) > m_mostHistoryBytes;
}

void LogReader::catchUp() {
    // Redis sends a script and its calls together.
    if (m_line.empty()) {
        m_parser.flush();
    }
    recogniseAll();
    if (m_recorder.now() > m_slicedAt) {
        settle(m_recorder.take(), m_recorder.now() - holderSilence);
    }
}

void LogReader::recogniseAll() {
    while (!m_ahead.empty() && !m_full) {
        recogniseOldest();
    }
}

Recording LogReader::finish() {
    const bool mayBeCall =
        m_line.find(']') == std::string::npos || m_line.find(" lua]") != std::string::npos;
    if (!m_line.empty() && !m_full) {
        const std::uint64_t before = m_unreadable;
        takeLine(std::exchange(m_line, {}));
        m_endsCut = m_firstMicros >= 0 && std::exchange(m_unreadable, before) > before;
    }
    // A script that has lost some of its calls would be misread.
    if (!(m_endsCut && mayBeCall) && !m_full) {
        m_parser.flush();
    }
    if (m_firstMicros < 0) {
        throw m_unreadable > 0 ? notALog()
                               : badInput(Message::tr("%1 has no commands. Keep redis-cli MONITOR "
                                                      "running while the program is at work.")
                                              .arg(m_name));
    }
    recogniseAll();
    const Time end = m_recorder.now();
    settle(m_recorder.finish(), end + Time(1));
    for (const Slice& slice : m_unsettled) {
        m_history.append(slice);
    }
    Recording recording{.info = {.startedUnixMs = m_firstMicros / 1000}};
    recording.info.notices = notices();
    recording.histories.push_back(std::move(m_history));
    return recording;
}

HistoryHeader LogReader::header() const {
    using enum Metric;
    HistoryHeader header{.name = m_name,
                         .nodes =
                             static_cast<std::uint16_t>(std::max<std::size_t>(m_hosts.size(), 1))};
    constexpr Metric shown[] = {DbQueries,    DbRatePeak,    RedisCommands,
                                LockAcquired, LockRefused,   LockRenewals,
                                LockLost,     LockOverlapMs, LockWrongDeletes};
    for (const Metric metric : allOf<Metric>) {
        if (std::ranges::count(shown, metric) == 0) {
            header.unobserved.insert(metric);
        }
    }
    m_recogniser.describe(header);
    return header;
}

std::vector<Message> LogReader::notices() const {
    std::vector<Message> all = m_recogniser.notices();
    all.push_back(Message::tr("A log shows no requests, latency or stale answers. All clients on "
                              "one host count as one node."));
    if (m_unreadable > 0) {
        all.push_back(Message::tr("Lines that are not MONITOR's, and were skipped: %1")
                          .arg(formatCount(static_cast<std::int64_t>(m_unreadable))));
    }
    if (m_endsCut) {
        all.push_back(Message::tr("The last line is cut short, and was skipped."));
    }
    if (m_full) {
        all.push_back(Message::tr("Only the first %1 of the log were read, since a recording holds "
                                  "no more. Split the log to see the rest.")
                          .arg(formatDuration(m_history.end())));
    }
    return all;
}

Error LogReader::notALog() const {
    return badInput(
        Message::tr("%1 is not a MONITOR log. Record one with: redis-cli MONITOR > monitor.log")
            .arg(m_name));
}

bool isLog(const std::filesystem::path& file) {
    const std::string extension = folded(utf8Of(file.extension()));
    std::error_code ignored;
    if (extension == ".log" || extension == ".toml" || extension == ".storm" ||
        !std::filesystem::is_regular_file(file, ignored)) {
        return extension == ".log";
    }
    std::string start(4096, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    std::erase(start, '\0');
    return !failureOf([&] {
        LogReader reader("", {});
        reader.take(start);
        reader.finish();
    });
}

Recording openLog(const std::filesystem::path& file, KeyPatterns patterns,
                  const std::function<bool(const LogReader&)>& goOn) {
    std::error_code ignored;
    std::ifstream stream(file, std::ios::binary);
    if (!stream || std::filesystem::is_directory(file, ignored)) {
        throw badInput(Message::tr("The log %1 cannot be read. Check that the file exists.")
                           .arg(utf8Of(file)));
    }
    LogReader reader(utf8Of(file.filename()), std::move(patterns));
    bool stopped = false;
    for (std::string bytes(std::size_t{1} << 16U, '\0'); stream && !reader.full() && !stopped;) {
        stream.read(bytes.data(), std::ssize(bytes));
        reader.take({bytes.data(), static_cast<std::size_t>(stream.gcount())});
        stopped = goOn && !goOn(reader);
    }
    Recording recording = reader.finish();
    recording.info.interrupted = stopped || stream.bad();
    return recording;
}

} // namespace cachestorm
