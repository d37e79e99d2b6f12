#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace cachestorm {

/// A growing list of numbers, packed in chunks. A chunk stores its least value, and each value's
/// distance from that in as few bytes as possible. A chunk of equal values needs no such bytes.
class Column {
public:
    void push(std::uint64_t value);
    /// Repeats `value` until there are `size` values.
    void extend(std::size_t size, std::uint64_t value);

    [[nodiscard]] std::size_t size() const {
        return (m_chunks.size() * chunkLength) + m_open.size();
    }
    [[nodiscard]] std::uint64_t operator[](std::size_t index) const;
    [[nodiscard]] std::size_t bytesUsed() const;

private:
    static constexpr std::size_t chunkLength = 256;

    struct Chunk {
        std::uint64_t least = 0;
        std::vector<std::uint8_t> distances;
    };

    void seal();

    std::vector<Chunk> m_chunks;
    std::vector<std::uint64_t> m_open;
};

/// A column that finds the greatest of any run of values in logarithmic time.
class PeakColumn {
public:
    void push(std::uint64_t value) { extend(size() + 1, value); }
    void extend(std::size_t size, std::uint64_t value);

    [[nodiscard]] std::size_t size() const { return m_levels.empty() ? 0 : m_levels[0].size(); }
    /// Of the values from `first` up to `last` that exist; zero if there are none.
    [[nodiscard]] std::uint64_t peak(std::size_t first, std::size_t last) const;
    [[nodiscard]] std::size_t bytesUsed() const;

private:
    static constexpr std::size_t fanOut = 8;

    /// Each value above the first level is the peak of `fanOut` values below.
    std::vector<Column> m_levels;
};

/// A level that holds until it is next set, by index. Only changes cost time.
class StepColumn {
public:
    /// Indices must not go back.
    void set(std::size_t index, std::uint64_t value) {
        if (value != m_latest) {
            m_before.extend(index, m_latest);
            m_latest = value;
        }
    }

    [[nodiscard]] std::uint64_t operator[](std::size_t index) const {
        return index < m_before.size() ? m_before[index] : m_latest;
    }
    /// For running totals: what the indices from `first` up to `last` added.
    [[nodiscard]] std::uint64_t growth(std::size_t first, std::size_t last) const {
        return first < last ? (*this)[last - 1] - (first > 0 ? (*this)[first - 1] : 0) : 0;
    }
    [[nodiscard]] std::uint64_t latest() const { return m_latest; }
    [[nodiscard]] std::size_t bytesUsed() const { return m_before.bytesUsed(); }

private:
    Column m_before;
    std::uint64_t m_latest = 0;
};

} // namespace cachestorm
