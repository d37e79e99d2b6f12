#pragma once

// What the reader and the writer of `.storm` files share. docs/recordings.md describes the format.

#include "core/history/history.h"

namespace cachestorm::storm_file {

inline constexpr std::uint32_t applicationId = 0x4353544d; // "CSTM"
inline constexpr std::uint32_t formatVersion = 1;
/// The millisecond detail is stored in pieces this long.
inline constexpr Duration pieceLength = std::chrono::seconds(1);

// Kinds are stored by name, in the order of their enums, so that queries read well.
inline constexpr std::array<std::string_view, raw(LockEventKind::Wiped) + 1> lockKinds = {
    "acquired",        "unlocking",      "abandoned",   "crashed",     "blocked_self", "renewed",
    "renewal_refused", "renewal_failed", "set",         "extended",    "expiring",     "not_owner",
    "deleting",        "deleted",        "deleted_any", "not_deleted", "removed",      "wiped"};
inline constexpr std::array<std::string_view, raw(DataEventKind::Removed) + 1> dataKinds = {
    "written", "incremented", "filled", "fill_refused", "invalidated", "marked_expired", "removed"};
inline constexpr std::array<std::string_view, raw(QueryEventKind::Failed) + 1> queryKinds = {
    "sent", "found", "no_row", "failed"};
inline constexpr std::array<std::string_view, raw(ChangeKind::LoadShed) + 1> changeKinds = {
    "breaker_opened", "breaker_probing", "breaker_closed", "server_primary", "server_replica",
    "server_down",    "loop_stalled",    "event_ended",    "load_shed"};

/// A history's last instant belongs to a piece too.
constexpr std::size_t pieceCount(Time end) {
    return static_cast<std::size_t>(end / pieceLength) + 1;
}

/// The buckets and timings of one piece.
std::string packPiece(const History& history, std::size_t piece);
/// Throws Damaged.
Slice unpackPiece(std::string_view bytes, std::size_t piece);

/// Visits every block of every list but the occurrences, with the list's name.
void packLists(const History& history,
               const std::function<void(std::string_view list, std::string_view bytes)>& visit);
/// Adds one block. Throws Damaged, as for a record that is out of order or after `latest`.
void appendList(History& history, std::string_view list, std::string_view bytes, Time latest);

void writeSummary(ByteWriter& writer, const TraceSummary& summary);
TraceSummary readSummary(ByteReader& reader);

} // namespace cachestorm::storm_file
