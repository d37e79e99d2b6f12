#pragma once

#include "core/history/slice.h"

#include <deque>

namespace cachestorm {

/// The stored form of a distribution: only the groups of bins that are not empty, with narrow
/// counts.
struct PackedDistribution {
    std::vector<std::uint8_t> groups;
    std::uint64_t count = 0;
    Duration max{};
};

/// Timings merged over some time.
class Distribution {
public:
    void add(const Distribution& other);
    void add(const TimingWindow& window);
    void add(const PackedDistribution& packed);

    [[nodiscard]] std::uint64_t count() const { return m_count; }
    /// Zero when empty.
    [[nodiscard]] Duration quantile(double share) const;
    [[nodiscard]] Duration mean() const;
    [[nodiscard]] Duration max() const { return m_max; }

    /// By bin, up to about the last that holds something.
    [[nodiscard]] const std::vector<std::uint32_t>& counts() const { return m_counts; }
    [[nodiscard]] PackedDistribution packed() const;

private:
    void makeRoomFor(std::size_t bin);

    std::vector<std::uint32_t> m_counts;
    std::uint64_t m_count = 0;
    Duration m_max{};
};

/// The windows of one kind of timing, with merged runs of them so that a long range is cheap.
class TimingSeries {
public:
    void append(const TimingWindow& window);

    /// Of the windows with an index from `first` up to `last`.
    [[nodiscard]] Distribution merged(std::size_t first, std::size_t last) const;
    [[nodiscard]] std::size_t bytesUsed() const;

private:
    static constexpr std::size_t fanOut = 4;

    std::vector<std::uint32_t> m_indices;
    /// Each entry above the first level merges `fanOut` entries below.
    std::vector<std::deque<PackedDistribution>> m_levels;
};

} // namespace cachestorm
