#pragma once

#include "core/text/units.h"

#include <memory>
#include <string>

namespace cachestorm {

/// Reads standard input on a thread of its own, so that waiting for it can end.
class StandardInput {
public:
    StandardInput();

    /// What has come. It is empty if nothing did in that time.
    std::string take(Duration patience);
    /// All of it has been taken.
    [[nodiscard]] bool ended() const;

private:
    struct Shared;
    std::shared_ptr<Shared> m_shared;
};

} // namespace cachestorm
