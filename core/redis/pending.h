#pragma once

#include "core/redis/client.h"

namespace cachestorm {

/// Who waits for a reply.
struct Pending {
    ReplySink* sink = nullptr;
    std::uint64_t tag = 0;
    Command command;        ///< Kept only if it may have to be sent again, or named.
    std::uint8_t tries = 0; ///< How often it has been sent again.
    bool asking = false;    ///< It follows an ASK.
};

/// Lets callbacks stand where a sink is wanted.
class CallbackSink final : public ReplySink {
public:
    Pending add(ReplyCallback callback);
    void onReply(std::uint64_t tag, const Reply& reply) override;

private:
    std::vector<ReplyCallback> m_callbacks;
    std::vector<std::uint64_t> m_free;
};

} // namespace cachestorm
