#pragma once

#include "core/strategies/breaker.h"
#include "core/strategies/limiter.h"

namespace cachestorm {

struct Loaded {
    Answer answer;
    Duration took{};

    /// A row, or the knowledge that there is none.
    [[nodiscard]] bool succeeded() const { return answer.outcome <= Outcome::NotFound; }
};

/// The way to the database: failure marker, limiter, breaker, pool, query.
class LoadStage {
public:
    enum class Markers : std::uint8_t { Use, Skip };

    explicit LoadStage(Node& node) : m_breaker(node) {}

    Task<Loaded> load(Job& job, Markers markers = Markers::Use);

private:
    Task<Answer> queryThroughPool(Job& job, bool heedMarker);

    Limiter m_limiter;
    Breaker m_breaker;
};

} // namespace cachestorm
