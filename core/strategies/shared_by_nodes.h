#pragma once

#include "core/scenario/settings.h"
#include "core/strategies/bloom_filter.h"
#include "core/strategies/value.h"

namespace cachestorm {

/// What one variant's strategies share. It outlives the nodes.
struct SharedByNodes {
    explicit SharedByNodes(const Settings& settings) {
        if (settings.cache.bloom > 0) {
            bloom.emplace(settings.traffic.keys, settings.cache.bloom);
        }
    }

    ValueDecoder decoder;
    std::optional<BloomFilter> bloom;
};

} // namespace cachestorm
