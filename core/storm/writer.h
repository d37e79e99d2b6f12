#pragma once

#include "core/node/environment.h"

namespace cachestorm {

/// Changes rows and keys from outside the nodes, on connections that no node's fault touches.
/// Each call ends with `done`, once Redis has answered.
class Writer {
public:
    using Later = std::function<void(Duration delay, Loop::Callback callback)>;

    Writer(Environment& environment, Later later);

    [[nodiscard]] bool ready() const { return m_clients.ready(); }

    /// Commits a new version, then does what `cache.on_write` says.
    void write(KeyId key, const Loop::Callback& done);
    /// Makes the time of the keys from `first` to `last` run out now.
    void expire(KeyId first, KeyId last, const Loop::Callback& done);
    void evictValue(const Loop::Callback& done);
    void evictLock(const Loop::Callback& done);

private:
    void afterCommit(KeyId key, const Loop::Callback& done);
    /// Deletes the values, unless `kind` is MarkedExpired.
    void invalidate(KeyId first, KeyId last, DataEventKind kind, const Loop::Callback& done);

    Environment& m_environment;
    Later m_later;
    Clients m_clients;
};

} // namespace cachestorm
