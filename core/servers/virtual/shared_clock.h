#pragma once

#include "core/servers/private/sandbox.h"
#include "core/text/units.h"

namespace cachestorm {

/// The library that makes a server read a SharedClock; none if it is not installed.
std::optional<std::filesystem::path> findClockLibrary();

/// The time of day of one private server: a file in its sandbox that both processes map.
class SharedClock {
public:
    /// It starts at time zero. Throws Error.
    SharedClock(const Sandbox& sandbox, const std::filesystem::path& library);
    ~SharedClock();
    SharedClock(const SharedClock&) = delete;
    SharedClock& operator=(const SharedClock&) = delete;

    /// For the environment of the server.
    [[nodiscard]] std::vector<std::string> variables() const;
    void set(Time time);

private:
    std::string m_name;
    std::int64_t* m_unixMicroseconds = nullptr;
};

} // namespace cachestorm
