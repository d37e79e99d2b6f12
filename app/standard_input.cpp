#include "app/standard_input.h"

#include "core/servers/system.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

namespace cachestorm {

struct StandardInput::Shared {
    std::mutex mutex;
    std::condition_variable changed;
    std::string bytes;
    bool closed = false;
};

// The thread may be blocked for ever, so it is not joined.
StandardInput::StandardInput() : m_shared(std::make_shared<Shared>()) {
    std::thread([shared = m_shared] {
        constexpr std::size_t mostWaiting = std::size_t{1} << 20U;
        for (std::string buffer(mostWaiting / 16, '\0');;) {
            const std::size_t size = readStandardInput(buffer);
            std::unique_lock lock(shared->mutex);
            shared->changed.wait(lock, [&] { return shared->bytes.size() < mostWaiting; });
            shared->bytes.append(buffer, 0, size);
            shared->closed = size == 0;
            shared->changed.notify_all();
            if (size == 0) {
                return;
            }
        }
    }).detach();
}

std::string StandardInput::take(Duration patience) {
    std::unique_lock lock(m_shared->mutex);
    m_shared->changed.wait_for(lock, patience,
                               [this] { return !m_shared->bytes.empty() || m_shared->closed; });
    m_shared->changed.notify_all();
    return std::exchange(m_shared->bytes, {});
}

bool StandardInput::ended() const {
    const std::scoped_lock lock(m_shared->mutex);
    return m_shared->closed && m_shared->bytes.empty();
}

} // namespace cachestorm
