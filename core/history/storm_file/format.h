#pragma once

// What the reader and the writer of `.storm` files share. docs/recordings.md describes the format.

#include "core/history/history.h"
#include "core/history/vocabulary.h"

namespace cachestorm::storm_file {

inline constexpr std::uint32_t applicationId = 0x4353544d; // "CSTM"
inline constexpr std::uint32_t formatVersion = 2;
/// The millisecond detail is stored in pieces this long.
inline constexpr Duration pieceLength = std::chrono::seconds(1);

/// The names of this program's enums and fields, which it writes into every file.
const Vocabulary& ownVocabulary();

/// A history's last instant belongs to a piece too.
constexpr std::size_t pieceCount(Time end) {
    return static_cast<std::size_t>(end / pieceLength) + 1;
}

/// The buckets and timings of one piece.
std::string packPiece(const History& history, std::size_t piece);
/// Throws Damaged.
Slice unpackPiece(std::string_view bytes, std::size_t piece, const Vocabulary& vocabulary);

/// Visits every block of every list but the fired events, with the list's name.
void packLists(const History& history,
               const std::function<void(std::string_view list, std::string_view bytes)>& visit);
/// Adds one block. Throws Damaged, as for a record that is out of order or after `latest`.
void appendList(History& history, std::string_view list, std::string_view bytes, Time latest,
                const Vocabulary& vocabulary);

void writeSummary(ByteWriter& writer, const TraceSummary& summary);
TraceSummary readSummary(ByteReader& reader, const Vocabulary& vocabulary);

} // namespace cachestorm::storm_file
