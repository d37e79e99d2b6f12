#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cachestorm {

/// A command's name in lower case, and then its arguments. Long ones are cut short.
using Words = std::vector<std::string>;

/// One command that Redis executed, as MONITOR tells it: in Redis's own order, with no reply.
struct Executed {
    std::int64_t unixMicros = 0;
    int database = 0;
    std::string client; ///< "127.0.0.1:50312"
    Words words;
    std::vector<Words> calls; ///< What a script did.

    [[nodiscard]] bool isScript() const {
        return !words.empty() && (words[0].starts_with("eval") || words[0].starts_with("fcall"));
    }
};

} // namespace cachestorm
