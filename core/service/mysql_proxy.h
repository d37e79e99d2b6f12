#pragma once

#include "core/history/records.h"
#include "core/redis/address.h"
#include "core/runtime/loop.h"
#include "core/service/sql_statement.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

namespace cachestorm {

/// Stands between one node and its MySQL, on a loopback port. The program logs in by itself.
class MysqlProxy {
public:
    /// Lets held bytes pass, or with false closes the connection instead.
    using Proceed = std::function<void(bool passes)>;
    /// Hears how a read ended, once, before the program does.
    using OnEnd = std::function<void(QueryEventKind, const Proceed&)>;
    /// Hears a read before the database does.
    using OnRead = std::function<OnEnd(const SqlStatement&, const Proceed&)>;

    /// Port 0 is any. Throws Error if it is taken, or the database's name is unknown.
    MysqlProxy(Loop& loop, const Endpoint& database, std::uint16_t port, OnRead onRead);
    ~MysqlProxy();
    MysqlProxy(const MysqlProxy&) = delete;
    MysqlProxy& operator=(const MysqlProxy&) = delete;

    [[nodiscard]] std::uint16_t port() const;
    /// Why the program's queries cannot be seen, if that is known.
    [[nodiscard]] std::optional<Message> obstacle() const;

private:
    struct State;
    class Link;
    std::shared_ptr<State> m_state;
};

} // namespace cachestorm
