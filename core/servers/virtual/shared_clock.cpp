#include "core/servers/virtual/shared_clock.h"

#include "core/servers/provider.h"
#include "core/servers/system.h"

#include <atomic>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace cachestorm {

std::optional<std::filesystem::path> findClockLibrary() {
    std::error_code ignored;
    const auto folder = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
    std::vector<std::filesystem::path> places{folder, folder / CLOCK_LIBRARY_FROM_PROGRAM};
    // Tests lie deeper in the build folder. An installed program never looks there.
    if (folder.string().starts_with(CLOCK_LIBRARY_BUILT_IN "/")) {
        places.emplace_back(CLOCK_LIBRARY_BUILT_IN);
    }
    for (const std::filesystem::path& place : places) {
        if (std::filesystem::is_regular_file(place / CLOCK_LIBRARY_NAME, ignored)) {
            return place / CLOCK_LIBRARY_NAME;
        }
    }
    return std::nullopt;
}

SharedClock::SharedClock(const Sandbox& sandbox, const std::filesystem::path& library)
    : m_name("clock-" + randomHex(8)) {
    // LD_PRELOAD cannot name a path with a space or a colon in it.
    std::error_code showsInTheTrial;
    std::filesystem::create_symlink(library, sandbox.folder() / (m_name + ".so"), showsInTheTrial);

    sandbox.write(m_name, std::string(sizeof(std::int64_t), '\0'));
    const int file = open((sandbox.folder() / m_name).c_str(), O_RDWR | O_CLOEXEC);
    void* bytes = mmap(nullptr, sizeof(std::int64_t), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    const int cause = errno;
    close(file);
    if (bytes == MAP_FAILED) {
        throw serverError(Message::tr("The virtual clock could not be shared with Redis (%1). Set "
                                      "TMPDIR to a folder on a local disk.")
                              .arg(std::generic_category().message(cause)));
    }
    m_unixMicroseconds = static_cast<std::int64_t*>(bytes);
    set(Time::zero());
}

SharedClock::~SharedClock() {
    munmap(m_unixMicroseconds, sizeof(std::int64_t));
}

std::vector<std::string> SharedClock::variables() const {
    return {"LD_PRELOAD=./" + m_name + ".so", "CACHESTORM_CLOCK_FILE=" + m_name};
}

void SharedClock::set(Time time) {
    const Duration sinceEpoch = std::chrono::milliseconds(virtualStartUnixMs) + time;
    std::atomic_ref(*m_unixMicroseconds).store(sinceEpoch.count(), std::memory_order_release);
}

} // namespace cachestorm
