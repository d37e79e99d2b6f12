#pragma once

#include "core/scenario/ids.h"

#include <memory>

struct bloom;

namespace cachestorm {

/// The ids that have a row. Every node has the same one in memory.
class BloomFilter {
public:
    BloomFilter(std::int64_t rows, double falsePositiveRate);
    ~BloomFilter();
    BloomFilter(const BloomFilter&) = delete;
    BloomFilter& operator=(const BloomFilter&) = delete;

    [[nodiscard]] bool mayContain(KeyId key) const;

private:
    std::unique_ptr<bloom> m_bits;
};

} // namespace cachestorm
