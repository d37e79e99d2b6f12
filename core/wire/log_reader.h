#pragma once

#include "core/history/recording.h"
#include "core/node/recorder.h"
#include "core/wire/monitor_parser.h"
#include "core/wire/recogniser.h"

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace cachestorm {

/// Turns what `redis-cli MONITOR` printed into a recording, in bounded memory.
class LogReader {
public:
    static constexpr std::size_t usualHistoryBytes = std::size_t{256} << 20U;

    LogReader(std::string name, KeyPatterns patterns,
              std::size_t mostHistoryBytes = usualHistoryBytes);

    /// The next bytes, cut anywhere. Throws Error once it is plain that they are no log.
    void take(std::string_view bytes);
    /// Stops waiting for what later lines may tell, since the input has gone quiet.
    void catchUp();
    /// The history has reached its limit, so that further lines are ignored.
    [[nodiscard]] bool full() const { return m_full; }
    [[nodiscard]] std::uint64_t lines() const { return m_lines; }
    /// What is settled so far.
    [[nodiscard]] const History& history() const { return m_history; }
    /// The last call. Throws Error if there was no command.
    Recording finish();

private:
    void takeText(std::string_view text);
    void takeLine(std::string_view line);
    void foresee(Executed& command);
    void recogniseOldest();
    void recogniseAll();
    NodeId nodeOf(std::string_view client);
    void settle(Slice slice, Time silentSince);
    [[nodiscard]] HistoryHeader header() const;
    [[nodiscard]] std::vector<Message> notices() const;
    [[nodiscard]] Error notALog() const;

    std::string m_name;
    std::size_t m_mostHistoryBytes;
    Recorder m_recorder;
    Recogniser m_recogniser;
    MonitorParser m_parser;
    History m_history;

    std::uint64_t m_bytes = 0;
    bool m_utf16 = false;
    std::string m_line; ///< The start of one that the last bytes cut.
    std::uint64_t m_lines = 0;
    std::uint64_t m_unreadable = 0;
    bool m_endsCut = false;

    std::deque<Executed> m_ahead; ///< Foreseen, and not yet recognised.
    std::size_t m_aheadBytes = 0;
    Executed m_spare; ///< Its buffers are used again.
    std::int64_t m_firstMicros = -1;
    std::int64_t m_lastMicros = 0;
    std::map<std::string, NodeId, std::less<>> m_hosts;
    std::deque<Slice> m_unsettled; ///< A holder may yet prove to have gone in them.
    Time m_slicedAt{};
    bool m_full = false;
};

/// Whether a file is meant as a log, by its name or its first lines.
bool isLog(const std::filesystem::path& file);
/// `goOn` is asked now and then. Throws Error.
Recording openLog(const std::filesystem::path& file, KeyPatterns patterns = {},
                  const std::function<bool(const LogReader&)>& goOn = {});

} // namespace cachestorm
