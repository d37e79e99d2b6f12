#include "core/strategies/bloom_filter.h"

#include <bloom.h>

#include <algorithm>

namespace cachestorm {

BloomFilter::BloomFilter(std::int64_t rows, double falsePositiveRate)
    : m_bits(std::make_unique<bloom>()) {
    // libbloom's smallest filter is for 1,000 entries. Ids that nobody asks for fill the rest, so
    // that it errs at the rate set.
    const std::int64_t entries = std::max<std::int64_t>(rows, 1000);
    if (bloom_init(m_bits.get(), static_cast<int>(entries), falsePositiveRate) != 0) {
        throw std::bad_alloc();
    }
    for (std::int64_t entry = 1; entry <= entries; ++entry) {
        const std::int64_t id = entry <= rows ? entry : -entry;
        bloom_add(m_bits.get(), &id, sizeof id);
    }
}

BloomFilter::~BloomFilter() {
    bloom_free(m_bits.get());
}

bool BloomFilter::mayContain(KeyId key) const {
    return bloom_check(m_bits.get(), &key, sizeof key) == 1;
}

} // namespace cachestorm
