#include "core/runtime/task.h"

#include <array>
#include <new>
#include <vector>

namespace cachestorm {
namespace {

constexpr std::size_t frameStep = 32;
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t frameSizes = 0; // Reuse would hide a dangling frame from ASan.
#else
constexpr std::size_t frameSizes = 64;
#endif

struct SpareFrames : std::vector<void*> {
    ~SpareFrames() {
        for (void* frame : *this) {
            ::operator delete(frame);
        }
    }
};

thread_local std::array<SpareFrames, frameSizes> spareFrames;

constexpr std::size_t stepsFor(std::size_t size) {
    return (size + frameStep - 1) / frameStep;
}

} // namespace

void* allocateFrame(std::size_t size) {
    const std::size_t steps = stepsFor(size);
    if (steps >= spareFrames.size() || spareFrames[steps].empty()) {
        return ::operator new(steps * frameStep);
    }
    void* frame = spareFrames[steps].back();
    spareFrames[steps].pop_back();
    return frame;
}

void freeFrame(void* frame, std::size_t size) noexcept {
    const std::size_t steps = stepsFor(size);
    if (steps < spareFrames.size()) {
        spareFrames[steps].push_back(frame);
    } else {
        ::operator delete(frame);
    }
}

} // namespace cachestorm
