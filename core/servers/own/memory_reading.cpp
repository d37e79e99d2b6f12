#include "core/servers/own/memory_reading.h"

#include "core/redis/session.h"
#include "core/text/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace cachestorm {
namespace {

constexpr std::int64_t megabyte = 1 << 20;
constexpr std::int64_t leastReserve = 2 * megabyte;
/// About as many keys as can arrive between two readings.
constexpr std::int64_t keysUnseen = 4000;

/// A number from a line of the keyspace section: "keys=3,expires=1,avg_ttl=0".
std::int64_t keyspaceCount(std::string_view line, std::string_view label) {
    const std::size_t found = line.find(label);
    return found == std::string_view::npos
               ? 0
               : numberIn<std::int64_t>(line.substr(found + label.size()));
}

/// A full table is replaced by one of twice the size, and both exist while the keys move over.
std::int64_t growthOfTable(std::int64_t entries, std::int64_t added) {
    const auto bytesFor = [](std::int64_t count) {
        return static_cast<std::int64_t>(sizeof(void*) *
                                         std::bit_ceil(static_cast<std::uint64_t>(count)));
    };
    const std::int64_t before = bytesFor(entries);
    const std::int64_t after = bytesFor(entries + added);
    return after == before ? 0 : after + (after / 2) - before;
}

} // namespace

Command MemoryReading::request() {
    return Command::of("INFO", "memory", "keyspace");
}

MemoryReading::MemoryReading(Endpoint from, const Reply& info, int database)
    : server(std::move(from)), known(!infoField(info, "maxmemory").empty()),
      limit(numberIn<std::int64_t>(infoField(info, "maxmemory"))),
      used(numberIn<std::int64_t>(infoField(info, "used_memory")) -
           numberIn<std::int64_t>(infoField(info, "mem_not_counted_for_evict"))) {
    const std::string keyspace = infoField(info, fmt::format("db{}", database));
    keys = keyspaceCount(keyspace, "keys=");
    keysWithTtl = keyspaceCount(keyspace, "expires=");
}

std::int64_t MemoryReading::reserve() const {
    return std::max(limit / 10, leastReserve);
}

std::int64_t MemoryReading::tableGrowthFor(std::int64_t addedKeys) const {
    return growthOfTable(keys, addedKeys + keysUnseen) +
           growthOfTable(keysWithTtl, addedKeys + keysUnseen);
}

std::string formatMemory(std::int64_t bytes) {
    const double megabytes = static_cast<double>(bytes) / megabyte;
    return bytes < megabyte ? fmt::format("{:.0f} KB", std::ceil(megabytes * 1024))
                            : fmt::format("{:.1f} MB", megabytes);
}

} // namespace cachestorm
