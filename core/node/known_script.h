#pragma once

#include "core/redis/command.h"

namespace cachestorm {

/// A script, defined at namespace scope, that is loaded into Redis before a run starts.
struct KnownScript : Script {
    KnownScript(const char* title, const char* lua) : Script(title, lua) { all().push_back(this); }

    static std::vector<const Script*>& all() {
        static std::vector<const Script*> scripts;
        return scripts;
    }
};

/// A duration as a command takes it: whole milliseconds, at least one.
inline std::string millisecondsWord(Duration duration) {
    return std::to_string(
        std::max<std::int64_t>(std::chrono::round<std::chrono::milliseconds>(duration).count(), 1));
}

} // namespace cachestorm
