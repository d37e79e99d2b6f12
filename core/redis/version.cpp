#include "core/redis/version.h"

#include "core/text/words.h"

namespace cachestorm {

void checkRedisVersion(std::string_view version, const std::string& server) {
    if (numberIn<int>(version) < leastRedisVersion) {
        throw serverError(Message::tr("%1 is Redis %2, but CacheStorm needs Redis %3 or later, or "
                                      "Valkey. Upgrade it, or use another server.")
                              .arg(server)
                              .arg(excerpt(version))
                              .arg(std::to_string(leastRedisVersion)));
    }
}

} // namespace cachestorm
