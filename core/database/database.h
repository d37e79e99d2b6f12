#pragma once

#include "core/runtime/loop.h"
#include "core/scenario/ids.h"

#include <string>

namespace cachestorm {

struct QueryResult {
    enum class Kind : std::uint8_t { Row, NoRow, Error };

    Kind kind = Kind::Error;
    std::uint32_t version = 0;
    std::string error;
};

/// One variant's table of versioned rows: ids 1 to `traffic.keys`, each at version 1 at first. No
/// call blocks the loop or calls back from inside itself. Destroying it calls no pending callback.
class Database {
public:
    using Callback = std::function<void(const QueryResult&)>;

    virtual ~Database() = default;

    /// Reads the row now and answers `takes` later. Each read in flight has its own connection.
    virtual void read(KeyId key, Duration takes, Callback done) = 0;
    /// Commits the next version, and answers with it. Writes take effect in the order asked.
    virtual void bump(KeyId key, Callback done) = 0;
    /// Commits `version`, and answers with the one that it replaced. Ordered as `bump` is.
    virtual void store(KeyId key, std::uint32_t version, Callback done) = 0;

    /// The statement that `read` runs, for a trace.
    [[nodiscard]] virtual std::string readStatement(KeyId key) const = 0;
};

} // namespace cachestorm
