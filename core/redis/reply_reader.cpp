#include "core/redis/reply_reader.h"

#include <hiredis.h>

namespace cachestorm {
namespace {

/// hiredis moves all unread input after each KiB that it reads, so it is fed small pieces.
constexpr std::size_t feedSize = 4096;
constexpr std::size_t longestArray = 1 << 22;

Reply& resetReplyFor(const redisReadTask* task, Reply::Kind kind) {
    Reply& reply = task->parent != nullptr
                       ? static_cast<Reply*>(task->parent->obj)->elements[task->idx]
                       : *static_cast<Reply*>(task->privdata);
    reply.kind = kind;
    reply.integer = 0;
    reply.text.clear();
    reply.elements.clear();
    return reply;
}

redisReplyObjectFunctions makeReplyHooks() {
    // By name, and with `auto` for a length, as the layout differs between hiredis 0.14 and 1.x.
    redisReplyObjectFunctions hooks{};
    hooks.createString = [](const redisReadTask* task, char* text, std::size_t size) -> void* {
        Reply& reply = resetReplyFor(task, task->type == REDIS_REPLY_ERROR    ? Reply::Kind::Error
                                           : task->type == REDIS_REPLY_STATUS ? Reply::Kind::Status
                                                                              : Reply::Kind::Text);
        reply.text.append(text, size);
        return &reply;
    };
    hooks.createArray = [](const redisReadTask* task, auto size) -> void* {
        if (static_cast<std::size_t>(size) > longestArray) {
            return nullptr;
        }
        Reply& reply = resetReplyFor(task, Reply::Kind::Array);
        reply.elements.resize(size);
        return &reply;
    };
    hooks.createInteger = [](const redisReadTask* task, long long value) -> void* {
        Reply& reply = resetReplyFor(task, Reply::Kind::Integer);
        reply.integer = value;
        return &reply;
    };
    hooks.createNil = [](const redisReadTask* task) -> void* {
        return &resetReplyFor(task, Reply::Kind::Nil);
    };
    hooks.freeObject = [](void*) {};
    return hooks;
}

} // namespace

ReplyReader::ReplyReader() {
    static redisReplyObjectFunctions hooks = makeReplyHooks();
    m_reader = redisReaderCreateWithFunctions(&hooks);
    if (m_reader == nullptr) {
        throw std::bad_alloc();
    }
    m_reader->privdata = &m_reply;
}

ReplyReader::~ReplyReader() {
    redisReaderFree(m_reader);
}

const Reply* ReplyReader::next(std::string_view& bytes) {
    void* whole = nullptr;
    while (redisReaderGetReply(m_reader, &whole) == REDIS_OK) {
        if (whole != nullptr) {
            return &m_reply;
        }
        if (bytes.empty()) {
            break;
        }
        const std::string_view piece = bytes.substr(0, feedSize);
        redisReaderFeed(m_reader, piece.data(), piece.size());
        bytes.remove_prefix(piece.size());
    }
    return nullptr;
}

bool ReplyReader::broken() const {
    return m_reader->err != 0;
}

} // namespace cachestorm
