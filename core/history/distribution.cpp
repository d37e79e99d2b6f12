#include "core/history/distribution.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

namespace cachestorm {
namespace {

// A packed group is its number, the width of its counts, and the counts. Groups of a fixed length
// are added with a few vector instructions.
constexpr std::size_t groupLength = 16;
constexpr std::size_t groupHeader = 2;

template <typename Narrow> std::uint8_t* packGroup(const std::uint32_t* counts, std::uint8_t* to) {
    std::array<Narrow, groupLength> narrow{};
    std::copy_n(counts, groupLength, narrow.begin());
    *to = sizeof(Narrow);
    std::memcpy(to + 1, narrow.data(), sizeof narrow);
    return to + 1 + sizeof narrow;
}

template <typename Narrow> void addGroup(const std::uint8_t* from, std::uint32_t* counts) {
    std::array<Narrow, groupLength> narrow{};
    std::memcpy(narrow.data(), from, sizeof narrow);
    for (std::size_t i = 0; i < groupLength; ++i) {
        counts[i] += narrow[i];
    }
}

} // namespace

void Distribution::makeRoomFor(std::size_t bin) {
    m_counts.resize(std::max(m_counts.size(), ((bin / groupLength) + 1) * groupLength));
}

void Distribution::add(const Distribution& other) {
    m_counts.resize(std::max(m_counts.size(), other.m_counts.size()));
    std::ranges::transform(other.m_counts, m_counts, m_counts.begin(), std::plus());
    m_count += other.m_count;
    m_max = std::max(m_max, other.m_max);
}

void Distribution::add(const TimingWindow& window) {
    makeRoomFor(bins::of(window.max));
    for (const auto& [bin, count] : window.counts) {
        if (bin >= m_counts.size()) {
            makeRoomFor(bin);
        }
        m_counts[bin] += count;
        m_count += count;
    }
    m_max = std::max(m_max, window.max);
}

void Distribution::add(const PackedDistribution& packed) {
    makeRoomFor(bins::of(packed.max));
    for (std::size_t at = 0; at < packed.groups.size();) {
        const std::size_t first = packed.groups[at] * groupLength;
        const std::size_t width = packed.groups[at + 1];
        const std::uint8_t* from = &packed.groups[at + groupHeader];
        if (first >= m_counts.size()) {
            makeRoomFor(first);
        }
        if (width == sizeof(std::uint8_t)) {
            addGroup<std::uint8_t>(from, &m_counts[first]);
        } else if (width == sizeof(std::uint16_t)) {
            addGroup<std::uint16_t>(from, &m_counts[first]);
        } else {
            addGroup<std::uint32_t>(from, &m_counts[first]);
        }
        at += groupHeader + (width * groupLength);
    }
    m_count += packed.count;
    m_max = std::max(m_max, packed.max);
}

PackedDistribution Distribution::packed() const {
    std::vector<std::uint8_t> room(m_counts.size() * (sizeof(std::uint32_t) + 1));
    std::uint8_t* to = room.data();
    for (std::size_t first = 0; first < m_counts.size(); first += groupLength) {
        const std::uint32_t* counts = &m_counts[first];
        const std::uint32_t bits = std::reduce(counts, counts + groupLength, 0U, std::bit_or());
        if (bits == 0) {
            continue;
        }
        *to++ = static_cast<std::uint8_t>(first / groupLength);
        if (bits <= std::numeric_limits<std::uint8_t>::max()) {
            to = packGroup<std::uint8_t>(counts, to);
        } else if (bits <= std::numeric_limits<std::uint16_t>::max()) {
            to = packGroup<std::uint16_t>(counts, to);
        } else {
            to = packGroup<std::uint32_t>(counts, to);
        }
    }
    return {.groups = {room.data(), to}, .count = m_count, .max = m_max};
}

Duration Distribution::quantile(double share) const {
    // The margin keeps 0.99 × 100 from rounding up to rank 100.
    const double exactRank = std::ceil((share * static_cast<double>(m_count)) - 1e-9);
    auto rank = static_cast<std::uint64_t>(std::max(exactRank, 1.0));
    if (rank >= m_count) {
        return m_max;
    }
    for (std::size_t bin = 0; bin < m_counts.size(); ++bin) {
        if (m_counts[bin] >= rank) {
            return std::min(bins::middle(static_cast<std::uint16_t>(bin)), m_max);
        }
        rank -= m_counts[bin];
    }
    return m_max;
}

Duration Distribution::mean() const {
    if (m_count == 0) {
        return {};
    }
    double seconds = 0;
    for (std::size_t bin = 0; bin < m_counts.size(); ++bin) {
        seconds += m_counts[bin] * toSeconds(bins::middle(static_cast<std::uint16_t>(bin)));
    }
    return std::min(fromSeconds(seconds / static_cast<double>(m_count)), m_max);
}

void TimingSeries::append(const TimingWindow& window) {
    m_indices.push_back(window.index);
    Distribution entry;
    entry.add(window);
    for (std::size_t level = 0;; ++level) {
        if (level == m_levels.size()) {
            m_levels.emplace_back();
        }
        auto& entries = m_levels[level];
        entries.push_back(entry.packed());
        if (entries.size() % fanOut != 0) {
            return;
        }
        for (std::size_t i = entries.size() - fanOut; i + 1 < entries.size(); ++i) {
            entry.add(entries[i]);
        }
    }
}

Distribution TimingSeries::merged(std::size_t first, std::size_t last) const {
    const auto position = [this](std::size_t index) {
        return static_cast<std::size_t>(std::ranges::lower_bound(m_indices, index) -
                                        m_indices.begin());
    };
    Distribution result;
    first = position(first);
    last = position(last);
    for (std::size_t level = 0; first < last; ++level, first /= fanOut, last /= fanOut) {
        while (first < last && first % fanOut != 0) {
            result.add(m_levels[level][first++]);
        }
        while (first < last && last % fanOut != 0) {
            result.add(m_levels[level][--last]);
        }
    }
    return result;
}

std::size_t TimingSeries::bytesUsed() const {
    std::size_t bytes = m_indices.capacity() * sizeof(std::uint32_t);
    for (const auto& entries : m_levels) {
        for (const PackedDistribution& entry : entries) {
            bytes += sizeof entry + entry.groups.size();
        }
    }
    return bytes;
}

} // namespace cachestorm
