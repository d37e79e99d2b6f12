#include "core/history/bytes.h"

#include <zstd.h>

#include <memory>

namespace cachestorm {

std::string compress(std::string_view bytes) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                       ZSTD_freeCCtx);
    if (!context) {
        throw std::bad_alloc();
    }
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string room(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), room.data(), room.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) {
        throw std::bad_alloc();
    }
    return room.substr(0, size);
}

std::string decompress(std::string_view frame) {
    // "Unknown" and "error" are huge values too.
    const auto size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size > largestFrame) {
        throw Damaged();
    }
    std::string bytes(size, '\0');
    if (ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size()) != size) {
        throw Damaged();
    }
    return bytes;
}

} // namespace cachestorm
