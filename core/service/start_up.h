#pragma once

#include "core/service/service_lab.h"

#include <optional>
#include <string>

namespace cachestorm {

/// An answer that outlives its callback.
struct KeptAnswer {
    HttpAnswer::Kind kind{};
    unsigned status = 0;
    std::optional<std::string> version;

    [[nodiscard]] bool succeeded() const { return HttpAnswer{kind, status}.succeeded(); }
};

/// Asks for a key outside the recording, and waits for the answer.
KeptAnswer askAndWait(ServiceLab& lab, ServiceNode& node, KeyId key);

/// Waits until every node answers, then learns the keys' names and the query that loads a row. It
/// leaves only the hot key cached. Throws Error, which says what the program failed to do.
void startUp(ServiceLab& lab, const Progress& progress);

/// Brings the cache into the state that `cache.start` names.
void prepareCache(ServiceLab& lab, const Progress& progress);

/// Until no node believes that it holds a lock, or briefly.
void awaitUnlocked(ServiceLab& lab);

} // namespace cachestorm
