// The library that a private redis-server is started with, so that it takes the time from the
// engine. Redis decides every expiry by gettimeofday.

#include <cstdint>
#include <cstdlib>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

namespace {

/// Unix microseconds, in eight bytes that the engine writes.
const std::int64_t* mapSharedTime() {
    const char* name = std::getenv("CACHESTORM_CLOCK_FILE");
    const int file = name != nullptr ? open(name, O_RDONLY | O_CLOEXEC) : -1;
    void* bytes = mmap(nullptr, sizeof(std::int64_t), PROT_READ, MAP_SHARED, file, 0);
    if (bytes == MAP_FAILED) {
        std::abort();
    }
    close(file);
    return static_cast<const std::int64_t*>(bytes);
}

} // namespace

extern "C" int gettimeofday(timeval* time, void* /*zone*/) noexcept {
    static const std::int64_t* const shared = mapSharedTime();
    const std::int64_t microseconds = __atomic_load_n(shared, __ATOMIC_RELAXED);
    *time = {microseconds / 1'000'000, microseconds % 1'000'000};
    return 0;
}
