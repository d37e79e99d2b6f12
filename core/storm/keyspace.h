#pragma once

#include "core/node/lab.h"
#include "core/strategies/storage.h"

namespace cachestorm {

/// Changes keys from outside the nodes, on connections that no node's fault touches.
/// Each call ends with `done`, once Redis has answered.
class Keyspace {
public:
    explicit Keyspace(Lab& lab) : m_lab(lab), m_clients(lab, false) {}

    [[nodiscard]] bool ready() const { return m_clients.ready(); }

    [[nodiscard]] Client& cache() const { return *m_clients.cache; }

    /// Sends one, and notes what it did.
    void invalidate(KeyId key, const Invalidation& invalidation, ReplyCallback done);
    /// Makes the time of the keys from `first` to `last` run out now.
    void expire(KeyId first, KeyId last, const Loop::Callback& done);
    void evictValue(const Loop::Callback& done);
    void evictLock(const Loop::Callback& done);

private:
    void noteSending(KeyId key, DataEventKind effect);
    void noteReply(KeyId key, DataEventKind effect, Time sent, const Reply& reply);

    Lab& m_lab;
    Clients m_clients;
};

} // namespace cachestorm
