#include "core/history/column.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace cachestorm {
namespace {

template <typename Narrow>
std::vector<std::uint8_t> packDistances(const std::vector<std::uint64_t>& values,
                                        std::uint64_t least) {
    std::vector<std::uint8_t> bytes(values.size() * sizeof(Narrow));
    std::uint8_t* place = bytes.data();
    for (const std::uint64_t value : values) {
        const auto distance = static_cast<Narrow>(value - least);
        std::memcpy(place, &distance, sizeof distance);
        place += sizeof distance;
    }
    return bytes;
}

template <typename Narrow>
std::uint64_t distanceAt(const std::vector<std::uint8_t>& bytes, std::size_t index) {
    Narrow distance = 0;
    std::memcpy(&distance, &bytes[index * sizeof distance], sizeof distance);
    return distance;
}

} // namespace

void Column::push(std::uint64_t value) {
    m_open.push_back(value);
    if (m_open.size() == chunkLength) {
        seal();
    }
}

void Column::extend(std::size_t size, std::uint64_t value) {
    while (this->size() < size) {
        if (m_open.empty() && size - this->size() >= chunkLength) {
            m_chunks.push_back({.least = value});
        } else {
            push(value);
        }
    }
}

void Column::seal() {
    const auto [least, most] = std::ranges::minmax(m_open);
    const std::uint64_t span = most - least;
    Chunk& chunk = m_chunks.emplace_back(Chunk{.least = least});
    if (span > std::numeric_limits<std::uint32_t>::max()) {
        chunk.distances = packDistances<std::uint64_t>(m_open, least);
    } else if (span > std::numeric_limits<std::uint16_t>::max()) {
        chunk.distances = packDistances<std::uint32_t>(m_open, least);
    } else if (span > std::numeric_limits<std::uint8_t>::max()) {
        chunk.distances = packDistances<std::uint16_t>(m_open, least);
    } else if (span > 0) {
        chunk.distances = packDistances<std::uint8_t>(m_open, least);
    }
    m_open.clear();
}

std::uint64_t Column::operator[](std::size_t index) const {
    const std::size_t place = index % chunkLength;
    if (index / chunkLength == m_chunks.size()) {
        return m_open[place];
    }
    const Chunk& chunk = m_chunks[index / chunkLength];
    switch (chunk.distances.size() / chunkLength) {
    case 0:
        return chunk.least;
    case sizeof(std::uint8_t):
        return chunk.least + chunk.distances[place];
    case sizeof(std::uint16_t):
        return chunk.least + distanceAt<std::uint16_t>(chunk.distances, place);
    case sizeof(std::uint32_t):
        return chunk.least + distanceAt<std::uint32_t>(chunk.distances, place);
    default:
        return chunk.least + distanceAt<std::uint64_t>(chunk.distances, place);
    }
}

std::size_t Column::bytesUsed() const {
    std::size_t bytes = m_chunks.capacity() * sizeof(Chunk);
    for (const Chunk& chunk : m_chunks) {
        bytes += chunk.distances.size();
    }
    return bytes + (m_open.capacity() * sizeof(std::uint64_t));
}

void PeakColumn::extend(std::size_t size, std::uint64_t value) {
    for (std::size_t level = 0; size > 0; ++level, size /= fanOut) {
        if (level == m_levels.size()) {
            m_levels.emplace_back();
        }
        Column& column = m_levels[level];
        if (column.size() >= size) {
            return;
        }
        if (level > 0) {
            // Only the first new group can hold older values.
            std::uint64_t most = 0;
            for (std::size_t i = 0; i < fanOut; ++i) {
                most = std::max(most, m_levels[level - 1][(column.size() * fanOut) + i]);
            }
            column.push(most);
        }
        column.extend(size, value);
    }
}

std::uint64_t PeakColumn::peak(std::size_t first, std::size_t last) const {
    std::uint64_t most = 0;
    last = std::min(last, size());
    for (std::size_t level = 0; first < last; ++level, first /= fanOut, last /= fanOut) {
        const Column& column = m_levels[level];
        while (first < last && first % fanOut != 0) {
            most = std::max(most, column[first++]);
        }
        while (first < last && last % fanOut != 0) {
            most = std::max(most, column[--last]);
        }
    }
    return most;
}

std::size_t PeakColumn::bytesUsed() const {
    std::size_t bytes = 0;
    for (const Column& column : m_levels) {
        bytes += column.bytesUsed();
    }
    return bytes;
}

} // namespace cachestorm
