#include "core/strategies/single_flight.h"

#include "core/locks/lock_state.h"
#include "core/node/waiting.h"

namespace cachestorm {

Task<Answer> SingleFlight::share(Job& job, Task<Answer> attempt) {
    if (const auto found = m_flights.find(job.key); found != m_flights.end()) {
        const std::shared_ptr<Flight> flight = found->second;
        const Waiting waiting(job, lockKeyOf(job.key, job.settings()));
        flight->followers.push_back(job.waker());
        job.trace.begin(Step::JoinFlight, job.now());
        co_await job.suspend();
        job.trace.end(job.now());
        co_return flight->answer;
    }

    const auto flight = std::make_shared<Flight>();
    m_flights.emplace(job.key, flight);
    flight->answer = co_await std::move(attempt);
    m_flights.erase(job.key);
    for (const Waker& follower : flight->followers) {
        follower.wake();
    }
    co_return flight->answer;
}

} // namespace cachestorm
