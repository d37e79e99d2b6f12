#pragma once

#include "core/redis/reply.h"

struct redisReader;

namespace cachestorm {

/// hiredis's parser, filling one Reply again and again so that nothing is allocated.
class ReplyReader {
public:
    ReplyReader();
    ~ReplyReader();
    ReplyReader(const ReplyReader&) = delete;
    ReplyReader& operator=(const ReplyReader&) = delete;

    /// The next whole reply, valid until the next call, taking from `bytes` what it needs.
    /// Null once they have run out or made no sense.
    const Reply* next(std::string_view& bytes);
    [[nodiscard]] bool broken() const;

private:
    Reply m_reply;
    redisReader* m_reader;
};

} // namespace cachestorm
