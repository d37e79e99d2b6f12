#pragma once

#include "core/node/lab.h"
#include "core/strategies/storage.h"

namespace cachestorm {

/// Changes rows and keys from outside the nodes, on connections that no node's fault touches.
/// Each call ends with `done`, once Redis has answered.
class Writer {
public:
    using Later = std::function<void(Duration delay, Loop::Callback callback)>;

    Writer(Lab& lab, Later later);

    [[nodiscard]] bool ready() const { return m_clients.ready(); }

    /// Commits a new version, then does what `cache.on_write` says.
    void write(KeyId key, const Loop::Callback& done);
    /// Makes the time of the keys from `first` to `last` run out now.
    void expire(KeyId first, KeyId last, const Loop::Callback& done);
    void evictValue(const Loop::Callback& done);
    void evictLock(const Loop::Callback& done);

private:
    void afterCommit(KeyId key, const Loop::Callback& done);
    void invalidateAfterWrite(KeyId key, const Loop::Callback& done);
    void apply(KeyId first, KeyId last,
               const std::function<Invalidation(const std::string& name)>& invalidationFor,
               const Loop::Callback& done);

    Lab& m_lab;
    Later m_later;
    Clients m_clients;
};

} // namespace cachestorm
