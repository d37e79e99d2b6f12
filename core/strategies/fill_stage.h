#pragma once

#include "core/strategies/load_stage.h"
#include "core/strategies/shared_by_nodes.h"
#include "core/strategies/storage.h"

namespace cachestorm {

/// Stores what was loaded, or a null marker, unless the guard refuses it. `fence` is the lock's
/// token, or 0 with no lock. A failed fill does not fail the request.
Task<> fill(Job& job, SharedByNodes& shared, Loaded loaded, std::int64_t fence);

/// The command of a fill, which a writer may send too.
Command fillCommand(const AppContext& app, KeyId key, const StoredValue& stored,
                    std::int64_t fence);
/// Notes what its reply tells. `fill` says whose it was, and when it was sent.
void noteFill(Recorder& recorder, ValueDecoder& decoder, DataEvent fill, const StoredValue& stored,
              const Reply& reply);

} // namespace cachestorm
