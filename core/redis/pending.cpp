#include "core/redis/pending.h"

#include <utility>

namespace cachestorm {

Pending CallbackSink::add(ReplyCallback callback) {
    if (m_free.empty()) {
        m_free.push_back(m_callbacks.size());
        m_callbacks.emplace_back();
    }
    const std::uint64_t tag = m_free.back();
    m_free.pop_back();
    m_callbacks[tag] = std::move(callback);
    return {this, tag};
}

void CallbackSink::onReply(std::uint64_t tag, const Reply& reply) {
    const ReplyCallback callback = std::exchange(m_callbacks[tag], nullptr);
    m_free.push_back(tag);
    if (callback) {
        callback(reply);
    }
}

} // namespace cachestorm
