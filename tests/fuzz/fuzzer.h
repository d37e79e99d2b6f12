#pragma once

#include "core/text/message.h"

#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace cachestorm {

/// What each fuzzer defines. It may throw Error; anything else is a fault.
void tryInput(std::string_view input);

inline void require(bool holds) {
    if (!holds) {
        std::abort();
    }
}

/// Goes on after a refusal, which must have words.
inline void mayRefuse(const std::function<void()>& read) {
    try {
        read();
    } catch (const Error& error) {
        require(!error.message().text().empty());
    }
}

} // namespace cachestorm

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    cachestorm::mayRefuse(
        [&] { cachestorm::tryInput({reinterpret_cast<const char*>(data), size}); });
    return 0;
}
