#pragma once

#include "core/strategies/breaker.h"
#include "core/strategies/limiter.h"

namespace cachestorm {

struct Loaded {
    Answer answer;
    Duration took{};

    /// A row, or the knowledge that there is none.
    [[nodiscard]] bool succeeded() const { return isAnswered(answer.outcome); }
};

/// Loads a row. The request passes the failure marker, the limiter, the breaker and the connection
/// pool, and then queries.
class LoadStage {
public:
    explicit LoadStage(Node& node) : m_breaker(node) {}

    Task<Loaded> load(Job& job, QueryReason reason);

private:
    Limiter m_limiter;
    Breaker m_breaker;
};

} // namespace cachestorm
