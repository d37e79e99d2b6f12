#pragma once

#include "core/redis/address.h"
#include "core/runtime/loop.h"
#include "core/text/message.h"

namespace cachestorm {

struct TlsContext;
/// Null for an address without TLS. Throws Error if the CA file cannot be read.
std::shared_ptr<TlsContext> makeTlsContext(const RedisAddress& address);

/// Bytes to and from a server, over TCP or TLS. What is written in one turn goes out together.
class Stream {
public:
    class Listener {
    public:
        virtual void onBytes(std::string_view bytes) = 0;
        /// The listener gets no call after this one.
        virtual void onBroken(const Message& why) = 0;

    protected:
        ~Listener() = default;
    };

    /// Starts to connect. The listener is never called from inside one of these methods.
    static std::shared_ptr<Stream> open(Loop& loop, const Endpoint& endpoint,
                                        std::shared_ptr<TlsContext> tls,
                                        std::weak_ptr<Listener> listener);
    virtual ~Stream() = default;

    void write(std::string_view bytes) {
        if (m_unsent.empty()) {
            flushSoon();
        }
        m_unsent.append(bytes);
    }
    /// Drops what has not been sent, and calls nothing more.
    virtual void close() = 0;

protected:
    virtual void flushSoon() = 0;

    std::string m_unsent;
};

} // namespace cachestorm
