#include "core/storm/arrival_process.h"

#include <algorithm>
#include <cmath>

namespace cachestorm {

ArrivalProcess::ArrivalProcess(double rate, Arrivals arrivals, Random random)
    : m_rate(rate), m_even(arrivals == Arrivals::Even), m_random(random) {
    if (m_even) {
        place();
    } else {
        advance();
    }
}

void ArrivalProcess::advance() {
    m_position += m_even ? 1 : -std::log(m_random.share());
    place();
}

void ArrivalProcess::setRate(double rate, Time at) {
    if (rate != m_rate) {
        m_position = std::max(m_position - (toSeconds(at - m_base) * m_rate), 0.0);
        m_base = at;
        m_rate = rate;
        place();
    }
}

void ArrivalProcess::skipTo(Time time) {
    m_base = time;
    m_position = 0;
    place();
}

void ArrivalProcess::place() {
    constexpr double beyondAnyRun = 1e9;
    const double seconds = m_rate > 0 ? m_position / m_rate : beyondAnyRun;
    m_next = seconds < beyondAnyRun ? m_base + fromSeconds(seconds) : never;
}

} // namespace cachestorm
