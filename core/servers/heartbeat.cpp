#include "core/servers/heartbeat.h"

#include <condition_variable>

namespace cachestorm {

Heartbeat::Heartbeat(Duration period, std::function<void()> beat)
    : m_thread([this, period, beat = std::move(beat)](const std::stop_token& stop) {
          std::mutex idle;
          std::unique_lock waiting(idle);
          std::condition_variable_any alarm;
          try {
              while (
                  !alarm.wait_for(waiting, stop, period, [&] { return stop.stop_requested(); })) {
                  beat();
              }
          } catch (const Error& error) {
              const std::scoped_lock lock(m_mutex);
              m_failure = error;
          }
      }) {}

std::optional<Error> Heartbeat::failure() const {
    const std::scoped_lock lock(m_mutex);
    return m_failure;
}

} // namespace cachestorm
